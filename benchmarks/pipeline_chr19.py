"""All of chr19 through the Nextflow pipeline, beside the plain commands, on two cores.

    RNAFATE_DATA=path/to/data python benchmarks/pipeline_chr19.py [--nextflow LAUNCHER] [--training]

The sample is GENCODE v30's exons, with Ensembl 91 as the reference and one STAR file as read support.
`tests/platforms/nextflow/run --engines` makes launchers where Nextflow's own cannot download the engine.
"""

import argparse
import contextlib
import csv
import gzip
import os
import sys
import tempfile
from pathlib import Path

from timing import measure

ROOT = Path(__file__).resolve().parent.parent
CPUS, SAMPLES = 2, 100


def plain_costs(sample, genome, reference, junctions):
    genome, evidence = ("--genome", genome), ("--annotation", reference, "--junctions", junctions)
    scores, clean = "intron_scores.tsv", "clean.gtf"
    results = scores, "removed.tsv", "predictions.tsv", "explain", "motifs"
    commands = [
        ("intron-extract", sample, "-o", "introns.bed"),
        ("intron-score", sample, *genome, *evidence, "-o", scores),
        (
            "intron-correct",
            sample,
            *genome,
            "--scores",
            scores,
            "-o",
            "corrected",
            "--changes",
            "changes.tsv",
        ),
        ("intron-filter", "corrected", "--scores", scores, "-o", clean, "--removed", "removed.tsv"),
        ("predict", clean, *genome, "-o", "predictions.tsv"),
        ("explain", clean, *genome, "-o", "explain"),
        ("motifs", clean, *genome, "--features", "explain/features.tsv", "-o", "motifs"),
        ("report", *results, "-o", "report.html", "--plots", "plots"),
    ]
    return {command[0]: measure("rnafate", *command, "--quiet", "--threads", CPUS) for command in commands}


def run_pipeline(launcher, *parameters):
    """Its cost, and the rows of its trace in bytes and milliseconds."""
    Path("raw.config").write_text(f"trace.raw = true\nexecutor.cpus = {CPUS}\n")
    cost = measure(launcher, "run", ROOT, "-c", "raw.config", "--max_cpus", CPUS, *parameters)
    with Path("results/pipeline_info/trace.tsv").open() as trace:
        return cost, list(csv.DictReader(trace, delimiter="\t"))


def number(task, field):
    return 0.0 if task[field] == "-" else float(task[field])


def print_tasks(tasks):
    print(f"\n{'task':<50}{'seconds':>8}{'peak MB':>9}{'requested MB':>14}")
    for task in tasks:
        seconds, peak, asked = (
            number(task, "realtime") / 1000,
            number(task, "peak_rss"),
            number(task, "memory"),
        )
        name = task["name"].replace("RNAFATE:", "").replace("RNAFATE_", "")
        print(f"{name:<50}{seconds:8.1f}{peak / 2**20:9.0f}{asked / 2**20:14.0f}")


def gigabytes(folder):
    """Less the genome, which all samples share."""
    files = (path for path in Path(folder).rglob("*") if not path.is_dir() and path.name != "genome.fa")
    return sum(path.lstat().st_size for path in files) / 1e9


def print_estimate(tasks, by_default, all_transcripts):
    """All is scaled by the number of transcripts: an upper bound, since plots and start-up do not grow."""
    with gzip.open(all_transcripts, "rt") as bed:
        contigs = [line.partition("\t")[0] for line in bed]
    scale = len(contigs) / contigs.count("chr19")
    per_sample = [task for task in tasks if "INDEX" not in task["name"]]
    used = sum(number(task, "realtime") * number(task, "%cpu") / 100 for task in per_sample)
    held = sum(number(task, "realtime") * number(task, "cpus") for task in per_sample)
    used, held, longest = (
        milliseconds * scale / 3.6e6
        for milliseconds in (used, held, max(number(task, "realtime") for task in per_sample))
    )
    sizes = by_default, gigabytes("results/samples"), gigabytes("work")
    print(
        f"\nchr19 leaves {1000 * sizes[0]:.1f} MB of results, or {1000 * sizes[1]:.1f} MB with --save_details"
    )
    results, details, work = (SAMPLES * scale * size for size in sizes)
    print(f"\n{SAMPLES} samples of {len(contigs):,} transcripts each ({scale:.1f} times chr19) take at most")
    print(f"  {SAMPLES * used:.0f} CPU hours used and {SAMPLES * held:.0f} reserved")
    print(f"  {60 * longest:.0f} minutes for the longest task")
    print(f"  {results:.0f} GB of results, or {details:.0f} GB with --save_details")
    print(f"  {work:.0f} GB in the work folder")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--nextflow", default="nextflow", metavar="LAUNCHER", help="a name on PATH, or an absolute path"
    )
    parser.add_argument("--training", action="store_true", help="measure the tasks that train models instead")
    options = parser.parse_args()
    data = Path(os.environ["RNAFATE_DATA"]).resolve()
    chr19 = data / "introns/human/grch38_chr19"
    sample, genome = chr19 / "gencode.v30.chr19.exons.gtf.gz", chr19 / "GRCh38.chr19.fa.gz"
    reference, junctions = (
        chr19 / "Ensembl91.chr19.gff3.gz",
        chr19 / "evidence/SRR10099491_Bcells.genomewide.SJ.out.tab.gz",
    )
    parameters = "--input", sample, "--genome", genome, "--reference", reference, "--junctions", junctions

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        if options.training:
            mrnas = data / "localization/rnalight_mrna"
            training = (
                "--train_introns",
                "--labels",
                mrnas / "train.tsv.gz",
                "--train_transcripts",
                mrnas / "train.fa.gz",
            )
            print_tasks(
                run_pipeline(
                    options.nextflow, *parameters, *training, "--skip_explain", "--ablate", "segments"
                )[1]
            )
            return
        plain = plain_costs(sample, genome, reference, junctions)
        for name, cost in plain.items():
            print(f"rnafate {name:<16}{cost}", flush=True)
        cost, tasks = run_pipeline(options.nextflow, *parameters)
        print_tasks(tasks)
        total = sum(one.seconds for one in plain.values())
        print(f"\nplain {total:.0f} s, pipeline {cost.seconds:.0f} s, overhead {cost.seconds - total:.0f} s")
        by_default = gigabytes("results/samples")
        run_pipeline(options.nextflow, *parameters, "--save_details", "-resume")
        print_estimate(tasks, by_default, data / "introns/human/gencode.v30.GRCh38.all_chromosomes.bed12.gz")
        [results] = Path("results/samples").iterdir()
        tables = [
            *Path().glob("*.tsv"),
            *Path().glob("explain/*.tsv"),
            *Path().glob("motifs/*.tsv"),
        ]
        cleaned = gzip.decompress((results / f"{results.name}.clean.gtf.gz").read_bytes())
        if cleaned != Path("clean.gtf").read_bytes():
            sys.exit("clean.gtf differs")
        for table in tables:
            if table.read_bytes() != (results / f"{results.name}.{table}").read_bytes():
                sys.exit(f"{table} differs")
        print(f"the annotation and all {len(tables)} tables equal those of the plain commands")


if __name__ == "__main__":
    main()
