"""Read the transcripts of GTF and GFF3, whatever the order of their rows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rnafate.errors import InputError
from rnafate.formats.biotypes import is_noncoding
from rnafate.formats.exons import Annotation, merge_exons
from rnafate.formats.gff_rows import Kind, attribute, parents, row_kinds, runs
from rnafate.formats.rows import Integers, Rows, read_rows
from rnafate.formats.source import Source
from rnafate.formats.transcript import Span


class _Facts(NamedTuple):
    """What the attributes of a transcript or a gene say."""

    parent: str | None = None
    gene_id: str | None = None
    gene_name: str | None = None
    coding: bool | None = None


class _Pieces(NamedTuple):
    """Rows that are part of a transcript."""

    owner: Integers
    start: Integers
    end: Integers
    kind: NDArray[np.int8]
    phase: NDArray[np.int8]


def _facts(attributes: str, feature: str, gff3: bool, details: bool) -> _Facts:
    parent = next(iter(parents(attributes)), None) if gff3 else None
    gene_id = attribute(attributes, "gene_?(?:id|ID)", gff3)
    if not details:
        return _Facts(parent, gene_id)
    name = attribute(attributes, "(?:gene_name|gene_symbol|gene|ref_gene_name)", gff3)
    if feature.endswith("gene"):
        name = name or attribute(attributes, "Name", gff3)
    biotype = attribute(attributes, "(?:transcript_(?:bio)?type|biotype)", gff3) or ""
    # Aligners and converters call any transcript "mRNA", and a coding gene has noncoding isoforms too.
    if biotype == "protein_coding":
        return _Facts(parent, gene_id, name, True)
    broader = (attribute(attributes, key, gff3) or "" for key in ("gene_(?:bio)?type", "gbkey"))
    noncoding = is_noncoding(biotype) or is_noncoding(feature) or any(map(is_noncoding, broader))
    return _Facts(parent, gene_id, name, False if noncoding else None)


class _Transcripts:
    """Numbers the transcripts as their rows go by."""

    def __init__(self, gff3: bool, details: bool) -> None:
        self.gff3, self.details = gff3, details
        self.numbers: dict[tuple[str, str, str], int] = {}  # by id, contig and strand
        self.facts: dict[tuple[str, str], _Facts] = {}  # by id and contig

    def _owners(self, attributes: str, kind: int, feature: str, contig: str) -> list[str]:
        if self.gff3 and kind < Kind.TRANSCRIPT and (names := parents(attributes)):
            return names
        name = attribute(attributes, "ID" if self.gff3 else "transcript_id", self.gff3)
        if name is None:
            return []
        if kind >= Kind.TRANSCRIPT or (name, contig) not in self.facts:
            self.facts[name, contig] = _facts(attributes, feature, self.gff3, self.details)
        return [name] if kind <= Kind.TRANSCRIPT else []

    def pieces(self, rows: Rows, kinds: NDArray[np.int8]) -> _Pieces:
        start, end = rows.integers(3, "start") - 1, rows.integers(4, "end")
        rows.require(
            ((start >= 0) & (start < end)) | (kinds > Kind.TRANSCRIPT),
            "the start (column 4) should be 1 or more and no greater than the end (column 5)",
        )
        contigs, features, strands = rows.labels(0), rows.labels(2), rows.strands(6).tolist()
        firsts, links = [], []
        for run, (row, attributes) in enumerate(runs(rows, kinds, self.gff3)):
            kind, contig = kinds.item(row), contigs[row]
            names = self._owners(attributes, kind, features[row], contig)
            if not names and kind == Kind.EXON:
                key = "Parent=..." if self.gff3 else 'transcript_id "..."'
                cause = f"an exon names no transcript; column 9 should hold {key}"
                raise InputError(cause, rows.source, int(rows.lines[row]))
            firsts.append(row)
            for name in names:
                links += run, self.numbers.setdefault((name, contig, strands[row]), len(self.numbers))
        linked, owner = np.array(links, np.int64).reshape(-1, 2).T
        sizes = np.diff([*firsts, len(rows)])[linked]
        at = np.repeat(np.array(firsts)[linked] - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
        phase = rows.window(rows.span(7)[0], 1)[:, 0].view(np.int8) - np.int8(ord("0"))
        phase[(phase < 0) | (phase > 2)] = 0
        return _Pieces(np.repeat(owner, sizes), start[at], end[at], kinds[at], phase[at])


def _exons(pieces: _Pieces, used: NDArray[np.bool_], count: int) -> tuple[Integers, Integers, Integers]:
    """The `used` pieces, and as in gffread whatever of a CDS lies beyond the outermost of them."""
    exons = pieces.owner[used], pieces.start[used], pieces.end[used]
    low, high = np.full(count, np.iinfo(np.int64).max), np.zeros(count, np.int64)
    np.minimum.at(low, exons[0], exons[1])
    np.maximum.at(high, exons[0], exons[2])
    coding = np.isin(pieces.kind, (Kind.CDS, Kind.CODON))
    owner, start, end = pieces.owner[coding], pieces.start[coding], pieces.end[coding]
    before, after = start < low[owner], end > high[owner]
    return (
        np.concatenate([exons[0], owner[before], owner[after]]),
        np.concatenate([exons[1], start[before], np.maximum(start[after], high[owner[after]])]),
        np.concatenate([exons[2], np.minimum(end[before], low[owner[before]]), end[after]]),
    )


def _coding_spans(pieces: _Pieces, minus: NDArray[np.bool_]) -> list[Span | None]:
    """From the first whole codon to the end of the stop codon, which GTF gives apart from the CDS."""
    owner, start, end, kind, phase = (
        column[np.isin(pieces.kind, (Kind.CDS, Kind.CODON))] for column in pieces
    )
    reverse, opens = minus[owner], (kind == Kind.CDS) & (end - start > phase)
    low, high = np.full(len(minus), np.iinfo(np.int64).max), np.zeros(len(minus), np.int64)
    np.minimum.at(low, owner[opens | reverse], (start + phase * ~reverse)[opens | reverse])
    np.maximum.at(high, owner[opens | ~reverse], (end - phase * reverse)[opens | ~reverse])
    return [span if span[0] < span[1] else None for span in zip(low.tolist(), high.tolist(), strict=True)]


def read_gff(source: Source, gff3: bool, details: bool, skip: int) -> Annotation:
    """Without `details`, the CDS, the biotype and the gene's name are not looked for."""
    transcripts, parts = _Transcripts(gff3, details), []
    for rows in read_rows(source, "GFF3" if gff3 else "GTF", 9, skip=skip):
        kinds = row_kinds(rows)
        # In GFF3 a feature of any kind may turn out to be the parent of exons.
        wanted = kinds <= (Kind.OTHER if gff3 else Kind.TRANSCRIPT)
        if wanted.any():
            parts.append(transcripts.pieces(rows[wanted], kinds[wanted]))
    if not transcripts.numbers:
        raise InputError("has no transcripts: no row is an exon, a CDS or a transcript", source.name)
    pieces, keys = _Pieces(*map(np.concatenate, zip(*parts, strict=True))), list(transcripts.numbers)
    parts.clear()
    strands = np.array([strand for _, _, strand in keys], "U1")

    # A transcript is its exons; failing those, its CDS and UTRs; failing those, its own row.
    rank = np.array([0, 1, 1, 1, 2], np.int8)[pieces.kind]
    best = np.full(len(keys), 2, np.int8)
    np.minimum.at(best, pieces.owner, rank)
    kept = best < 2
    if not kept.all():  # a transcript's own row may lack the strand of its exons
        with_parts = {key[:2] for key, has in zip(keys, kept.tolist(), strict=True) if has}
        kept |= [key[:2] not in with_parts for key in keys]
    owner, start, end = _exons(pieces, (rank == best[pieces.owner]) & kept[pieces.owner], len(keys))
    exons = merge_exons((np.cumsum(kept) - 1)[owner], start, end)

    numbers = np.flatnonzero(kept).tolist()
    keys, nothing = [keys[number] for number in numbers], _Facts()
    own = [transcripts.facts.get(key[:2], nothing) for key in keys]
    genes = [
        transcripts.facts.get((facts.parent or "", key[1]), nothing)
        for facts, key in zip(own, keys, strict=True)
    ]
    pairs = list(zip(own, genes, strict=True)) if details else []
    spans = _coding_spans(pieces, strands == "-") if details else []
    cds = [spans[number] for number in numbers] if details else []
    return Annotation(
        [key[0] for key in keys],
        np.array([key[1] for key in keys], object),
        strands[kept],
        [facts.gene_id or gene.gene_id or facts.parent for facts, gene in zip(own, genes, strict=True)],
        *exons,
        cds=cds,
        coding=[
            True if span else False if facts.coding is None and gene.coding is False else facts.coding
            for span, (facts, gene) in zip(cds, pairs, strict=True)
        ],
        gene_names=[facts.gene_name or gene.gene_name for facts, gene in pairs],
    )
