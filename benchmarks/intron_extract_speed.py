"""Time intron-extract against `gffread --bed` on a generated GTF that is shaped like a GENCODE release.

python benchmarks/intron_extract_speed.py [--gigabytes 1.6] [--gtf FILE_TO_KEEP]
"""

import argparse
import random
import sys
import tempfile
from itertools import count, pairwise
from pathlib import Path

from timing import measure

CHROMOSOMES = 24


def gene_rows(gene, transcripts, position, chance):
    """The rows of one gene, less the contig, and where it ends. Its isoforms share most of their exons."""
    coding, strand, exons = chance.random() < 0.33, chance.choice("+-"), []
    for _ in range(chance.randint(3, 22) if coding else chance.randint(1, 5)):
        position += chance.randint(80, 6000)
        exons.append((position, position := position + chance.randint(60, 300)))
    biotype = "protein_coding" if coding else "lncRNA"
    gene_id = f'gene_id "ENSG{gene:011}.{gene % 17 + 1}"; '
    names = f'gene_type "{biotype}"; gene_name "GENE{gene}"; '

    def row(kind, start, end, attributes):
        return (
            f"\tHAVANA\t{kind}\t{start}\t{end}\t.\t{strand}\t{'0' if kind == 'CDS' else '.'}\t{attributes}\n"
        )

    rows = [row("gene", exons[0][0], position, f"{gene_id}{names}level 2;")]
    for isoform in range(chance.randint(1, 16) if coding else chance.randint(1, 3)):
        number, first = next(transcripts), chance.randrange(len(exons)) // 2
        own = exons[first : first + chance.randint(2, 24)]
        own = own[:1] + [exon for exon in own[1:] if chance.random() < 0.94]
        head = (
            f'{gene_id}transcript_id "ENST{number:011}.{number % 11 + 1}"; {names}'
            f'transcript_type "{biotype}"; transcript_name "GENE{gene}-{201 + isoform}"; '
        )
        tail = (
            f'level 2; protein_id "ENSP{number:011}.1"; transcript_support_level "1"; hgnc_id "HGNC:{gene}"; '
            f'tag "basic"; havana_gene "OTTHUMG{gene:011}.4"; havana_transcript "OTTHUMT{number:011}.2";'
        )
        rows.append(row("transcript", own[0][0], own[-1][1], head + tail))
        translated = coding and len(own) > 2 and chance.random() < 0.75
        for rank, exon in enumerate(own if strand == "+" else own[::-1], 1):
            attributes = f'{head}exon_number {rank}; exon_id "ENSE{exon[0]:011}.1"; {tail}'
            rows.append(row("exon", *exon, attributes))
            if translated:
                rows.append(row("CDS" if 1 < rank < len(own) else "UTR", *exon, attributes))
    return rows, position


def generate(path, size):
    chance, genes, transcripts = random.Random(0), count(1), count(1)
    with path.open("w") as gtf:
        for chromosome in range(1, CHROMOSOMES + 1):
            position = 10_000
            while gtf.tell() < size * chromosome / CHROMOSOMES:
                rows, position = gene_rows(next(genes), transcripts, position + 20_000, chance)
                gtf.writelines(f"chr{chromosome}{row}" for row in rows)


def introns_of_bed12(path):
    for row in (line.split("\t") for line in path.read_text().splitlines()):
        sizes, starts = ([int(n) for n in cell.split(",")[: int(row[9])]] for cell in row[10:12])
        for (start, size), (following, _) in pairwise(zip(starts, sizes, strict=True)):
            yield row[0], int(row[1]) + start + size, int(row[1]) + following, row[5]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--gigabytes", type=float, default=1.6)
    parser.add_argument("--gtf", type=Path, help="use this file, and generate it only if it is missing")
    parser.add_argument("--repeats", type=int, default=3, help="the fastest run counts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        gtf, ours, theirs = (
            options.gtf or Path(scratch, "a.gtf"),
            Path(scratch, "a.bed"),
            Path(scratch, "b.bed"),
        )
        if not gtf.exists():
            generate(gtf, options.gigabytes * 1e9)
        commands = {
            "intron-extract": ["rnafate-intron-extract", gtf, "-o", ours, "--quiet"],
            "gffread --bed": ["gffread", "--bed", gtf, "-o", theirs],
        }
        best = [measure(*command, repeats=options.repeats) for command in commands.values()]
        rows = (line.split("\t") for line in ours.read_text().splitlines()[1:])
        introns = {(row[0], int(row[1]), int(row[2]), row[5]) for row in rows}
        if introns != set(introns_of_bed12(theirs)):
            sys.exit("the two programs disagree on the introns")
        print(f"{gtf.stat().st_size / 1e9:.2f} GB, {len(introns):,} introns, the same from both")
    for name, (wall, cpu, memory) in zip(commands, best, strict=True):
        print(f"{name:<16}{wall:6.2f} s  {cpu:6.2f} s of CPU  {memory:5.0f} MB")
    print(f"intron-extract is {best[1].seconds / best[0].seconds:.2f} times as fast")


if __name__ == "__main__":
    main()
