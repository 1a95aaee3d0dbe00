"""What the scripts that measure the intron model share."""

import argparse
import os
from pathlib import Path

from genomes import FOLDS


def table(title, header, rows):
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def run(description, sections):
    """Each section is called with a function that gives the model that never learned from a genome."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="the work folder of build_model.py")
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"{', '.join(sections)} (default: all)"
    )
    options = parser.parse_args()
    if not os.environ.get("RNAFATE_DATA") or not set(options.sections) <= set(sections):
        parser.error(
            f"set RNAFATE_DATA to the folder of reference data, and choose from {', '.join(sections)}"
        )
    models = {
        name: options.folder / f"without-{left_out[0]}.model" for left_out in FOLDS for name in left_out
    }
    for name in options.sections or sections:
        sections[name](models.get)
