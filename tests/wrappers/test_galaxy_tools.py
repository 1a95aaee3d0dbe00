"""The Galaxy tools say what the commands say. Galaxy is not needed."""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from command_options import actions, options_in

from rnafate import __version__
from rnafate.cli.dispatch import NAMES

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / "galaxy/tools"
sys.path.insert(0, str(TOOLS))

from form_words import SHOWN, TOKENS, FormWords, field_name, fields, filled, tool  # noqa: E402

CLUSTER_ONLY = ("index", "split", "merge")
WRAPPED = [name for name in NAMES if name not in CLUSTER_ONLY]
# --maxentscan takes a folder, which Galaxy has no dataset for.
NOT_IN_FORMS = {"--help", "--version", "--quiet", "--no-plots", "--maxentscan", "--model-only"}
# The parser has None for these, and the command then acts as if it had been given this.
IMPLIED_DEFAULTS = {("featurize", "--format"): "tsv", ("labels", "--rule"): "auto"}


def template(name):
    return filled(tool(name).findtext("command"))


def form_default(param):
    value = param.get("value") or None
    if param.get("type") == "boolean":
        return param.get("checked") == "true"
    if param.get("type") == "select":
        first = None if param.get("optional") == "true" else param.find("option")
        chosen = next(iter(param.findall("option[@selected='true']")), first)
        return None if chosen is None else chosen.get("value")
    return float(value) if value and param.get("type") in ("integer", "float") else value


def test_every_command_has_a_galaxy_tool_and_no_tool_lacks_a_command():
    found = [path.stem.removeprefix("rnafate_").replace("_", "-") for path in TOOLS.glob("rnafate_*.xml")]
    assert sorted(found) == sorted(WRAPPED)


@pytest.mark.parametrize("name", WRAPPED)
def test_a_tool_passes_exactly_the_options_of_its_command(name):
    assert f"run_command.py' {name}" in template(name)
    assert '--threads "\\${GALAXY_SLOTS:-1}"' in template(name)
    text = template(name).partition("run_command.py'")[2].replace("$genome_of(", "--genome ")
    passed = options_in(text + " ".join(p.get("truevalue", "") for p in tool(name).iter("param")))
    assert passed == {option for option in actions(name) if option.startswith("--")} - NOT_IN_FORMS


@pytest.mark.parametrize("name", WRAPPED)
def test_a_form_has_the_defaults_choices_and_limits_of_its_command(name):
    params = tool(name).findall("inputs//param[@argument]")
    assert params
    for param in params:
        option = param.get("argument")
        action, default = actions(name)[option], form_default(param)
        if param.find("options") is not None:  # the server's genomes
            continue
        if param.get("type") == "boolean" and not param.get("truevalue"):  # asks for a further output
            default = default or None
        if param.get("type") == "data" and param.get("optional") == "true":
            assert not action.required, option
        # An optional field that is left empty passes nothing, so the command's default holds.
        if default is not None or param.get("optional") != "true":
            expected = IMPLIED_DEFAULTS.get((name, option), action.default)
            assert default == (None if expected == [] else expected), option
        if param.get("type") == "select":
            assert {choice.get("value") for choice in param.iter("option")} == set(action.choices), option
        for side, step in (("min", -1), ("max", 1)):
            if limit := param.get(side):
                beyond = action.type(limit) + (step if param.get("type") == "integer" else step / 1000)
                with pytest.raises(argparse.ArgumentTypeError):
                    action.type(str(beyond))


@pytest.mark.parametrize("name", WRAPPED)
def test_every_field_of_a_form_reaches_the_command_and_free_text_is_quoted(name):
    text = template(name)
    for param in tool(name).findall("inputs//param"):
        field = field_name(param)
        uses = [line for line in text.splitlines() if re.search(rf"\$(\w+\.)*{field}\b", line)]
        assert uses, field
        if param.find("sanitizer") is not None:
            assert all(line.lstrip().startswith(("#if ", "#for ")) or "=$quote(" in line for line in uses), (
                field
            )
    for line in text.splitlines():
        if re.search(r"element_identifier|\.name\b|display_name", line):
            assert line.lstrip().startswith("#if ") or re.search(r'\$encoded\(.*, safe=""\)', line)


def test_the_tools_and_workflows_have_the_version_of_the_package():
    version = f"{__version__}+galaxy{TOKENS['@VERSION_SUFFIX@']}"
    for name in WRAPPED:
        assert tool(name).get("version") == version
        assert tool(name).find("requirements/requirement").get("version") == __version__
    workflows = "".join(path.read_text() for path in ROOT.glob("galaxy/workflows/*.gxwf.yml"))
    assert set(re.findall(r"tool_version: (\S+)", workflows)) == {version}


@pytest.mark.parametrize("path", sorted(ROOT.glob("galaxy/workflows/*.gxwf.yml")), ids=lambda path: path.name)
def test_a_workflow_keeps_the_defaults_of_its_tools(path):
    steps = re.findall(r"tool_id: rnafate_(\w+)(.*?)    out:", path.read_text(), re.DOTALL)
    assert steps
    for name, step in steps:
        stated = dict(re.findall(r"(\w+): ([\w. -]+)(?=[,}\n])", step))
        for param in tool(name).findall("inputs//param[@argument]"):
            if value := stated.get(field_name(param)):
                plain = json.loads(value) if re.fullmatch(r"null|true|false|[\d.-]+", value) else value
                if param.get("argument") != "--label-column":  # which is the user's data, not a setting
                    assert plain == form_default(param), (name, field_name(param))


def words(name, state=None, names=None):
    return FormWords(fields(tool(name), state or {}), names or {})


@pytest.mark.parametrize("name", WRAPPED)
def test_every_option_that_a_user_sets_has_a_label_to_cite(name):
    fixed = {"--threads", "--output", *re.findall(r"(--[\w-]+) out/", template(name))}
    choices = {"--segments", "--windows", "--introns"}  # entries of a menu
    assert set(fields(tool(name), {})) >= options_in(" ".join(actions(name))) - NOT_IN_FORMS - fixed - choices


@pytest.mark.parametrize(
    ("name", "message", "expected"),
    [
        ("labels", "give --rule counts", "give “Kind of table” set to “Read counts”"),
        ("labels", "--rule rci or counts.", "“Kind of table” set to “lncATLAS” or “Read counts”."),
        ("labels", "such as --name nucleus", "such as “Compartment” nucleus"),
        ("labels", "give it --name ''", "give it “Compartment” left empty"),
        ("labels", "--nuclear-rci X", "“Nuclear index” (under “Thresholds for lncATLAS”) X"),
        ("explain", "--label NAME picks", "“Label to explain” picks"),
        ("explain", "no label '--model'", "no label '--model'"),
        ("predict", "use fewer --threads", "use fewer threads"),
    ],
)
def test_an_option_in_a_message_becomes_the_label_of_its_field(name, message, expected):
    assert words(name).full(message) == expected


def test_an_option_with_two_fields_is_the_one_that_the_user_saw():
    assert words("explain", {"input": {"kind": "introns"}}).full("--annotation") == "“Reference annotation”"
    fasta = words("explain", {"input": {"kind": "fasta"}})
    assert fasta.full("--annotation") == "“Annotation of the transcripts”"
    assert fasta.full("--genome") == "“Genome” (under “What do you have?”)"


@pytest.mark.parametrize("middle", ["", "a detail; " * 40, "and a very long cause " * 40 + "at last; "])
def test_a_long_message_keeps_its_cause_and_its_advice(middle):
    name = "liver; day 3. " * 14
    brief = words("train", names={"in/x": name}).brief(f"in/x: no ids in common {middle}use --label-column")
    assert len(brief) <= SHOWN
    assert re.fullmatch("“liver; day 3. .*”: no ids in common .*use “Label column”", brief)


def run(folder, *arguments):
    """The command's exit code and messages, and what Galaxy is told of the outputs."""
    line = [sys.executable, "-B", TOOLS / "run_command.py", *arguments]
    done = subprocess.run(line, cwd=folder, capture_output=True, encoding="utf-8")
    return done.returncode, done.stderr, json.loads((folder / "galaxy.json").read_text())


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Make a shell script the rnafate on PATH."""

    def write(script):
        (tmp_path / "rnafate").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "rnafate").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=":")

    return write


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("../a --model b", "..\N{DIVISION SLASH}a --model b"),
        ("..", "unnamed"),
        ("é" * 255, "é" * 100),
        ("a\nb", "a b"),
    ],
)
def test_any_name_of_a_dataset_is_linked_in_the_jobs_folder_and_cited(tmp_path, stand_in, name, shown):
    stand_in('test -f "$2" && echo "rnafate predict: error: $2: is bad" >&2; exit 1')
    code, _, outputs = run(tmp_path, "predict", f"dataset:1:{quote(name, safe='')}:{__file__}")
    assert (code, outputs) == (1, {"predictions": {"info": f"“{shown}”: is bad"}})
    assert [link.name for link in (tmp_path / "input-0").iterdir()] == [shown]


@pytest.mark.parametrize(
    ("script", "code", "cause"),
    [("kill -9 $$", 137, "signal 9"), ("printf 'Traceback\\nKeyError: 3\\n' >&2; exit 1", 1, "KeyError: 3")],
)
def test_a_crash_still_fails_the_job_with_a_reason(tmp_path, stand_in, script, code, cause):
    stand_in(script)
    found, messages, outputs = run(tmp_path, "predict")
    assert found == code
    assert cause in outputs["predictions"]["info"] and cause in messages.splitlines()[0]
