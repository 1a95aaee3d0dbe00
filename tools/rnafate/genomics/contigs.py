"""Match the names that UCSC, Ensembl and RefSeq give one contig."""

import re
from collections.abc import Iterable

from rnafate.errors import InputError

# RefSeq accession, less its version, to Ensembl name.
ALIASES = {
    "M": "MT",
    # Human
    **{f"NC_{number:06}": str(number) for number in range(1, 23)},
    **{"NC_000023": "X", "NC_000024": "Y", "NC_012920": "MT"},
    # Mouse
    **{f"NC_{66 + number:06}": str(number) for number in range(1, 20)},
    **{"NC_000086": "X", "NC_000087": "Y", "NC_005089": "MT"},
    # Fruit fly
    **{"NT_033779": "2L", "NT_033778": "2R", "NT_037436": "3L", "NT_033777": "3R"},
    **{"NC_004353": "4", "NC_004354": "X", "NC_024512": "Y", "NC_024511": "MT", "MITOCHONDRION_GENOME": "MT"},
}
# UCSC writes the scaffold KI270706.1 as chr1_KI270706v1_random.
_UCSC_SCAFFOLD = re.compile(r"[^_]+_([A-Z]{2}\d{6})V(\d+)(?:_RANDOM|_ALT|_FIX)?")


def contig_key(name: str) -> str:
    """The same for all names of a contig: `chr1`, `1` and `NC_000001.11` give `1`."""
    key = name.upper().removeprefix("CHR")
    if scaffold := _UCSC_SCAFFOLD.fullmatch(key):
        return f"{scaffold[1]}.{scaffold[2]}"
    return ALIASES.get(key.partition(".")[0] if key.startswith(("NC_", "NT_")) else key, key)


class ContigNames:
    """One file's contig names, to look up another file's in."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = dict.fromkeys(names)
        self._by_key = {contig_key(name): name for name in reversed(self._names)}

    def resolve(self, contig: str) -> str | None:
        return contig if contig in self._names else self._by_key.get(contig_key(contig))


def require_shared_contig(
    names: Iterable[str], source: object, others: Iterable[str], other_source: object
) -> None:
    """Raise unless `names` is empty or one of them is among `others`, under any alias."""
    names, others = list(dict.fromkeys(names)), list(dict.fromkeys(others))
    if names and not any(map(ContigNames(others).resolve, names)):
        raise InputError(
            f"no contig in common with {other_source}: this file has {', '.join(names[:3])} and that one "
            f"has {', '.join(others[:3]) or 'none'}; give files of the same assembly",
            source,
        )
