"""Read gene sets in GMT format: a name, a description and the genes, separated by tabs."""

from rnafate.errors import InputError
from rnafate.formats.streams import FilePath, as_text, open_source

_EXPECTED = "expected a gene set in GMT format: its name, a description and its genes, separated by tabs"


def read_gene_sets(path: FilePath) -> dict[str, set[str]]:
    """The genes of each set, in upper case. Lines that share a name are one set."""
    sets: dict[str, set[str]] = {}
    with open_source(path) as source:
        source.head_text()
        for number, line in enumerate(as_text(source.stream.read(), source.name).splitlines(), 1):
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
