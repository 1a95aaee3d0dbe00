"""The Nextflow modules and the pipeline say what the commands say. Nextflow is not needed."""

import json
import re
from pathlib import Path

import pytest
from command_options import actions, options_in

from rnafate import __version__
from rnafate.cli.dispatch import NAMES, command
from rnafate.cli.options import InputPath, OutputPath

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
    "assays": ("predict", "--assays"),
    "plot_format": ("report", "--plot-format"),
}


def module(name, file="main.nf"):
    return (ROOT / "modules/rnafate" / name.replace("-", "_") / file).read_text()


def rule(parameter):
    groups = json.loads((ROOT / "nextflow_schema.json").read_text())["$defs"].values()
    (described,) = [group["properties"][parameter] for group in groups if parameter in group["properties"]]
    return described


def test_every_command_has_a_nextflow_module_and_no_module_lacks_a_command():
    found = [path.parent.name.replace("_", "-") for path in ROOT.glob("modules/rnafate/*/main.nf")]
    assert sorted(found) == sorted(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_module_passes_only_options_of_its_command(name):
    assert f"rnafate {name} " in module(name)
    used = options_in(module(name)) | set(re.findall(r"^\s+(-[a-z]) ", module(name), re.MULTILINE))
    assert used <= set(actions(name))


@pytest.mark.parametrize("name", NAMES)
def test_a_module_handles_every_file_of_its_command(name):
    """ext.args can give any other option, but Nextflow must know of a file to stage or publish it."""
    files = {
        option
        for option, action in actions(name).items()
        if action.type in (InputPath, OutputPath) and option not in ("-o", "--output")
    }
    described = options_in(module(name, "meta.yml")) if name == "evaluate" else set()
    changes = {f"--{change}" for change in rule("ablate")["enum"]} if name == "ablate" else set()
    assert files <= options_in(module(name)) | described | changes


def test_the_pipeline_offers_every_change_that_ablate_makes():
    (group,) = [
        group._group_actions
        for group in command("ablate").parser()._mutually_exclusive_groups
        if group.required
    ]
    assert {f"--{change}" for change in rule("ablate")["enum"]} == {one.option_strings[0] for one in group}


@pytest.mark.parametrize("name", NAMES)
def test_a_module_describes_its_inputs_and_outputs_in_order(name):
    inputs, outputs = re.search(r"input:(.*)output:(.*)when:", module(name), re.DOTALL).groups()
    taken, given = re.search(r"\ninput:(.*)\noutput:(.*)", module(name, "meta.yml"), re.DOTALL).groups()
    assert re.findall(r"- (\w+):\n", taken) == re.findall(r"\b(?:val|path)[( ](\w+)", inputs)
    assert re.findall(r"^  (\w+):$", given, re.MULTILINE) == re.findall(r"emit: (\w+)", outputs)


@pytest.mark.parametrize("name", NAMES)
def test_a_module_asks_for_this_version_as_a_package_and_as_an_image(name):
    assert 'conda "${moduleDir}/environment.yml"' in module(name)
    assert re.findall(r"rnafate=(.+)", module(name, "environment.yml")) == [__version__]
    assert re.findall(r"container .*/rnafate:([\w.]+)", module(name)) == [__version__]


def test_the_pipeline_adds_only_options_of_each_command():
    """A line of conf/modules.config holds for the processes of its block, or for those that it names."""
    checked, processes = 0, ""
    for line in (ROOT / "conf/modules.config").read_text().splitlines():
        if block := re.search(r"withName: '?([^' ]+)", line):
            processes = block[1]
        narrower = re.search(r"task\.process ==~ /(.+?)/", line)
        pattern = narrower[1] if narrower else processes
        for process, name in [*zip(NAMES, NAMES, strict=True), ("genes", "predict")]:
            if re.fullmatch(pattern, "RNAFATE_" + process.upper().replace("-", "_")):
                assert options_in(line) <= set(actions(name)), line
                checked += len(options_in(line))
    assert checked


@pytest.mark.parametrize("parameter", PIPELINE_DEFAULTS)
def test_the_pipeline_has_the_defaults_and_choices_of_the_commands(parameter):
    name, option = PIPELINE_DEFAULTS[parameter]
    action = actions(name)[option]
    value = re.search(rf"^    {parameter} = (.+)", (ROOT / "nextflow.config").read_text(), re.MULTILINE)[1]
    assert json.loads(value.replace("'", '"')) == action.default
    described = rule(parameter)
    assert described.get("default", False) == action.default
    assert set(described.get("enum", ())) == set(action.choices or ())


def test_the_pipeline_and_its_images_have_the_version_of_the_package():
    config = (ROOT / "nextflow.config").read_text()
    assert re.findall(r"^    version = '(.+)'", config, re.MULTILINE) == [__version__]
    assert set(re.findall(r"rnafate:(\d[\w.]*)", config)) <= {__version__}
