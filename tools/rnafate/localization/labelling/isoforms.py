"""Give the rows of all tables one set of ids: as the tables spell them, or one transcript for each gene."""

import logging
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from rnafate.errors import InputError
from rnafate.formats.annotation.canonical import read_ranked
from rnafate.formats.expression.experiments import read_abundances
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.ids import IdIndex
from rnafate.formats.tables.read import TableInput
from rnafate.genomics.transcript import Structure
from rnafate.wording import counted

log = logging.getLogger(__name__)

MIN_SHARED = 0.05  # the annotation may be of one chromosome, or of few of the genes that were counted

Named = tuple[str, pd.DataFrame]  # a table's name, and rows that have an id, a gene_id and a symbol


def with_shared_ids(tables: Sequence[Named]) -> list[pd.DataFrame]:
    """Ids as first spelled. A symbol becomes the id that another table gives it, if that is one id."""
    seen: dict[str, None] = {}
    spelled = []
    for _, rows in tables:
        ids, earlier = rows["id"].tolist(), list(seen)
        found = IdIndex(earlier).find_all(ids) if earlier else [-1] * len(ids)
        ids = [name if at < 0 else earlier[at] for name, at in zip(ids, found, strict=True)]
        seen |= dict.fromkeys(ids)
        spelled.append(rows.assign(id=ids))
    pairs = pd.concat(rows[["symbol", "id"]] for rows in spelled).dropna().drop_duplicates()
    pairs = pairs[pairs["symbol"] != pairs["id"]].drop_duplicates("symbol", keep=False)
    by_symbol = dict(zip(pairs["symbol"], pairs["id"], strict=True))
    joined = [rows.assign(id=[by_symbol.get(name, name) for name in rows["id"].tolist()]) for rows in spelled]
    tally = pd.concat(rows["id"].drop_duplicates() for rows in joined).value_counts()
    for (source, _), rows in zip(tables, joined, strict=True):
        if len(tables) > 1 and rows["id"].map(tally).max() == 1:
            log.warning(
                "%s shares no id with the other tables; if it uses another kind of id, give --annotation",
                source,
            )
    return joined


def _gene(transcript: Structure) -> str:
    return transcript.gene_id or transcript.gene_name or transcript.id


def _lengths(transcript: Structure) -> tuple[int, int]:
    """Of the CDS, and of the whole."""
    low, high = transcript.cds or (0, 0)
    coding = sum(max(0, min(end, high) - max(start, low)) for start, end in transcript.exons)
    return coding, sum(transcript.exon_lengths)


class _Genes:
    """Finds the gene of a transcript id, a gene id or a symbol."""

    def __init__(self, transcripts: list[Structure]) -> None:
        self.transcripts: dict[str, Structure] = {}
        self.isoforms: defaultdict[str, list[str]] = defaultdict(list)
        self._symbols: defaultdict[str, set[str]] = defaultdict(set)
        for one in transcripts:
            if self.transcripts.setdefault(one.id, one) is one:
                self.isoforms[_gene(one)].append(one.id)
                if one.gene_name:
                    self._symbols[one.gene_name].add(_gene(one))
        self.ids, self._genes = list(self.transcripts), list(self.isoforms)
        other_ids = (one.other_ids for one in self.transcripts.values())
        self.index, self._gene_index = IdIndex(self.ids, other_ids), IdIndex(self._genes)

    def find(self, name: str) -> tuple[str | None, str | None]:
        """The gene, and the transcript if that is what is named."""
        if name in self.transcripts:
            return _gene(self.transcripts[name]), name
        if name not in self.isoforms and len(genes := self._symbols.get(name, set())) == 1:
            return next(iter(genes)), None
        if name not in self.isoforms and (at := self.index.find(name)) >= 0:
            return self.find(self.ids[at])
        at = self._gene_index.find(name)
        # STRG.7.3 is an isoform that this annotation lacks, not a version of the gene STRG.7.
        found = name in self.isoforms or (at >= 0 and name.count(".") < 2)
        return self._genes[at] if found else None, None


def _abundances(genes: _Genes, tables: Sequence[TableInput]) -> dict[str, float]:
    """Summed over the tables, which ranks isoforms as their mean does."""
    totals = np.zeros(len(genes.ids))
    for table in tables:
        values = read_abundances(table)
        found = np.array(genes.index.find_all(values.index))
        _require_shared(values.attrs["source"], int((found >= 0).sum()), list(values.index), genes.ids)
        np.add.at(totals, found[found >= 0], values.fillna(0).to_numpy()[found >= 0])
    return dict(zip(genes.ids, totals.tolist(), strict=True))


def _require_shared(source: str, matched: int, ids: list[str], annotated: list[str]) -> None:
    counts = f"{matched:,} of this table's {counted(len(ids), 'id')}"
    if matched == 0 or matched < MIN_SHARED * min(len(ids), len(annotated)):
        raise InputError(
            f"the annotation has only {counts} ({next(iter(ids), 'none')} here, "
            f"{next(iter(annotated), 'none')} there); give the annotation that the reads were counted with",
            source,
        )
    log.log(
        logging.INFO if matched == len(ids) else logging.WARNING, "%s: the annotation has %s", source, counts
    )


def with_one_transcript(
    tables: Sequence[Named], annotation: FilePath, abundances: Sequence[TableInput], threads: int | None
) -> list[pd.DataFrame]:
    """Each gene's rows under the id of its main transcript. Rows about its other transcripts go."""
    structures, tags = read_ranked(annotation, threads)
    genes = _Genes(structures)
    amounts = _abundances(genes, abundances)
    places: dict[str, tuple[str | None, str | None]] = {}
    for source, rows in tables:
        ids = rows["id"].unique().tolist()
        places |= {name: genes.find(name) for name in ids if name not in places}
        _require_shared(source, sum(places[name][0] is not None for name in ids), ids, list(genes.isoforms))
    measured = {transcript for _, transcript in places.values()}

    def standing(name: str) -> tuple[object, ...]:
        return name in measured, amounts[name], tags.get(name, 0), _lengths(genes.transcripts[name])

    main = {gene: max(genes.isoforms[gene], key=standing) for gene, _ in set(places.values()) if gene}
    log.info(
        "chose one transcript per gene for %s: %s by abundance, %s by tags such as Ensembl_canonical, and "
        "the rest by length",
        counted(len(main), "gene"),
        f"{sum(amounts[name] > 0 for name in main.values()):,}",
        f"{sum(amounts[name] == 0 and tags.get(name, 0) > 0 for name in main.values()):,}",
    )
    kept = {name: gene for name, (gene, own) in places.items() if gene and own in (None, main[gene])}
    located = (rows.assign(gene_id=rows["id"].map(kept)).dropna(subset="gene_id") for _, rows in tables)
    return [rows.assign(id=rows["gene_id"].map(main)) for rows in located]
