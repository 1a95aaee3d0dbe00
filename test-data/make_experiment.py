"""Generate the tutorial's experiment: transcripts, their annotation, read counts, and DESeq2's results.

Nothing in it is measured. Each gene is sent to one compartment or to none, and its main isoform is given
copies of that compartment's motif, so that there is a known answer to find.

    python test-data/make_experiment.py FOLDER
"""

import math
import random
import sys
from pathlib import Path

GENES = 900
MOTIFS = {"nucleus": "AGCCCT", "er_membrane": "TGTAAATA", "cytosol": ""}
WITH_MOTIF = 0.9  # the other residents get there by some means that the sequence does not show
RATIOS = {"nucleus": 1.8, "er_membrane": -1.8, "cytosol": 0, None: 0}  # log2 of nucleus over cytoplasm
SHIFT, NOISE = 1.5, 0.35  # of the log2 fold change


def sequence(chance, motif):
    bases = chance.choices("ACGT", k=chance.randint(500, 900))
    copies = chance.randint(3, 6) if motif and chance.random() < WITH_MOTIF else 0
    for start in chance.sample(range(0, len(bases) - 20, 20), copies):
        bases[start : start + len(motif)] = motif
    return "".join(bases)


def deseq2_table(chance, homes, compartment):
    changes = [chance.gauss(SHIFT if home == compartment else 0, NOISE) for home in homes.values()]
    p_values = [math.erfc(abs(change) / NOISE / math.sqrt(2)) for change in changes]
    adjusted, least = {}, 1.0
    for rank, p in reversed(list(enumerate(sorted(p_values), 1))):  # Benjamini-Hochberg
        adjusted[p] = least = min(least, p * len(p_values) / rank)
    lines = ['"","baseMean","log2FoldChange","lfcSE","stat","pvalue","padj"']
    for gene, change, p in zip(homes, changes, p_values, strict=True):
        reads = chance.lognormvariate(5, 1.5)
        padj = f"{adjusted[p]:.4g}" if reads > 10 else "NA"  # DESeq2 does not test genes with few reads
        lines.append(f'"{gene}",{reads:.1f},{change:.4f},{NOISE},{change / NOISE:.3f},{p:.4g},{padj}')
    return lines


def count_table(chance, homes):
    """As featureCounts writes it. The nuclear libraries are three times as deep."""
    samples = [(fraction, number) for fraction in ("nucleus", "cytoplasm") for number in (1, 2, 3)]
    header = [
        "Geneid",
        "Chr",
        "Start",
        "End",
        "Strand",
        "Length",
        *(f"bam/{one}_{at}.bam" for one, at in samples),
    ]
    lines = ["# Program:featureCounts; generated, not measured", "\t".join(header)]
    for number, (gene, home) in enumerate(homes.items()):
        level, ratio = chance.lognormvariate(5, 1.2), 2 ** chance.gauss(RATIOS[home], NOISE)
        means = {"nucleus": 3 * level * ratio**0.5, "cytoplasm": level / ratio**0.5}
        counts = [round(chance.gammavariate(means[one], 1) * chance.gauss(1, 0.1)) for one, _ in samples]
        lines.append(
            "\t".join(map(str, [gene, "chr1", 1000 * number + 1, 1000 * number + 900, "+", 900, *counts]))
        )
    return lines


def main(folder):
    chance = random.Random(0)
    homes = {f"GENE{number:04}": chance.choice([*MOTIFS, None]) for number in range(1, GENES + 1)}
    fasta, gtf = [], []
    for number, (gene, home) in enumerate(homes.items()):
        whole, start = sequence(chance, MOTIFS.get(home)), 1000 * number
        for name, length, tag in (
            (f"{gene}-1", len(whole), ' tag "Ensembl_canonical";'),
            (f"{gene}-2", 250, ""),
        ):
            fasta.append(f">{name}\n{whole[:length]}")
            about = f'gene_id "{gene}"; transcript_id "{name}"; gene_type "lncRNA";{tag}'
            gtf.append(f"chr1\tgenerated\texon\t{start + 1}\t{start + length}\t.\t+\t.\t{about}")
    files = {"transcripts.fa": fasta, "annotation.gtf": gtf}
    files |= {f"{compartment}.csv": deseq2_table(chance, homes, compartment) for compartment in MOTIFS}
    files["counts.tsv"] = count_table(chance, homes)
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
