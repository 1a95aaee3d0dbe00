"""Reword a command's message with the labels of its tool's form and the names of the user's datasets."""

import copy
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, parse

TOOLS = Path(__file__).parent
MACROS = parse(TOOLS / "macros.xml").getroot()
TOKENS = {token.get("name"): token.text for token in MACROS.findall("token")}
SHOWN = 255  # the characters that Galaxy keeps of a dataset's message
SHORT_NAME = 40
# An option, with the value or the placeholder that a message may put after it.
OPTION = r"(?<![\w-])(?P<option>--[a-z][a-z0-9-]*)(?: (?:FILE|TABLE|NAME|FASTA|MODEL|N)\b|(?P<empty> ''))?"
SEQUENCE = re.compile(r"([A-Za-z]{10})[A-Za-z]{31,}")  # a message may quote a cell that holds a whole RNA
CLAUSE_END = re.compile(r"(?<=[;.]) (?![^“]*”)")


def filled(text: str, tokens: Mapping[str, str] = TOKENS) -> str:
    while (new := re.sub(r"@\w+@", lambda found: tokens.get(found[0], found[0]), text)) != text:
        text = new
    return text


def expanded(element: Element, tokens: Mapping[str, str] = TOKENS, call: Any = None) -> list[Element]:
    """The elements that `element` stands for, by the rules of Galaxy's macros."""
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


def tool(command: str) -> Element:
    return expanded(parse(TOOLS / f"rnafate_{command.replace('-', '_')}.xml").getroot())[0]


def field_name(param: Element) -> str:
    return param.get("name") or param.get("argument").lstrip("-").replace("-", "_")


@dataclass(frozen=True)
class Field:
    option: str
    label: str
    choices: Mapping[str, str]  # the label of each value
    under: str  # the section to open, or the field to change, before it shows
    shown: bool  # False if it belongs to a choice that the user did not make


def _fields(group: Element, state: Mapping[str, Any], under: str, shown: bool) -> Iterator[Field]:
    for child in group:
        if child.tag == "param" and (option := child.get("argument")):
            # What follows a colon or a bracket only explains a choice.
            choices = {one.get("value"): re.split(r":| \(", one.text)[0] for one in child.findall("option")}
            yield Field(option, child.get("label"), choices, under, shown)
        elif child.tag == "when":
            switch = group.find("param")
            if child.get("value") == state.get(field_name(switch)) or not shown:
                yield from _fields(child, state, under, shown)
            else:
                yield from _fields(child, {}, under or switch.get("label"), False)
        elif child.tag in ("section", "conditional"):
            yield from _fields(
                child, state.get(child.get("name"), {}), under or child.get("title", ""), shown
            )
        elif child.tag == "repeat":
            yield from _fields(child, {}, under, shown)


def fields(form: Element, state: Mapping[str, Any]) -> dict[str, Field]:
    """The field of each option. Where there are several, it is the one that the user saw."""
    found = sorted(_fields(form.find("inputs"), state, "", True), key=lambda field: not field.shown)
    return {field.option: field for field in reversed(found)}


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


@dataclass(frozen=True)
class FormWords:
    fields: Mapping[str, Field]
    names: Mapping[str, str]  # of the dataset at each path

    def full(self, message: str, terse: bool = False) -> str:
        """One pass replaces everything, so a name that looks like an option stays as it is."""
        names = {Path(path).name: name for path, name in self.names.items() if " --" in path} | self.names
        paths = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
        values = {value for field in self.fields.values() for value in field.choices}
        value = "(?:{})(?![\\w-])".format("|".join(map(re.escape, values)) or "(?!)")

        def reworded(found: re.Match[str]) -> str:
            if found["path"]:
                name = names[found["path"]]
                return f"“{shortened(name, SHORT_NAME) if terse else name}”"
            if found["typed"]:
                return found["typed"]
            if not (field := self.fields.get(found["option"])):
                return found[0].removeprefix("--")
            words = f"“{field.label}”" + (f" (under “{field.under}”)" if field.under and not terse else "")
            chosen = (found["values"] or "").split()[::2]
            if chosen and all(one in field.choices for one in chosen):
                return f"{words} set to " + " or ".join(f"“{field.choices[one]}”" for one in chosen)
            return words + (" left empty" if found["empty"] else "") + (found["values"] or "")

        typed = r"(?<!\w)'--[^']*'"  # the user's own text, which a message puts in quotes
        pattern = f"(?P<path>{paths})|(?P<typed>{typed})|{OPTION}(?P<values> {value}(?: or {value})*)?"
        return re.sub(pattern, reworded, message)

    def brief(self, message: str) -> str:
        """What fits on a dataset. A message opens with the cause and ends in advice, so its middle goes."""
        if len(whole := self.full(message)) <= SHOWN:
            return whole
        terse = SEQUENCE.sub(r"\1…", self.full(message, terse=True))
        first, *rest = CLAUSE_END.split(terse)
        if len(terse) <= SHOWN or not rest:
            return shortened(terse, SHOWN)
        for start in range(1, len(rest)):
            if len(cut := " ".join([first, "…", *rest[start:]])) <= SHOWN:
                return cut
        first = shortened(first, max(SHOWN // 2, SHOWN - 1 - len(rest[-1])))
        return shortened(f"{first} {rest[-1]}", SHOWN)
