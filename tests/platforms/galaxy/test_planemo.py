"""planemo's lint, and the tests that are written in the tools and beside the workflows."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from local.server import user_key

GALAXY = Path(__file__).resolve().parents[3] / "galaxy"
TESTED = {
    "tools": sorted(GALAXY.glob("tools/rnafate_*.xml")),
    "workflows": sorted(GALAXY.glob("*/*.gxwf.yml")),
}


@pytest.mark.parametrize(("linter", "kind"), [("lint", "tools"), ("workflow_lint", "workflows")])
def test_lint_gives_no_warning(planemo, linter, kind):
    subprocess.run([*planemo, linter, "--fail_level", "warn", *TESTED[kind]], check=True, timeout=600)


@pytest.fixture(scope="module")
def results(planemo, site, tmp_path_factory):
    """Each test's result by its id. Tools and workflows run side by side, since planemo mostly waits."""
    folder = tmp_path_factory.mktemp("results")
    server = ["--engine", "external_galaxy", "--no_shed_install", "--galaxy_url", site.url]
    keys = ["--galaxy_admin_key", site.admin_key, "--galaxy_user_key", user_key(site)]
    runs = [
        subprocess.Popen(
            [*planemo, "test", *server, *keys, "--test_output_json", f"{kind}.json", *files], cwd=folder
        )
        for kind, files in TESTED.items()
    ]
    try:
        for run in runs:
            run.wait(1200)
    finally:
        for run in runs:
            run.kill()
    reports = [json.loads((folder / f"{kind}.json").read_text()) for kind in TESTED]
    return {test["id"]: test["data"] for report in reports for test in report["tests"]}


@pytest.mark.parametrize("path", [*TESTED["tools"], *TESTED["workflows"]], ids=lambda path: path.name)
def test_its_own_tests_pass(results, path):
    own = [result for name, result in results.items() if name.startswith(path.stem)]
    assert own
    for result in own:
        problems = result.get("execution_problem"), result.get("output_problems"), result.get("job")
        assert result["status"] == "success", json.dumps(problems, indent=1)


def test_the_help_of_each_tool_names_every_column_that_those_tests_got(results, history):
    checked = set()
    for job in history.api("jobs?state=ok&tool_id_like=rnafate_%25"):
        if job["tool_id"] == "rnafate_featurize":  # thousands of features, which its help describes by kind
            continue
        text = (GALAXY / f"tools/{job['tool_id']}.xml").read_text().partition("<help>")[2]
        named = [re.sub("_(LABEL|NAME)$", "_.+", word) for word in re.findall(r"\w+", text)]
        for output in history.api(f"jobs/{job['id']}")["outputs"].values():
            columns = history.details(output).get("metadata_column_names") or []
            if job["tool_id"] == "rnafate_labels" or "reads" in columns:  # the user's labels, or features
                continue
            assert not [one for one in columns if not re.fullmatch("|".join(named), one)], job["tool_id"]
            checked.update(columns)
    assert {"action", "location", "fdr"} <= checked
