"""Time every command on a tiny input, a usual one and ten times that, and on inputs of awkward shapes.

    RNAFATE_DATA=path/to/data python benchmarks/sizes.py [COMMAND ...]

Prints a Markdown table. Each figure is of one whole process, from its start to its exit. The inputs are
generated from the reference data, and take about 3 GB of the temporary folder.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from sized_inputs import CHR19_BASES, Inputs
from timing import measure

SIZES = ("tiny", "usual", "tenfold", "awkward")
ANNOTATED = "Mb of genome"
# For each command: its Python function, what its size counts, the tiny size and the usual one.
COMMANDS = {
    "predict": ("predict", "RNAs", 10, 20_000),
    "featurize": ("featurize", "RNAs, to Parquet or pandas", 10, 5_000),
    "train": ("train", "RNAs", 100, 1_000),
    "evaluate": ("evaluate", "RNAs", 100, 20_000),
    "labels": ("make_labels", "genes in 3 tables", 100, 20_000),
    "explain": ("explain", "RNAs, `--no-plots`", 10, 500),
    "motifs": ("find_motifs", "RNAs", 100, 2_000),
    "ablate": ("ablate", "RNAs, `--segments`", 10, 2_000),
    "report": ("write_report", "predictions", 100, 20_000),
    "intron-extract": ("extract_introns", ANNOTATED, 1, 120),
    "intron-score": ("score_introns", ANNOTATED, 1, 120),
    "intron-correct": ("correct_annotation", ANNOTATED, 1, 120),
    "intron-filter": ("filter_annotation", ANNOTATED, 1, 120),
    "intron-simulate": ("simulate_introns", "reads, 5 Mb of genome", 10, 500),
    "intron-train": ("train_intron_model", ANNOTATED, 1, 3),
    "index": ("", "Mb", 1, 120),
    "split": ("", "RNAs", 10, 20_000),
    "merge": ("", "predictions in each of 2 parts", 100, 20_000),
}
WRITE_FROM_PYTHON = ("train", "report", "intron-correct", "intron-filter")  # the others return tables
MB = 1_000_000


@dataclass(frozen=True)
class Job:
    command: str
    shown: str
    given: Path | list[Path]
    options: dict = field(default_factory=dict)  # named alike in the shell and in Python
    flags: tuple = ()  # of the shell alone
    python_only: dict | None = None  # None for a job that is not run from Python

    def shell(self, output, threads):
        given = self.given if isinstance(self.given, list) else [self.given]
        named = [f"--{name}={value}" for name, value in self.options.items()]
        more = "-o", output, "--quiet", "--threads", threads
        return "rnafate", self.command, *given, *named, *more, *self.flags

    def python(self, output):
        options = self.options | self.python_only
        if self.command in WRITE_FROM_PYTHON:
            options["output"] = output
        call = f"rnafate.{COMMANDS[self.command][0]}({self.given!r}, **{options!r})"
        return sys.executable, "-c", f"from pathlib import PosixPath; import rnafate; {call}"


def transcripts_in(gtf):
    count = gtf.read_bytes().count(b"\ttranscript\t")
    return f"{count:,} transcripts"


def sized_job(command, size, inputs):
    def job(given, flags=(), python_only=(), **options):
        unit = COMMANDS[command][1]
        shown = f"{transcripts_in(given)}, {size:,} {unit}" if unit == ANNOTATED else f"{size:,} {unit}"
        return Job(command, shown, given, options, flags, dict(python_only))

    match command:
        case "predict":
            return job(inputs.rnas(size))
        case "explain":
            return job(inputs.rnas(size), ("--no-plots",))
        case "featurize":
            return job(inputs.rnas(size), ("--format=parquet",))
        case "train":
            return job(inputs.rnas(size), labels=inputs.labels(size))
        case "evaluate":
            return job(inputs.predictions(size), labels=inputs.labels(size))
        case "labels":
            return job(sorted(inputs.deseq2_tables(size).iterdir()))
        case "motifs":
            return job(inputs.rnas(size), features=inputs.important_kmers(), labels=inputs.labels(size))
        case "ablate":
            return job(inputs.rnas(size), ("--segments",), {"method": "segments"})
        case "report":
            return job([inputs.predictions(size)])
        case "intron-extract":
            return job(inputs.annotation(size * MB))
        case "intron-score" | "intron-train":
            return job(inputs.annotation(size * MB), genome=inputs.genome(size * MB))
        case "intron-correct" | "intron-filter":
            return job(inputs.annotation(size * MB), scores=inputs.scores(size * MB))
        case "intron-simulate":
            return job(inputs.annotation(5 * MB), genome=inputs.genome(5 * MB), reads=size)
        case "index":
            return replace(job(inputs.genome(size * MB)), python_only=None)
        case "split":
            return replace(job(inputs.rnas(size), ("--size=5000",)), python_only=None)
        case "merge":
            return replace(job([inputs.predictions(size)] * 2), python_only=None)


def awkward_jobs(command, inputs) -> Iterator[Job]:
    def job(shown, given, *flags, **options):
        return Job(command, shown, given, options, flags)

    whole, scaffolds, large = (CHR19_BASES,), (120 * MB, 40_000), 1200 * MB
    match command:
        case "predict":
            yield job("300,000 RNAs of 60 nt", inputs.rnas(300_000, 60))
            yield job("20 RNAs of 1 Mb", inputs.rnas(20, MB))
            yield job("chr19's GTF with its genome", inputs.annotation(*whole), genome=inputs.genome(*whole))
            yield job(
                "the same, `--by gene --assays`",
                inputs.annotation(*whole),
                "--by=gene",
                "--assays",
                genome=inputs.genome(*whole),
            )
            yield job("features of 5,000 RNAs, TSV", inputs.feature_table(5_000, "tsv"))
            yield job("features of 50,000 RNAs, Parquet", inputs.feature_table(50_000, "parquet"))
            shown = f"GTF of {transcripts_in(inputs.annotation(large))} with its genome, `--threads 16`"
            yield job(shown, inputs.annotation(large), "--threads=16", genome=inputs.genome(large))
        case "explain":
            yield job("500 RNAs, with plots", inputs.rnas(500))
            yield job(
                "5,000 RNAs, `--no-plots --threads 16`", inputs.rnas(5_000), "--no-plots", "--threads=16"
            )
        case "ablate":
            yield job("20 RNAs, `--windows`", inputs.rnas(20), "--windows")
            yield job("200 RNAs, the bundled `--pwms`", inputs.rnas(200), "--pwms")
        case "featurize":
            yield job("20,000 RNAs to TSV, `--threads 16`", inputs.rnas(20_000), "--threads=16")
        case "intron-extract":
            yield job("the last, with its lines shuffled", inputs.shuffled(inputs.annotation(large)))
        case "intron-score":
            genome, unsorted = inputs.genome(large), inputs.shuffled(inputs.introns(large))
            yield job("the last, as shuffled BED", unsorted, genome=genome)
            yield job("the same, `--threads 16`", unsorted, "--threads=16", genome=genome)
            yield job("3,000 contigs", inputs.annotation(*scaffolds), genome=inputs.genome(*scaffolds))
            genome, track = inputs.genome(*whole), inputs.conservation()
            yield job("200 introns of 3 Mb", inputs.long_introns(200, 3 * MB), "--features", genome=genome)
            shown = "chr19, `--features` and a bigWig"
            yield job(shown, inputs.annotation(*whole), "--features", genome=genome, phylop=track)


def jobs(command, sizes, inputs):
    tiny, usual = COMMANDS[command][2:]
    for name, size in zip(SIZES, (tiny, usual, 10 * usual), strict=False):
        if name in sizes:
            yield sized_job(command, size, inputs)
    if "awkward" in sizes:
        yield from awkward_jobs(command, inputs)


def row(job, scratch, options):
    output = Path(tempfile.mkdtemp(dir=scratch), "output")
    shell = measure(*job.shell(output, options.threads))
    python = "" if options.shell_only or job.python_only is None else measure(*job.python(output))
    shutil.rmtree(output.parent)
    return f"| `{job.command}` | {job.shown} | {shell} | {shell.cpu_seconds:.1f} s | {python} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("commands", nargs="*", metavar="COMMAND", help="default: all")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--threads", default="2", help="from the shell; Python takes every CPU")
    parser.add_argument("--shell-only", action="store_true")
    parser.add_argument("--keep", type=Path, help="a folder for the inputs, which a later run reuses")
    options = parser.parse_args()
    if unknown := set(options.commands) - set(COMMANDS):
        parser.error(f"no command {unknown.pop()}; choose from {', '.join(COMMANDS)}")
    print("| command | input | from the shell | its CPU time | from Python |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        inputs = Inputs(options.keep or Path(scratch))
        inputs.folder.mkdir(parents=True, exist_ok=True)
        for command in options.commands or COMMANDS:
            # Not counted: only the first run after installing compiles bytecode and fills caches.
            if "tiny" in options.sizes:
                measure(*next(jobs(command, ["tiny"], inputs)).shell(Path(scratch, command), 1))
            for job in jobs(command, options.sizes, inputs):
                print(row(job, scratch, options), flush=True)


if __name__ == "__main__":
    main()
