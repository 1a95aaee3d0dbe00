"""Join ids that two files spell a little differently."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from rnafate.errors import InputError

Record = TypeVar("Record")

# Ensembl's and RefSeq's GFF3 put the kind of feature in front of the accession.
# So do WormBase's, and UCSC's Table Browser puts the assembly and the track there.
_KIND = re.compile(
    r"^(?:(?:[Tt]ranscript|[Gg]ene|mRNA):|rna-|gene-|[a-z]{2,3}(?:[A-Z][a-z]{2})?\d+_[a-zA-Z]\w*?_(?=ENS|[NX][MR]_))"
)
# bedtools getfasta adds the place and the strand, and FLAIR the gene.
_ADDED = re.compile(r"(?:::\S+:\d+-\d+)?\([-+.]?\)$|::\S+:\d+-\d+$|(?<=\d)_ENS[A-Z]*G\d+(?:\.\d+)?$")
# Among the fields of BioMart's and NCBI's headers, in any order.
_FIELD = re.compile(
    r"(?:^|\||_[a-z]*rna_)(ENS[A-Z]*T\d+(?:\.\d+)?|FBtr\d+|[NX][MR]_\d+(?:\.\d+)?)(?:\||$|_\d+$)"
)
# Only in these is a dotted number known to be a version. In STRG.1.2 or AC016026.2 it names another RNA.
_ACCESSION = re.compile(r"(ENS[A-Z]*[GT]R?\d+|[NX][MR]_\d+)(?:\.\d+(?:_\d+)?)?")
_SUFFIX = re.compile(r"\.\d+$")


def _bare(name: str) -> str:
    if accession := _ACCESSION.fullmatch(name):  # the usual case, which needs none of the slower patterns
        return accession[1]
    if "|" in name:
        if field := _FIELD.search(name):
            name = field[1]
        elif not name.startswith(("gi|", "lcl|", "ref|")):
            name = name.partition("|")[0]
    name = _KIND.sub("", _ADDED.sub("", name) if ":" in name or "(" in name or "_ENS" in name else name)
    accession = _ACCESSION.fullmatch(name)
    return accession[1] if accession else name


def is_accession(name: str) -> bool:
    """Whether the id is a database's, which means one RNA everywhere. STRG.1.1 is another in each sample."""
    return _ACCESSION.fullmatch(_bare(name)) is not None


def _unique(keys: Iterable[str]) -> dict[str, int]:
    """The position of each key; -1 for one that is repeated."""
    positions: dict[str, int] = {}
    for position, key in enumerate(keys):
        positions[key] = -1 if key in positions else position
    return positions


class IdIndex:
    """Finds an id among `ids`: as written, else apart from a version, where that leaves one candidate.

    `other_ids` are further names of each, which are tried last.
    """

    def __init__(self, ids: Iterable[str], other_ids: Iterable[Iterable[str]] = ()) -> None:
        ids = list(ids)
        others = [(name, at) for at, names in enumerate(other_ids) for name in dict.fromkeys(names)]
        self._others = IdIndex(name for name, _ in others) if others else None
        self._owners = [*(at for _, at in others), -1]
        bare = [_bare(name) for name in ids]
        self._exact, self._bare = _unique(ids), _unique(bare)
        self._stems = _unique(_SUFFIX.sub("", name) for name in bare)

    def find(self, name: str) -> int:
        """The position of `name`, or -1 if it is absent or ambiguous."""
        position = self._find(name)
        return self._owners[self._others.find(name)] if position < 0 and self._others else position

    def _find(self, name: str) -> int:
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


class Selection(Generic[Record]):
    """The records that a user names, each by its own id or by its gene's id or symbol.

    An id as written wins over one that differs in its version, and both win over a gene.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(dict.fromkeys(names))
        self._index, self._symbols = (
            IdIndex(self._names),
            {name.upper(): at for at, name in enumerate(self._names)},
        )
        self._found: dict[int, dict[int, list[tuple[int, Record]]]] = {}  # by name, then by how it matched
        self._seen, self._example = 0, "none"

    def __bool__(self) -> bool:
        return bool(self._names)

    def offer(self, name: str, genes: Iterable[str | None], record: Callable[[], Record]) -> None:
        """`record` is called only if the user may mean it."""
        self._seen, self._example = self._seen + 1, name
        own = self._index.find(name)
        matches = {(own, int(self._names[own] != name))}
        matches |= {(self._symbols.get(gene.upper(), self._index.find(gene)), 2) for gene in genes if gene}
        for at, rank in matches:
            if at >= 0:
                self._found.setdefault(at, {}).setdefault(rank, []).append((self._seen, record()))

    def records(self) -> list[Record]:
        """Each once, in the order in which they were offered."""
        if lacking := [name for at, name in enumerate(self._names) if at not in self._found]:
            raise InputError(
                f"no record or gene is named {lacking[0]!r}; the input has ids such as {self._example}"
            )
        chosen = dict(pair for ranks in self._found.values() for pair in ranks[min(ranks)])
        return [chosen[number] for number in sorted(chosen)]
