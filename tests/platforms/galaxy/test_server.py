"""What galaxy/serve sets up: the home page, the workflows, the genomes, and histories that last."""

import re
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from galaxy_history import SLICE
from local.server import user_key

ROOT = Path(__file__).resolve().parents[3]


def workflows(history):
    """Those that galaxy/serve imported, which are older than planemo's copies."""
    listed = [
        one for one in history.api("workflows?sort_by=create_time&sort_desc=true") if "rnafate" in one["tags"]
    ]
    return {one["name"].removeprefix("rnafate: ").capitalize(): one["id"] for one in listed}


@pytest.fixture(scope="module")
def home_page(site, history):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(site.url + history.api("configuration")["welcome_url"]) as reply:
        return reply.read().decode()


def test_the_home_page_points_to_every_workflow(history, home_page):
    assert 'href="/workflows/list"' in home_page
    names = workflows(history)
    assert len(names) == 4
    assert all(name in home_page for name in names)


def test_the_workflows_open_without_a_warning(history):
    for one in workflows(history).values():
        assert not history.api(f"workflows/{one}/download?style=editor")["upgrade_messages"]


def test_the_cleaning_form_the_home_page_and_the_manual_agree_on_which_test_file_goes_where(
    history, home_page
):
    names = ("annotation.gff3.gz", "assembly.gtf", "genome.fa.gz", "junctions.SJ.out.tab")
    uploaded = history.upload({name: ((ROOT / "test-data" / name).read_bytes(), "auto") for name in names})
    cleaning = workflows(history)["Clean my assembly, and localize it"]
    steps = history.api(f"workflows/{cleaning}/download?style=run&history_id={history.id}")["steps"]
    inputs = [step for step in steps if step["step_type"] == "data_input"]
    assert len(inputs) == 4
    for step in inputs:
        label, name = step["step_label"], re.search(r"test data this is (\S+)\.$", step["annotation"])[1]
        assert history.details(uploaded[name])["extension"] in step["inputs"][0]["acceptable_extensions"]
        assert f"<td>{label}</td><td>{name}</td>" in home_page
        assert f"| {label} | `{name}` |" in (ROOT / "docs/galaxy.md").read_text()


def test_a_genome_of_the_server_is_offered_and_scores_as_an_uploaded_one_does(history, files):
    cases = {
        case["value"]: case["inputs"] for case in history.field("rnafate_intron_score", "genome")["cases"]
    }
    assert [option[:2] for option in cases["server"][0]["options"]] == [["slice", "slice"]]
    server, uploaded = (
        history.text(history.run("rnafate_intron_score", {"input": files["introns.bed"], **genome})["scores"])
        for genome in (SLICE, {"genome|fasta": files["genome.fa.gz"]})
    )
    assert server == uploaded and "\tGT-AG\t" in server


def test_no_tool_names_a_container_that_would_win_over_biocontainers(site):
    tools = ",".join(path.stem for path in ROOT.glob("galaxy/tools/rnafate_*.xml"))
    found = site.api(f"container_resolvers/toolbox?tool_ids={tools}&resolver_type=explicit", site.admin_key)
    assert len(found) == 15
    assert not any(one["status"].get("container_description") for one in found)


def test_a_dataset_is_private_to_the_account(history, files):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        history.site.open(f"datasets/{files['labels.tsv']['id']}/display", key="")


def test_histories_the_password_and_the_workflows_outlive_a_restart(server, history, files):
    def kept():
        contents = [(one["id"], one["name"]) for one in history.api(f"histories/{history.id}/contents")]
        imported = sorted(one["id"] for one in history.api("workflows"))
        return (
            contents,
            history.text(files["labels.tsv"]),
            imported,
            server.site.password,
            user_key(server.site),
        )

    before = kept()
    server.stop()
    with pytest.raises(urllib.error.URLError):
        history.api("version")
    server.start()
    assert kept() == before
    scores = history.run("rnafate_intron_score", {"input": files["introns.bed"], **SLICE})["scores"]
    assert "\tGT-AG\t" in history.text(scores)
