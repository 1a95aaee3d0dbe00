"""Names and numbers as they read in a sentence."""

from collections.abc import Iterable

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


def counted(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


def percent(part: float, whole: float = 1) -> str:
    """Never 0% for some, nor 100% for less than all."""
    share = part / whole if whole else 0
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def listed(items: Iterable[str], most: int = 4) -> str:
    names = list(items)
    names = names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most:,} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counts_listed(counts: Iterable[tuple[str, int]], most: int = 4) -> str:
    return listed((f"{name.replace('_', ' ')} ({count:,})" for name, count in counts), most)


def as_rna(word: str) -> str:
    return str(word).replace("T", "U")
