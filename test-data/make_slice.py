"""Make the files in this folder: RNAFATE_DATA=path/to/data python test-data/make_slice.py"""

import gzip
import os
import random
import re
import textwrap
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from rnafate.formats.annotation.read import read_structures
from rnafate.formats.genome import open_genome
from rnafate.formats.transcripts import read_transcripts

HERE = Path(__file__).parent
CONTIG, START, END = "chr19_slice", 12_650_000, 12_950_000
MISPLACED = 14
# STAR's codes for the motif as read on the plus strand.
STAR_MOTIFS = {b"GTAG": 1, b"CTAC": 2, b"GCAG": 3, b"CTGC": 4, b"ATAC": 5, b"GTAT": 6}


def write(name, lines):
    text = "".join(f"{line}\n" for line in lines).encode()
    (HERE / name).write_bytes(gzip.compress(text, mtime=0) if name.endswith(".gz") else text)


def whole_genes(path):
    """The rows of the genes that lie wholly inside the slice, moved to its coordinates."""
    yield "##gff-version 3"
    kept = set()
    with gzip.open(path, "rt") as lines:
        for row in (line.rstrip("\n").split("\t") for line in lines if not line.startswith("#")):
            fields = dict(field.split("=", 1) for field in row[8].split(";"))
            inside = row[2].endswith("gene") and int(row[3]) > START and int(row[4]) <= END
            if inside or fields.get("Parent") in kept:
                kept.add(fields.get("ID", ""))
                wanted = ("ID", "Parent", "Name", "biotype") if row[2] != "exon" else ("Parent",)
                attributes = ";".join(f"{key}={fields[key]}" for key in wanted if key in fields)
                attributes = re.sub("=(gene|transcript):", "=", attributes)
                place = [str(int(position) - START) for position in row[3:5]]
                yield "\t".join([CONTIG, *row[1:3], *place, *row[5:8], attributes])


def introns(structure):
    return [(left[1], right[0]) for left, right in pairwise(structure.exons)]


def misplace(structure, sequence, known, chance):
    """Move one end of one intron to a GT or AG nearby, as an aligner does with a noisy read."""
    at = chance.randrange(len(structure.exons) - 1)
    (first, start), (end, last) = structure.exons[at : at + 2]
    moves = [(start + step, end) for step in range(-25, 26)] + [
        (start, end + step) for step in range(-25, 26)
    ]
    motif = b"GTAG" if structure.strand == "+" else b"CTAC"
    moves = [
        (low, high)
        for low, high in moves
        if first < low < high < last
        and (low, high) not in known
        and sequence[low : low + 2] + sequence[high - 2 : high] == motif
    ]
    if not moves:
        return None
    low, high = chance.choice(moves)
    return replace(
        structure, exons=(*structure.exons[:at], (first, low), (high, last), *structure.exons[at + 2 :])
    )


def assembly_rows(structures):
    genes = {}
    for structure in structures:
        genes.setdefault(structure.gene_id, []).append(structure)
    for gene, isoforms in enumerate(genes.values(), 1):
        for number, isoform in enumerate(isoforms, 1):
            ids = f'gene_id "STRG.{gene}"; transcript_id "STRG.{gene}.{number}";'
            ids += f' ref_gene_name "{isoform.gene_name}";'
            rows = [("transcript", isoform.exons[0][0], isoform.exons[-1][1], ids)]
            rows += [
                ("exon", *exon, f'{ids} exon_number "{rank}";') for rank, exon in enumerate(isoform.exons, 1)
            ]
            for kind, start, end, attributes in rows:
                row = CONTIG, "generated", kind, start + 1, end, 1000, isoform.strand, ".", attributes
                yield "\t".join(map(str, row))


def star_rows(structures, sequence, known, chance):
    """Many reads for an annotated intron, more if isoforms share it; one or none for the others."""
    reads = {}
    for structure in structures:
        for intron in introns(structure):
            more = chance.randint(4, 40) if intron in known else chance.randint(0, 1)
            reads[*intron, structure.strand] = reads.get((*intron, structure.strand), 0) + more
    for (start, end, strand), count in sorted(reads.items()):
        motif = STAR_MOTIFS.get(sequence[start : start + 2] + sequence[end - 2 : end], 0)
        if count:
            row = CONTIG, start + 1, end, ".+-".index(strand), motif, int((start, end) in known), count, 0, 40
            yield "\t".join(map(str, row))


def main():
    folder, chance = Path(os.environ["RNAFATE_DATA"]) / "introns/human/grch38_chr19", random.Random(0)
    with open_genome(folder / "GRCh38.chr19.fa.gz") as genome:
        sequence = genome.fetch("chr19", START, END)
    write(
        "genome.fa.gz", [f">{CONTIG} GRCh38 chr19:{START + 1}-{END}", *textwrap.wrap(sequence.decode(), 60)]
    )
    write("annotation.gff3.gz", whole_genes(folder / "Ensembl91.chr19.gff3.gz"))
    write(
        "transcripts.fa",
        (
            f">{rna.id}"
            + (f" CDS={rna.cds[0] + 1}-{rna.cds[1]}" if rna.cds else "")
            + f"\n{rna.sequence.decode()}"
            for rna in read_transcripts(HERE / "annotation.gff3.gz", genome=HERE / "genome.fa.gz")
        ),
    )
    structures = read_structures(HERE / "annotation.gff3.gz")
    known = {intron for structure in structures for intron in introns(structure)}
    spliced = [structure for structure in structures if len(structure.exons) > 1]
    structures += filter(
        None, (misplace(one, sequence, known, chance) for one in chance.sample(spliced, MISPLACED))
    )
    write("assembly.gtf", assembly_rows(structures))
    write("junctions.SJ.out.tab", star_rows(structures, sequence, known, chance))


if __name__ == "__main__":
    main()
