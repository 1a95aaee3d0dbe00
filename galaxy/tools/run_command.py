"""Run an rnafate command for a Galaxy tool, and give its messages in the words of the tool's form.

    run_command.py COMMAND [ARGUMENT...]

An argument `dataset:NUMBER:NAME:PATH` stands for a dataset, and `genome::NAME:PATH` for a genome of the
server. NAME is percent-encoded, so no shell ever reads it.
"""

import csv
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

from form_words import FormWords, fields, tool

INPUT = re.compile(r"(dataset|genome):(\d*):([^:]*):(.+)")
FORM_STATE = Path("form.json")  # from Galaxy, so absent when a job's command line is run again by hand
NAME_BYTES = 200  # a file's name may have 255


def file_name(name: str) -> str:
    """As like the dataset's name as a file's can be."""
    kept = re.sub(r"[\x00-\x1f\x7f]", " ", name).replace("/", "\N{DIVISION SLASH}")
    kept = kept.encode(errors="replace")[:NAME_BYTES].decode(errors="ignore")
    return kept if kept.strip(". ") else "unnamed"


def linked(command: str, arguments: list[str]) -> tuple[list[str], dict[str, str]]:
    """The arguments with each dataset linked under its own name, and the name that each path stands for."""
    inputs = {place: found.groups() for place, one in enumerate(arguments) if (found := INPUT.fullmatch(one))}
    uses = Counter(name for _, _, name, _ in set(inputs.values()))
    arguments, names = list(arguments), {}
    for place, (kind, number, encoded, path) in inputs.items():
        name = file_name(unquote(encoded))
        if number and uses[encoded] > 1:
            name += f" (dataset {number})"
        if kind == "dataset":  # a genome of the server stays beside its index
            # Without .dat, labels would take a name such as "DESeq2 on dataset 3" for a compartment.
            link = Path(f"input-{place}", name + ".dat" * (command == "labels"))
            link.parent.mkdir()
            link.symlink_to(path)
            path = str(link)
        arguments[place], names[path] = path, name
    return arguments, names


def cause(lines: list[str], code: int) -> str:
    """Take the reason for a failure out of the lines that the command wrote."""
    for place, line in enumerate(lines):
        if line.startswith("error: "):
            del lines[place:]  # all that can follow is a pointer to --help
            return line.removeprefix("error: ").removeprefix("argument ")
    if code < 0:
        return f"The job was ended by signal {-code}, perhaps for lack of memory. Ask the administrator."
    return f"rnafate failed unexpectedly, so please report this. {lines[-1] if lines else ''}"


def column_names() -> dict[str, object]:
    """Of each out/NAME.tsv, which is the output NAME. They vary with the model's labels."""
    outputs: dict[str, object] = {}
    for table in Path("out").glob("*.tsv"):
        with table.open(encoding="utf-8", newline="") as lines:
            rows = csv.reader((line for line in lines if not line.startswith("# ")), delimiter="\t")
            outputs[table.stem] = {"metadata": {"column_names": next(rows, [])}}
    return outputs


def main(command: str, *given: str) -> int:
    arguments, names = linked(command, list(given))
    Path("out").mkdir()
    done = subprocess.run(["rnafate", command, *arguments], stderr=subprocess.PIPE)
    written = done.stderr.decode(errors="replace").rstrip().split("\n")
    lines = [line.removeprefix(f"rnafate {command}: ") for line in written]
    form, state = tool(command), json.loads(FORM_STATE.read_bytes()) if FORM_STATE.exists() else {}
    words = FormWords(fields(form, state), names)
    if done.returncode:
        reason = cause(lines, done.returncode)
        lines = [reason, *(["", "Before that, rnafate wrote:", *lines] if any(lines) else [])]
        outputs = {
            output.get("name"): {"info": words.brief(reason)} for output in form.iterfind("outputs/data")
        }
    else:
        outputs = column_names()
    Path("galaxy.json").write_text(json.dumps(outputs))
    sys.stderr.buffer.write("".join(f"{words.full(line)}\n" for line in lines).encode())
    return done.returncode if done.returncode >= 0 else 128 - done.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
