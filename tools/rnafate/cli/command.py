"""What every command shares: common options, and one place that turns errors into exit codes."""

import argparse
import atexit
import gc
import logging
import os
import re
import signal
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NoReturn

from rnafate import __version__
from rnafate.batches import granted_cpus
from rnafate.cli.options import COUNT, Options, OutputPath, bounded, input_paths, paths_of
from rnafate.errors import InputError, UsageError

Run = Callable[[argparse.Namespace], None]

# A closed terminal, and the ways in which Slurm, Grid Engine and LSF end a job.
STOP_SIGNALS = (signal.SIGHUP, signal.SIGTERM, signal.SIGUSR1, signal.SIGUSR2, signal.SIGXCPU)
_NO_MEMORY = re.compile("allocate memory|failed to map segment|(?:start new|launch worker) thread|bad_alloc")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Without the usage lines, which would bury the cause."""
        self.exit(2, f"{self.prog}: error: {message}\nRun {self.prog} --help to see the options.\n")


@dataclass(frozen=True)
class Command:
    """An executable. Call it with a list of arguments to get its exit code."""

    name: str
    summary: str
    example: str
    add_options: Callable[[Options], None]
    run: Run
    seeded: bool = False  # whether chance is involved

    def parser(self) -> argparse.ArgumentParser:
        parser = _Parser(
            prog=f"rnafate {self.name}",
            description=self.summary,
            epilog="example:\n  " + self.example.replace("\n", "\n  "),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        self.add_options(Options(parser))
        add = Options(parser).group("general")
        if self.seeded:
            add.number(
                "--seed",
                "N",
                bounded(int, 0, 2**30),
                0,
                "The seed of the random choices. The same seed gives the same result.",
            )
        add.number(
            "--threads",
            "N",
            COUNT,
            None,
            "How many CPUs to use. The default is all that the job was granted.",
        )
        add.flag("--quiet", "Show only warnings and errors.")
        add.parser.add_argument(
            "--version", action="version", version=f"rnafate {__version__}", help="Show the version."
        )
        return parser

    def __call__(self, argv: Sequence[str] | None = None) -> int:
        parser = self.parser()
        options = parser.parse_args(argv)
        options.threads = options.threads or granted_cpus()
        # Numerical libraries size their thread pools when first imported, and would take the whole node.
        for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
            os.environ.setdefault(variable, str(options.threads))
        # Arrow's own allocator reserves a gigabyte of addresses, which a cluster's ulimit -v counts as used.
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
        atexit.register(gc.freeze)  # a last search for garbage would be a tenth of a short run
        log = logging.getLogger("rnafate")
        handler = logging.StreamHandler()
        handler.setFormatter(logging.Formatter(f"{parser.prog}: %(message)s"))
        log.addHandler(handler)
        log.setLevel(logging.WARNING if options.quiet else logging.INFO)
        # These unwind like Ctrl-C, so that staged output is removed. One that nohup ignores stays ignored.
        stops = [number for number in STOP_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
        for number in stops:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
        try:
            _check_paths(options)
            self.run(options)
        except UsageError as error:
            parser.error(str(error))
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 128 + signal.SIGPIPE
        except KeyboardInterrupt:
            return 128 + signal.SIGINT
        except Exception as error:
            if _is_out_of_memory(error):
                log.error(
                    "error: out of memory; give the job more, or use fewer --threads or a smaller input"
                )
            elif isinstance(error, InputError | OSError):
                log.error("error: %s", " ".join(str(error).splitlines()))
            else:
                raise
            return 1
        finally:
            for number in stops:
                signal.signal(number, signal.SIG_DFL)
            log.removeHandler(handler)
        return 0


def command(
    summary: str, example: str, add_options: Callable[[Options], None], seeded: bool = False
) -> Callable[[Run], Command]:
    """Make a function the executable that is named as its module is."""
    return lambda run: Command(
        run.__module__.rpartition(".")[2].replace("_", "-"), summary, example, add_options, run, seeded
    )


def _is_out_of_memory(error: BaseException | None) -> bool:
    """Under a limit on addresses, what fails may be a new thread or the loading of a library."""
    if error is None or isinstance(error, InputError):
        return False
    return (
        isinstance(error, MemoryError)
        or bool(_NO_MEMORY.search(str(error)))
        or _is_out_of_memory(error.__context__)
    )


def _check_paths(options: argparse.Namespace) -> None:
    from rnafate.formats.output import refuse_to_overwrite

    inputs, outputs = input_paths(options), paths_of(options, OutputPath)
    if not getattr(options, "output", None):
        outputs.append("-")
    for paths, what in (inputs, "input"), (outputs, "output"):
        if paths.count("-") > 1:
            raise UsageError(f"only one {what} can be standard {what} (-); name a file for the other")
    refuse_to_overwrite(inputs, outputs)
