"""Runs every `sh` and `python` block of the manual. A `console` block needs data or engines of its own."""

import os
import re
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

import pytest

from rnafate.cli.dispatch import NAMES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FIRST = ("guide.md", "tutorial.md")  # the other pages may use the files that these make
INTERPRETERS = {"sh": ["bash", "-e", "-c"], "python": [sys.executable, "-c"]}


def examples(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def follow(page, folder):
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    for language, code in examples(page):
        run = subprocess.run(
            [*INTERPRETERS[language], code], cwd=folder, env=environment, capture_output=True, text=True
        )
        assert run.returncode == 0, f"{page.name}:\n{code}\n{run.stderr}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, test_data):
    folder = tmp_path_factory.mktemp("manual")
    (folder / "test-data").symlink_to(test_data)
    for name in FIRST:
        follow(ROOT / "docs" / name, folder)
    return folder


def test_the_guide_ends_with_a_report_and_the_tutorial_with_the_planted_motif(folder):
    assert "introns" in (folder / "report.html").read_text()
    assert "AGCCCT" in (folder / "tutorial/motifs/motifs.tsv").read_text()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.name not in FIRST and examples(page)], ids=lambda page: page.name
)
def test_the_examples_run(page, folder):
    if page.name == "intron-simulate.md" and not find_spec("mappy"):
        pytest.skip("mappy is not installed")
    follow(page, folder)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text())
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_every_command_is_in_the_manual():
    manual = "".join(page.read_text() for page in PAGES)
    assert [name for name in NAMES if f"rnafate {name} " not in manual] == []
