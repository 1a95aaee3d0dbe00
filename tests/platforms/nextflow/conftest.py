"""The engines that `run` has set up, and the inputs and plain-command results that the tests share."""

import csv
import gzip
import os
import random
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pysam
import pytest

ROOT = Path(__file__).parents[3]
DATA = ROOT / "test-data"
PATIENCE = 600  # seconds; only a hang takes so long


@contextmanager
def started(*command, **options):
    with subprocess.Popen([*map(str, command)], stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()


def wait_until(condition, process):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert process.poll() is None, f"{process.args[0]} ended early"
        assert time.monotonic() < deadline
        time.sleep(0.1)


@dataclass
class Nextflow:
    """Launches in one folder."""

    folder: Path
    version: str
    config: str = ""
    environment: dict = field(default_factory=dict)

    @contextmanager
    def start(self, *arguments, script=ROOT, command="run"):
        (self.folder / "site.config").write_text(
            "executor { pollInterval = '200 ms'; queueStatInterval = '2 s'; exitReadTimeout = '30 s' }\n"
            + self.config
        )
        launcher = Path(os.environ["RNAFATE_PLATFORMS"], "bin", f"nextflow-{self.version}")
        words = launcher, "-c", "site.config", command, script, *arguments
        # Java takes the encoding of file names from the locale.
        own = {"NXF_HOME": str(self.folder / "home"), "NXF_ANSI_LOG": "false", "LC_ALL": "C.UTF-8"}
        options = {"cwd": self.folder, "env": os.environ | own | self.environment}
        with (
            (self.folder / "output").open("w") as log,
            started(*words, stdout=log, stderr=log, **options) as process,
        ):
            yield process

    def finish(self, process, code=0):
        actual, output = process.wait(PATIENCE), (self.folder / "output").read_text()
        assert actual == code, output
        return output

    def run(self, *arguments, code=0, **launch):
        with self.start(*arguments, **launch) as process:
            return self.finish(process, code)

    def wait_for(self, path, process):
        wait_until(lambda: path.exists() or process.poll() is not None, process)
        assert path.exists(), (self.folder / "output").read_text()

    def intercept(self, script):
        """Run these shell lines before each rnafate command that a local task starts."""
        (shim := self.folder / "bin" / "rnafate").parent.mkdir()
        shim.write_text(f'#!/bin/sh\n{script}\nexec "{shutil.which("rnafate")}" "$@"\n')
        shim.chmod(0o755)
        self.environment["PATH"] = f"{shim.parent}:{os.environ['PATH']}"

    @property
    def results(self):
        return self.folder / "results"

    def tasks(self):
        """The rows of the trace, each with the `module` that it ran."""
        with (self.results / "pipeline_info" / "trace.tsv").open() as trace:
            rows = list(csv.DictReader(trace, delimiter="\t"))
        return [row | {"module": row["name"].split()[0].rpartition("RNAFATE_")[2].lower()} for row in rows]

    def assert_tables_equal(self, expected, sample):
        """Every table of the plain commands, byte for byte."""
        tables = [path for path in expected.rglob("*") if path.suffix in (".tsv", ".bed", ".gtf", ".meme")]
        assert tables
        for table in tables:
            published = self.results / "samples" / sample / f"{sample}.{table.relative_to(expected)}"
            if table.suffix == ".gtf" and not published.exists():
                assert gzip.decompress(Path(f"{published}.gz").read_bytes()) == table.read_bytes(), published
            else:
                assert published.read_bytes() == table.read_bytes(), published

    def published(self, sample):
        """The names of a sample's files, without its own name in front."""
        folder = self.results / "samples" / sample
        files = [path.relative_to(folder) for path in folder.rglob("[!.]*") if path.is_file()]
        return {str(path).removeprefix(f"{sample}.") for path in files}


@pytest.fixture(scope="session")
def nextflow(tmp_path_factory):
    return lambda version, config="": Nextflow(tmp_path_factory.mktemp("launch"), version, config)


@pytest.fixture(scope="session")
def inputs(tmp_path_factory):
    """The test data and more, under names that a shell would take apart."""
    folder = tmp_path_factory.mktemp("inputs") / "Zoë's run (2) #1"
    folder.mkdir()
    for name in (
        "assembly.gtf",
        "genome.fa.gz",
        "annotation.gff3.gz",
        "junctions.SJ.out.tab",
        "variants.vcf",
    ):
        shutil.copy(DATA / name, folder / f"it's {name}")
    (folder / "empty").touch()
    header = {"SQ": [{"SN": "chr19_slice", "LN": 300_000}]}
    with pysam.AlignmentFile(folder / "reads.bam", "wb", header=header) as bam:
        for number, line in enumerate((DATA / "junctions.SJ.out.tab").read_text().splitlines()):
            contig, first, last = line.split()[:3]
            row = f"r{number} 0 {contig} {int(first) - 20} 60 20M{int(last) - int(first) + 1}N20M * 0 0 * *"
            bam.write(pysam.AlignedSegment.fromstring(row.replace(" ", "\t"), bam.header))
    # The same reads as CRAM, which keeps their bases only as differences from the genome.
    genome = folder.parent / "genome.fa"
    genome.write_bytes(gzip.decompress((DATA / "genome.fa.gz").read_bytes()))
    bases = "".join(genome.read_text().splitlines()[1:]).upper()
    with (
        pysam.AlignmentFile(folder / "reads.bam") as bam,
        pysam.AlignmentFile(
            folder / "reads.cram", "wc", header=header, reference_filename=str(genome)
        ) as cram,
    ):
        for read in bam:
            read.query_sequence = "".join(bases[start:end] for start, end in read.get_blocks())
            cram.write(read)
    genome.unlink()  # its header names this file, which htslib would otherwise use
    # Made-up results of a fractionation, for half of the RNAs, and labels for the others.
    names = [
        line[1:].split()[0] for line in (DATA / "transcripts.fa").read_text().splitlines() if ">" in line
    ]
    chance = random.Random(0)
    means = [chance.choice([(900, 900, 100, 100), (100, 100, 900, 900), (300,) * 4]) for _ in names]
    rows = [
        ",".join([name, *(str(mean + chance.randrange(30)) for mean in some)])
        for name, some in zip(names, means, strict=True)
    ]
    others = [f"other{at},{100 + 7 * at},{120 + 7 * at},{110 + 7 * at},{90 + 7 * at}" for at in range(50)]
    (folder / "counts.csv").write_text("\n".join(["id,A,B,C,D", *rows[:130], *others]))
    (folder / "fractions.csv").write_text("sample,fraction\nA,nucleus\nB,nucleus\nC,cytosol\nD,cytosol\n")
    rows = [f"{name}\t{chance.randrange(2)}\n" for name in names[130:]]
    (folder / "test labels.tsv").write_text("".join(["id\tnuclear\n", *rows]))
    rows = [f"{name}\t1000\t800\t{chance.randrange(1, 100)}\t50\n" for name in names]
    (folder / "quant.sf").write_text("".join(["Name\tLength\tEffectiveLength\tTPM\tNumReads\n", *rows]))
    rows = [f"chr19_slice\t{at}\t{at + 300}\tfalse{at}\t0\t+\n" for at in range(10_000, 290_000, 7000)]
    (folder / "false.bed").write_text("".join(rows))
    (folder / "RNAs.fa.gz").write_bytes(gzip.compress((DATA / "transcripts.fa").read_bytes()))
    return folder


@pytest.fixture(scope="session")
def plain(tmp_path_factory):
    """Run commands, each a list of arguments, in a new folder, and return that."""

    def run(*commands):
        folder = tmp_path_factory.mktemp("plain")
        for command in commands:
            subprocess.run(["rnafate", *map(str, command), "--quiet"], cwd=folder, check=True)
        return folder

    return run


@pytest.fixture(scope="session")
def assembly_tables(plain):
    """What the plain commands make of test-data/assembly.gtf."""
    assembly, genome = DATA / "assembly.gtf", ["--genome", DATA / "genome.fa.gz"]
    evidence = "--annotation", DATA / "annotation.gff3.gz", "--junctions", DATA / "junctions.SJ.out.tab"
    return plain(
        ["intron-extract", assembly, "-o", "introns.bed"],
        ["intron-score", assembly, *genome, *evidence, "-o", "intron_scores.tsv"],
        [
            "intron-correct",
            assembly,
            *genome,
            "--scores",
            "intron_scores.tsv",
            "-o",
            "corrected",
            "--changes",
            "changes.tsv",
        ],
        [
            "intron-filter",
            "corrected",
            "--scores",
            "intron_scores.tsv",
            "-o",
            "clean.gtf",
            "--removed",
            "removed.tsv",
        ],
        ["predict", "clean.gtf", *genome, "-o", "predictions.tsv"],
        ["explain", "clean.gtf", *genome, "--label", "nuclear", "-o", "explain"],
        ["motifs", "clean.gtf", *genome, "--features", "explain/features.tsv", "-o", "motifs"],
    )


@pytest.fixture(scope="session")
def assembly_options(inputs):
    """The pipeline's parameters for the same, in parts."""
    return [
        *("--explain_labels", "nuclear", "--save_details"),
        *("--input", inputs / "it's assembly.gtf", "--genome", inputs / "it's genome.fa.gz"),
        *(
            "--reference",
            inputs / "it's annotation.gff3.gz",
            "--junctions",
            inputs / "it's junctions.SJ.out.tab",
        ),
    ]


def _free_ports(count):
    with ExitStack() as stack:
        return [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


@pytest.fixture(scope="session")
def slurm():
    """A one-node Slurm on 127.0.0.1. Yields the environment that its clients need."""
    with ExitStack() as stack:
        folder = Path(
            stack.enter_context(tempfile.TemporaryDirectory(prefix="slurm-"))
        )  # a short socket path
        folder.chmod(0o755)
        host, ports = socket.gethostname().partition(".")[0], _free_ports(2)
        settings = (Path(__file__).parent / "slurm.conf").read_text()
        (folder / "slurm.conf").write_text(settings.format(folder=folder, host=host, ports=ports))
        (folder / "key").touch(0o600)
        (folder / "key").write_bytes(os.urandom(64))
        environment = {"SLURM_CONF": str(folder / "slurm.conf")}
        options = {"env": os.environ | environment}

        files = [f"--{name}-file={folder / name}" for name in ("key", "pid", "seed", "log")]
        munged = stack.enter_context(
            started("munged", "--foreground", "--force", f"--socket={folder}/munge", *files)
        )
        wait_until((folder / "munge").exists, munged)
        stack.enter_context(started("slurmctld", "-D", **options))
        node = stack.enter_context(started("slurmd", "-D", "-N", "node", **options))
        state = ["sinfo", "--noheader", "--format=%T"]
        wait_until(
            lambda: subprocess.run(state, capture_output=True, **options).stdout.strip() == b"idle", node
        )
        stack.callback(subprocess.run, ["scancel", "--partition=tests"], **options)
        yield environment
