"""Read gene sets in GMT format: a name, a description and the genes, separated by tabs."""

import io

from rnafate.errors import InputError
from rnafate.formats.streams import FilePath, open_source

_EXPECTED = "expected a gene set in GMT format: its name, a description and its genes, separated by tabs"


def read_gene_sets(path: FilePath) -> dict[str, set[str]]:
    """The genes of each set, in upper case. Lines that share a name are one set."""
    sets: dict[str, set[str]] = {}
    with open_source(path) as source:
        if b"\0" in source.head:
            raise InputError(f"is a binary file, a workbook or UTF-16; {_EXPECTED}", source.name)
        text = io.TextIOWrapper(source.stream, "utf-8", errors="replace")
        for number, line in enumerate(text, 1):
            cells = [cell.strip().strip('"') for cell in line.split("\t")]
            if not any(cells) or cells[0].startswith("#"):
                continue
            if len(cells) < 2:
                raise InputError(_EXPECTED, source.name, number)
            # Enrichr writes a weight after each gene: TIA1,1.0
            sets.setdefault(cells[0], set()).update(gene.split(",")[0].upper() for gene in cells[2:] if gene)
    if not any(sets.values()):
        raise InputError(f"has no genes; {_EXPECTED}", source.name)
    return sets
