"""The Nextflow modules and the pipeline say what the commands say. Nextflow is not needed."""

import json
import re
from pathlib import Path

import pytest
from command_options import actions, options_in

from rnafate import __version__
from rnafate.cli.dispatch import NAMES

ROOT = Path(__file__).parents[2]
# The pipeline's parameters that stand for an option with a default.
PIPELINE_DEFAULTS = {
    "mode": ("intron-score", "--mode"),
    "strict_filter": ("intron-filter", "--strict"),
    "soft_masked": ("intron-score", "--soft-masked"),
    "allow_noncanonical": ("intron-score", "--allow-noncanonical"),
    "read_profile": ("intron-simulate", "--profile"),
    "simulated_reads": ("intron-simulate", "--reads"),
    "rna_type": ("predict", "--rna-type"),
    "recipe": ("featurize", "--recipe"),
}


def module(name):
    return (ROOT / "modules/rnafate" / name.replace("-", "_") / "main.nf").read_text()


def test_every_command_has_a_nextflow_module_and_no_module_lacks_a_command():
    found = [path.parent.name.replace("_", "-") for path in ROOT.glob("modules/rnafate/*/main.nf")]
    assert sorted(found) == sorted(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_module_passes_only_options_of_its_command(name):
    assert f"rnafate {name} " in module(name)
    used = options_in(module(name)) | set(re.findall(r"^\s+(-[a-z]) ", module(name), re.MULTILINE))
    assert used <= set(actions(name))


def test_the_pipeline_adds_only_options_of_each_command():
    """A line of conf/modules.config holds for the processes of its block, or for those that it names."""
    checked, processes = 0, ""
    for line in (ROOT / "conf/modules.config").read_text().splitlines():
        if block := re.search(r"withName: '?([^' ]+)", line):
            processes = block[1]
        narrower = re.search(r"task\.process ==~ /(.+?)/", line)
        pattern = narrower[1] if narrower else processes
        for name in NAMES:
            if re.fullmatch(pattern, "RNAFATE_" + name.upper().replace("-", "_")):
                assert options_in(line) <= set(actions(name)), line
                checked += len(options_in(line))
    assert checked


@pytest.mark.parametrize("parameter", PIPELINE_DEFAULTS)
def test_the_pipeline_has_the_defaults_and_choices_of_the_commands(parameter):
    name, option = PIPELINE_DEFAULTS[parameter]
    action = actions(name)[option]
    value = re.search(rf"^    {parameter} = (.+)", (ROOT / "nextflow.config").read_text(), re.MULTILINE)[1]
    assert json.loads(value.replace("'", '"')) == action.default
    groups = json.loads((ROOT / "nextflow_schema.json").read_text())["$defs"].values()
    (described,) = [group["properties"][parameter] for group in groups if parameter in group["properties"]]
    assert described["default"] == action.default
    assert set(described.get("enum", ())) == set(action.choices or ())


def test_the_pipeline_and_its_images_have_the_version_of_the_package():
    config = (ROOT / "nextflow.config").read_text()
    assert re.findall(r"^    version = '(.+)'", config, re.MULTILINE) == [__version__]
    assert set(re.findall(r"rnafate:(\d[\w.]*)", config)) <= {__version__}
