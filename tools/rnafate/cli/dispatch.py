"""`rnafate NAME` runs `rnafate-NAME`; bare `rnafate` lists the commands."""

import sys
from collections.abc import Sequence
from importlib import import_module

from rnafate import __version__
from rnafate.cli.command import Command

SECTIONS = {
    "Which introns are real": (
        "intron-extract",
        "intron-score",
        "intron-correct",
        "intron-filter",
        "intron-simulate",
        "intron-train",
    ),
    "Where each RNA goes": ("predict", "featurize", "labels", "train", "evaluate"),
    "Why it goes there": ("explain", "motifs", "ablate", "report"),
    "Spreading a large job over a cluster": ("index", "split", "merge"),
}
NAMES = [name for names in SECTIONS.values() for name in names]


def command(name: str) -> Command:
    found: Command = import_module(f"rnafate.cli.{name.replace('-', '_')}").main
    return found


def main(argv: Sequence[str] | None = None) -> int:
    name, *rest = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    if name in NAMES:
        return command(name)(rest)
    if name == "--version":
        print(f"rnafate {__version__}")
    elif name in ("-h", "--help"):
        print("usage: rnafate COMMAND [options]\nRun rnafate COMMAND --help for its options and an example.")
        for title, names in SECTIONS.items():
            print(f"\n{title}")
            for listed in names:
                print(f"  {listed:<17}{command(listed).summary}")
    else:
        print(f"rnafate: no command {name!r}; choose from {', '.join(NAMES)}", file=sys.stderr)
        return 2
    return 0
