"""The Galaxy tools say what the commands say. Galaxy is not needed."""

import argparse
import copy
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from command_options import actions, options_in

from rnafate import __version__
from rnafate.cli.dispatch import NAMES

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / "galaxy/tools"
MACROS = ElementTree.parse(TOOLS / "macros.xml").getroot()
TOKENS = {token.get("name"): token.text for token in MACROS.findall("token")}

CLUSTER_ONLY = ("index", "split", "merge")
WRAPPED = [name for name in NAMES if name not in CLUSTER_ONLY]
# --maxentscan takes a folder, which Galaxy has no dataset for.
NOT_IN_FORMS = {"--help", "--version", "--quiet", "--no-plots", "--maxentscan", "--model-only"}
# The parser has None for these, and the command then acts as if it had been given this.
IMPLIED_DEFAULTS = {("featurize", "--format"): "tsv", ("labels", "--rule"): "auto"}


def filled(text, tokens=TOKENS):
    while (new := re.sub(r"@\w+@", lambda found: tokens.get(found[0], found[0]), text)) != text:
        text = new
    return text


def expanded(element, tokens=None, call=None):
    """The elements that `element` stands for, by the rules of Galaxy's macros."""
    tokens = tokens or TOKENS
    if element.tag == "yield":
        name = element.get("name")
        return call.findall(f"token[@name='{name}']/*") if name else [c for c in call if c.tag != "token"]
    done = copy.copy(element)
    done.attrib = {key: filled(value, tokens) for key, value in element.items()}
    done[:] = [part for child in element for part in expanded(child, tokens, call)]
    if element.tag != "expand":
        return [done]
    macro = MACROS.find(f"xml[@name='{element.get('macro')}']")
    given = {key.removeprefix("token_"): value for key, value in macro.items()} | done.attrib
    inner = TOKENS | {f"@{key.upper()}@": value for key, value in given.items()}
    return [part for child in macro for part in expanded(child, inner, done)]


def tool(name):
    return expanded(ElementTree.parse(TOOLS / f"rnafate_{name.replace('-', '_')}.xml").getroot())[0]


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


def field_name(param):
    return param.get("name") or param.get("argument").lstrip("-").replace("-", "_")


def test_every_command_has_a_galaxy_tool_and_no_tool_lacks_a_command():
    found = [path.stem.removeprefix("rnafate_").replace("_", "-") for path in TOOLS.glob("rnafate_*.xml")]
    assert sorted(found) == sorted(WRAPPED)


@pytest.mark.parametrize("name", WRAPPED)
def test_a_tool_passes_exactly_the_options_of_its_command(name):
    assert f"\nrnafate {name}" in template(name)
    assert '--threads "\\${GALAXY_SLOTS:-1}"' in template(name)
    passed = options_in(template(name) + " ".join(p.get("truevalue", "") for p in tool(name).iter("param")))
    assert passed == {option for option in actions(name) if option.startswith("--")} - NOT_IN_FORMS


@pytest.mark.parametrize("name", WRAPPED)
def test_a_form_has_the_defaults_choices_and_limits_of_its_command(name):
    params = tool(name).findall("inputs//param[@argument]")
    assert params
    for param in params:
        option = param.get("argument")
        action, default = actions(name)[option], form_default(param)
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
    assert not re.search(r"element_identifier|\.name\b|display_name", text)


def test_the_tools_and_workflows_have_the_version_of_the_package():
    version = f"{__version__}+galaxy{TOKENS['@VERSION_SUFFIX@']}"
    for name in WRAPPED:
        assert tool(name).get("version") == version
        assert tool(name).find("requirements/requirement").get("version") == __version__
        assert filled(tool(name).findtext("requirements/container")).endswith(f"rnafate:{__version__}")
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
