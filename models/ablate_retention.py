"""Does retaining an intron move RNAs toward the nucleus? On chr19, with the bundled model or MODEL."""

import sys

import pandas as pd
from localization_data import DATA, ROOT

import rnafate
from rnafate.formats.annotation.read import read_structures

CHR19 = ROOT / "introns/human/grch38_chr19"
ANNOTATION, GENOME = CHR19 / "Ensembl91.chr19.gff3.gz", CHR19 / "GRCh38.chr19.fa.gz"
SHOWN = ["change", "rnas", "genes", "before", "after", "called_before", "called_after", "p"]

by_length = sorted(read_structures(ANNOTATION), key=lambda one: (bool(one.coding), sum(one.exon_lengths)))
one_per_gene = list({one.gene_id: one.id for one in by_length}.values())
cases = {
    "rMATS events of APEX-seq": {"source": DATA / "quantitative/apex_nes-nls_RI.MATS.JCEC.txt.gz"},
    "every intron of each gene's longest mRNA, or else RNA": {"ids": one_per_gene},
}
for name, options in cases.items():
    found = rnafate.ablate(
        ANNOTATION, "introns", genome=GENOME, model=next(iter(sys.argv[1:]), None), **options
    )
    made = found.changes[found.changes["status"] == "ok"]
    print(f"\n{name}: {len(made.drop_duplicates(['start', 'end'])):,} introns")
    with pd.option_context("display.float_format", "{:.3g}".format):
        print(found.tests.query("label == 'nuclear' and group == 'all'")[SHOWN].to_string(index=False))
        print(made.groupby("segment")[["delta_nuclear", "stop_delta_nuclear"]].mean())
