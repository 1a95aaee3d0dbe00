"""The annotated genomes that the intron model learns from, or is tested on."""

import os
from pathlib import Path

DATA = Path(os.environ.get("RNAFATE_DATA", ""), "introns")


def _species(folder, annotation):
    return DATA / "species" / folder / "genome.fa.gz", DATA / "species" / folder / f"{annotation}.bed12.gz"


def _human(folder, genome, annotation):
    return DATA / "human" / folder / f"{genome}.fa.gz", DATA / "human" / folder / f"{annotation}.exons.gtf.gz"


HUMAN = {
    "chr19": _human("grch38_chr19", "GRCh38.chr19", "gencode.v30.chr19"),
    "chr20": _human("grch37_chr20_chrX", "GRCh37.chr20", "gencode_lift37.chr20"),
    "chrX": _human("grch37_chr20_chrX", "GRCh37.chrX_first70Mb", "gencode_lift37.chrX_first70Mb"),
}
OTHERS = {
    "Arabidopsis": _species("arabidopsis_chr5", "araport11_representative"),
    "Drosophila": _species("fly_dm3_chr2R", "flybase"),
    "Zymoseptoria": _species("zymoseptoria_tritici", "jgi"),
}
NEVER_LEARNED = {
    "Ustilago": _species("ustilago_maydis", "mips_cds"),
    "rice": _species("rice_chr2_1Mb", "msu7_cds"),
}
GENOMES = HUMAN | OTHERS | NEVER_LEARNED

# Each fold leaves out a human chromosome and a whole species.
FOLDS = tuple(zip(HUMAN, OTHERS, strict=True))
