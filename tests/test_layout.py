"""The layout that docs/development.md describes."""

import re
from pathlib import Path

import pytest

import rnafate

PACKAGE = Path(rnafate.__file__).parent
LAYERS = ["cli", "report", "interpret", "evaluation", "introns", "localization"]
LAYERS += ["learn", "stats", "formats", "genomics", "sequence", "bundled"]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_down_the_layers(layer):
    source = "".join(file.read_text() for file in (PACKAGE / layer).rglob("*.py"))
    assert source
    assert not set(re.findall(r"(?:from|import) rnafate\.(\w+)", source)) & set(LAYERS[: LAYERS.index(layer)])


def test_every_folder_is_a_layer_and_can_be_taken_in_at_a_glance():
    assert {file.parent.name for file in PACKAGE.glob("*/__init__.py")} == set(LAYERS)
    sizes = {file.parent: len(list(file.parent.glob("*.py"))) for file in PACKAGE.rglob("__init__.py")}
    assert [folder.name for folder, size in sizes.items() if size > 15] == ["cli"]
