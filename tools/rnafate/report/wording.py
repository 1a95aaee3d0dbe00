"""Names as they read in a sentence."""

from collections.abc import Iterable

from rnafate.wording import listed

NAMES = {
    "nuclear": "nucleus",
    "er_membrane": "ER membrane",
    "mito_matrix": "mitochondrial matrix",
    "outer_mito_membrane": "outer mitochondrial membrane",
    "lamina": "nuclear lamina",
    "nuclear_pore": "nuclear pore",
    "real": "real intron",
}
SEGMENT_NAMES = {
    "rna": "whole RNA",
    "utr5": "5' UTR",
    "cds": "CDS",
    "utr3": "3' UTR",
    "first400": "first 400 nt",
}


def place(label: str) -> str:
    """A user's own label stays as it was written."""
    return NAMES.get(label, str(label))


def counts_listed(counts: Iterable[tuple[str, int]], most: int = 4) -> str:
    return listed(
        (f"{name.replace('_rna', ' RNA').replace('_', ' ')} ({count:,})" for name, count in counts), most
    )


def as_rna(word: str) -> str:
    return str(word).replace("T", "U")
