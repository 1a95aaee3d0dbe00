"""Time intron-score as a whole process, on chr19 from RNAFATE_DATA, beside gffread -w.

    RNAFATE_DATA=path/to/data python benchmarks/intron_score_speed.py [--introns 1000000]

The large input is chr19's introns and decoys around them. Nearly all are rejected, which is the slow case,
since each then gets a reason and a search for an alternative. The evidence is generated, at real densities.
"""

import argparse
import gzip
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pyBigWig
from timing import measure

from rnafate.formats.genome import open_genome
from rnafate.formats.junctions.read import distinct, read_introns
from rnafate.formats.tables.tsv import write_tsv
from rnafate.genomics.intron import Introns
from rnafate.introns.training.decoys import draw_decoys

FOLDER = "introns/human/grch38_chr19"
REPEATS_PER_MB = 2000
TRACK_PIECE = 1_000_000


def write_track(path, contig, size, random):
    track = pyBigWig.open(str(path), "w")
    track.addHeader([(contig, size)], maxZooms=0)
    for at in range(0, size, TRACK_PIECE):
        values = random.normal(size=min(TRACK_PIECE, size - at)).round(3)
        track.addEntries(contig, at, values=values.tolist(), span=1, step=1)
    track.close()


def write_inputs(genome, annotation, folder, count):
    def write_bed(name, introns, score):
        columns = introns.contig, introns.start, introns.end, introns.coordinates(), score, introns.strand
        write_tsv(
            [dict(zip(("chrom", "start", "end", "name", "score", "strand"), columns, strict=True))],
            folder / name,
            "#",
        )

    random, real = np.random.default_rng(0), read_introns(annotation)
    with open_genome(genome) as opened:
        size = opened.lengths["chr19"]
        pool = distinct(
            Introns.concatenate(
                [real, draw_decoys(real, np.ones(len(real)), opened, count / len(real) / 2, 0)]
            )
        )
    write_bed(
        "introns.bed", pool[np.sort(random.choice(len(pool), count, replace=False))], np.zeros(count, int)
    )
    write_bed("junctions.bed", pool, random.lognormal(1, 2, len(pool)).astype(int) + 1)
    start = np.sort(random.integers(size - 300, size=size * REPEATS_PER_MB // 1_000_000))
    write_bed(
        "repeats.bed", Introns.of(["chr19"] * len(start), start, start + 280, ["+"] * len(start)), 0 * start
    )
    write_track(folder / "track.bw", "chr19", size, random)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--introns", type=int, default=1_000_000)
    parser.add_argument("--threads", default="2")
    parser.add_argument(
        "--keep", type=Path, help="a folder for the generated inputs, which a later run reuses"
    )
    options = parser.parse_args()
    if not os.environ.get("RNAFATE_DATA"):
        parser.error("set RNAFATE_DATA to the folder of reference data")
    data = Path(os.environ["RNAFATE_DATA"])
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)) / str(options.introns)
        genome, annotation = folder / "chr19.fa", folder / "chr19.gtf"
        if not (folder / "track.bw").exists():
            folder.mkdir(parents=True, exist_ok=True)
            genome.write_bytes(gzip.decompress((data / FOLDER / "GRCh38.chr19.fa.gz").read_bytes()))
            annotation.write_bytes(
                gzip.decompress((data / FOLDER / "gencode.v30.chr19.exons.gtf.gz").read_bytes())
            )
            write_inputs(genome, annotation, folder, options.introns)
        score = ["rnafate", "intron-score", "--genome", genome, "--quiet"]
        score += ["--threads", options.threads, "-o", Path(scratch, "scores.tsv")]
        gffread = ["gffread", "-w", Path(scratch, "transcripts.fa"), "-g", genome, annotation]
        subprocess.run(gffread, check=True, capture_output=True)  # writes the index that both then use
        ours, theirs = (measure(*command, repeats=3).seconds for command in ([*score, annotation], gffread))
        print(f"chr19's annotation: {ours:.2f} s, {ours / theirs:.1f} times gffread -w ({theirs:.2f} s)")
        corrected = measure(
            "rnafate", "intron-correct", annotation, "--scores", score[-1], "-o", os.devnull, "--quiet"
        )
        print(f"correcting it: {corrected.seconds:.2f} s")
        plant = data / "introns/species/arabidopsis_chr5"
        wall, _, megabytes = measure(
            *(
                "rnafate",
                "intron-score",
                plant / "ont_directRNA_assembly.bed12.gz",
                "--genome",
                plant / "genome.fa.gz",
            ),
            *("--quiet", "--threads", options.threads, "--save-model", os.devnull, "--model-only"),
        )
        print(f"adapting to Arabidopsis: {wall:.1f} s, {megabytes:.0f} MB")
        evidence = [
            "--annotation",
            annotation,
            "--junctions",
            folder / "junctions.bed",
            "--repeats",
            folder / "repeats.bed",
        ]
        evidence += [
            "--phylop",
            folder / "track.bw",
            "--phastcons",
            folder / "track.bw",
            "--maxentscan",
            data / "introns/maxentscan",
        ]
        for name, more in (
            ("sequence alone", []),
            ("all evidence", evidence),
            ("all evidence, --features", [*evidence, "--features"]),
        ):
            wall, cpu, megabytes = measure(*score, folder / "introns.bed", *more)
            print(
                f"{options.introns:,} introns, {name}: {options.introns / wall:,.0f} a second, "
                f"{cpu:.1f} s of CPU, {megabytes:.0f} MB"
            )


if __name__ == "__main__":
    main()
