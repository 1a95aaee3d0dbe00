"""What every command shares: common options, and one place that turns errors into exit codes."""

import argparse
import logging
import os
import signal
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from rnafate import __version__
from rnafate.batches import granted_cpus
from rnafate.errors import InputError, UsageError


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


@dataclass(frozen=True)
class Command:
    """An executable. Call it with a list of arguments to get its exit code."""

    name: str
    summary: str
    example: str
    add_options: Callable[[argparse.ArgumentParser], None]
    run: Callable[[argparse.Namespace], None]
    seeded: bool = False  # whether chance is involved

    def parser(self) -> argparse.ArgumentParser:
        parser = argparse.ArgumentParser(
            prog=f"rnafate {self.name}",
            description=self.summary,
            epilog="example:\n  " + self.example.replace("\n", "\n  "),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        self.add_options(parser)
        general = parser.add_argument_group("general")
        if self.seeded:
            general.add_argument(
                "--seed", type=bounded(int, 0, 2**30), default=0, metavar="N", help="random seed (default: 0)"
            )
        general.add_argument(
            "--threads", type=bounded(int, 1), metavar="N", help="default: the CPUs that the job was granted"
        )
        general.add_argument("--quiet", action="store_true", help="show no progress and no summary")
        general.add_argument("--version", action="version", version=f"rnafate {__version__}")
        return parser

    def __call__(self, argv: Sequence[str] | None = None) -> int:
        parser = self.parser()
        options = parser.parse_args(argv)
        options.threads = options.threads or granted_cpus()
        # Numerical libraries size their thread pools when first imported, and would take the whole node.
        for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"):
            os.environ.setdefault(variable, str(options.threads))
        log = logging.getLogger("rnafate")
        handler = logging.StreamHandler()
        handler.setFormatter(logging.Formatter(f"{parser.prog}: %(message)s"))
        log.addHandler(handler)
        log.setLevel(logging.WARNING if options.quiet else logging.INFO)
        # A scheduler's stop unwinds like Ctrl-C, so that staged output is removed.
        previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            _refuse_to_overwrite_input(options)
            self.run(options)
        except UsageError as error:
            parser.error(str(error))
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 128 + signal.SIGPIPE
        except (InputError, OSError) as error:
            log.error("error: %s", " ".join(str(error).splitlines()))
            return 1
        except MemoryError:
            log.error("error: out of memory; give the job more, or use fewer --threads or a smaller input")
            return 1
        except KeyboardInterrupt:
            return 128 + signal.SIGINT
        finally:
            signal.signal(signal.SIGTERM, previous)
            log.removeHandler(handler)
        return 0


class InputPath(str):
    """The option type of every file that a command reads."""


class OutputPath(str):
    """The option type of every file or folder that a command writes."""


def _refuse_to_overwrite_input(options: argparse.Namespace) -> None:
    given = [
        item for value in vars(options).values() for item in (value if isinstance(value, list) else [value])
    ]
    inputs = [path for path in given if isinstance(path, InputPath)]
    if inputs.count(InputPath("-")) > 1:
        raise UsageError("only one input can be standard input (-)")
    taken = {Path(path).resolve() for path in inputs if path != "-"}
    for path in given:
        if isinstance(path, OutputPath) and path != "-" and not Path(path).is_char_device():
            if Path(path).resolve() in taken:
                raise UsageError(f"{path} is also an input or another output; give the output its own name")
            taken.add(Path(path).resolve())
