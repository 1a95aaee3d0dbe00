"""Join ids that two files spell a little differently."""

import re
from collections import Counter
from collections.abc import Iterable

# Ensembl's and RefSeq's GFF3 put the kind of feature in front of the accession.
_KIND = re.compile(r"^(?:transcript:|gene:|rna-|gene-)")
# Only in these is a dotted number known to be a version. In STRG.1.2 or AC016026.2 it names another RNA.
_ACCESSION = re.compile(r"(ENS[A-Z]*[GT]R?\d+|[NX][MR]_\d+)(?:\.\d+(?:_\d+)?)?")
_SUFFIX = re.compile(r"\.\d+$")


def _bare(name: str) -> str:
    name = _KIND.sub("", name.partition("|")[0] if not name.startswith(("gi|", "lcl|", "ref|")) else name)
    accession = _ACCESSION.fullmatch(name)
    return accession[1] if accession else name


def _unique(keys: Iterable[str]) -> dict[str, int]:
    """The position of each key; -1 for one that is repeated."""
    positions: dict[str, int] = {}
    for position, key in enumerate(keys):
        positions[key] = -1 if key in positions else position
    return positions


class IdIndex:
    """Finds an id among `ids`: as written, else apart from a version, where that leaves one candidate."""

    def __init__(self, ids: Iterable[str]) -> None:
        ids = list(ids)
        bare = [_bare(name) for name in ids]
        self._exact, self._bare = _unique(ids), _unique(bare)
        self._stems = _unique(_SUFFIX.sub("", name) for name in bare)

    def find(self, name: str) -> int:
        """The position of `name`, or -1 if it is absent or ambiguous."""
        if name in self._exact:
            return self._exact[name]
        bare = _bare(name)
        if bare in self._bare:
            return self._bare[bare]
        stem = _SUFFIX.sub("", bare)
        return self._stems.get(bare, -1) if stem == bare else self._bare.get(stem, -1)

    def find_all(self, names: Iterable[str]) -> list[int]:
        """As `find`, but names that differ only in a suffix that may not be a version are not merged."""
        names = list(names)
        found = [self.find(name) for name in names]
        spellings = Counter(position for position, _ in set(zip(found, map(_bare, names), strict=True)))
        return [
            position if spellings[position] == 1 or _bare(name) in self._bare else -1
            for name, position in zip(names, found, strict=True)
        ]


def first_repeat(ids: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(ids).items() if count > 1), None)
