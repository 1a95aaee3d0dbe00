"""Write the generated files of galaxy/tools/test-data. The others are links to test-data/."""

import random
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[3] / "galaxy/tools/test-data"
MOTIF = "TGCATGCA"  # holds the site of RBFOX1
TRAINING, HELD_OUT = range(1, 81), range(81, 101)


def write_table(name, rows):
    (FOLDER / name).write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))


def record(number):
    """Random sequence, with the motif three times in an odd-numbered RNA. Those are the nuclear ones."""
    chance = random.Random(number)
    pieces = ["".join(chance.choices("ACGT", k=size)) for size in ((44,) * 4 if number % 2 else (200,))]
    return f">rna_{number}\n{MOTIF.join(pieces)}\n"


for name, numbers in (("training.fa", TRAINING), ("held_out.fa", HELD_OUT)):
    (FOLDER / name).write_text("".join(map(record, numbers)))
write_table("labels.tsv", [("id", "nuclear"), *((f"rna_{n}", n % 2) for n in (*TRAINING, *HELD_OUT))])

one_wrong_pair = {81: 0.4, 82: 0.6}
predictions = [(f"rna_{n}", "ok", one_wrong_pair.get(n, 0.9 if n % 2 else 0.1)) for n in HELD_OUT]
write_table("predictions.tsv", [("id", "status", "p_nuclear"), *predictions])

kmers = sorted({MOTIF[start : start + 5] for start in range(4)})
write_table("features.tsv", [("label", "feature"), *(("nuclear", f"rna:{kmer}") for kmer in kmers)])

introns = [
    ("chr19_slice", 15525, 15702, "annotated", 0, "-"),
    ("chr19_slice", 15528, 15705, "shifted", 0, "-"),
]
write_table("introns.bed", introns)
header = ("chrom", "start", "end", "strand", "score", "known", "call")
write_table("scores.tsv", [header, ("chr19_slice", 14985, 15351, "-", 0.1, 0, "artifact")])
moved = ("chr19_slice", 149989, 150171, "-", 0.1, 0, "artifact", "correct", "chr19_slice:149990-150180:-")
write_table("corrections.tsv", [(*header, "action", "alternative"), moved])

chance = random.Random(0)
means = {f"rna_{n}": (3 * 4, 3 * 4, 1, 1) if n % 2 else (3, 3, 4, 4) for n in TRAINING}
counts = [(name, *(round(one * chance.gauss(100, 6)) for one in some)) for name, some in means.items()]
write_table("counts.tsv", [("id", "nuc_1", "nuc_2", "cyto_1", "cyto_2"), *counts])

changes = [("enriched", 2, 0.001), ("slightly_enriched", 0.5, 0.01), ("depleted", -2, 0.001)]
write_table("deseq2.tsv", [("gene", "log2FoldChange", "padj"), *changes])
