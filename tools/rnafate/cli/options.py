"""Declare a command's options in a line each, and hand them to the library by name."""

import argparse
import inspect
import shutil
import textwrap
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any


class InputPath(str):
    """The option type of every file that a command reads."""


class OutputPath(str):
    """The option type of every file or folder that a command writes."""


def paths_of(options: argparse.Namespace, kind: type[str]) -> list[str]:
    values = (value if isinstance(value, list) else [value] for value in vars(options).values())
    return [item for items in values for item in items if isinstance(item, kind)]


def input_paths(options: argparse.Namespace) -> list[str]:
    return paths_of(options, InputPath)


def bounded(kind: Callable[[str], float], low: float, high: float = float("inf")) -> Callable[[str], float]:
    """An option type for a number from `low` to `high`, both included."""

    def number(text: str) -> float:
        value = kind(text)
        if not low <= value <= high:
            limits = f"{low} or more" if high == float("inf") else f"from {low} to {high}"
            raise argparse.ArgumentTypeError(f"must be {limits}, not {text}")
        return value

    number.__name__ = "whole number" if kind is int else "number"  # argparse names the type in its message
    return number


COUNT, SHARE = bounded(int, 1), bounded(float, 0, 1)


@dataclass(frozen=True)
class Options:
    """A parser, or a group of its options. Further keywords go to argparse's `add_argument`."""

    parser: Any

    def describe(self, text: str) -> None:
        """Add a paragraph to --help, below the one line by which the command is listed."""
        width = max(shutil.get_terminal_size().columns - 2, 40)  # as argparse wraps the options
        paragraphs = self.parser.description, text
        self.parser.description = "\n\n".join(
            textwrap.fill(paragraph, width, break_on_hyphens=False) for paragraph in paragraphs
        )

    def group(self, title: str) -> "Options":
        return Options(self.parser.add_argument_group(title))

    def one_of(self, required: bool = False) -> "Options":
        return Options(self.parser.add_mutually_exclusive_group(required=required))

    def text(self, name: str, metavar: str, help: str, **more: Any) -> None:
        names = ("-o", "--output") if name == "-o" else (name,)
        self.parser.add_argument(*names, metavar=metavar, help=help, **more)

    def input(self, name: str, metavar: str, help: str, **more: Any) -> None:
        self.text(name, metavar, help, type=InputPath, **more)

    def output(self, name: str, metavar: str, help: str, **more: Any) -> None:
        self.text(name, metavar, help, type=OutputPath, **more)

    def number(self, name: str, metavar: str, kind: Callable[[str], Any], default: Any, help: str) -> None:
        """The help ends with the default, unless it speaks of that itself."""
        shown = help if "default" in help else f"{help.rstrip('.')}. The default is {default}."
        self.text(name, metavar, shown, type=kind, default=default)

    def choice(self, name: str, choices: Collection[str], help: str, **more: Any) -> None:
        self.parser.add_argument(name, choices=choices, help=help, **more)

    def flag(self, name: str, help: str) -> None:
        self.parser.add_argument(name, action="store_true", help=help)


def keywords(options: argparse.Namespace, callee: Callable[..., object], **renamed: object) -> dict[str, Any]:
    """The options that are named as optional arguments of `callee`, and then those that are `renamed`."""
    optional = {
        name for name, one in inspect.signature(callee).parameters.items() if one.default is not one.empty
    }
    return {
        name: value for name, value in vars(options).items() if name in optional and value is not None
    } | renamed


def add_plot_format(add: Options) -> None:
    add.choice(
        "--plot-format",
        ("png", "svg", "pdf"),
        "Plots are written as PNG, which is the default. Choose svg or pdf to get each plot in that "
        "format as well.",
        default="png",
    )


def add_species(add: Options) -> None:
    add.text(
        "--species",
        "NAME",
        "Use only the motifs of this species from CISBP-RNA or ATtRACT, such as Homo_sapiens. By "
        "default all are used.",
    )
