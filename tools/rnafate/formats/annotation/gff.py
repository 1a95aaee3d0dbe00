"""Read the transcripts of GTF and GFF3, whatever the order of their rows."""

import logging
from collections import defaultdict
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Integers, Mask, Span, changes
from rnafate.batches import granted_cpus, map_batches
from rnafate.errors import InputError
from rnafate.formats.annotation.gff_rows import Kind, attribute, listed, parents, row_kinds, runs
from rnafate.formats.rows import Rows, read_rows
from rnafate.formats.streams import Source
from rnafate.genomics.annotation import NO_TRANSCRIPTS, Annotation, merge_exons
from rnafate.genomics.biotypes import is_noncoding

log = logging.getLogger(__name__)

PRODUCTS = ("protein", "polypeptide")


class _Facts(NamedTuple):
    """What the attributes of a transcript or a gene say."""

    parent: str | None = None
    gene_id: str | None = None
    gene_name: str | None = None
    coding: bool | None = None
    other_ids: tuple[str, ...] = ()


class _Pieces(NamedTuple):
    """Rows that are part of a transcript."""

    owner: Integers
    start: Integers
    end: Integers
    kind: NDArray[np.int8]
    phase: NDArray[np.int8]


_shared_facts = lru_cache(64)(_Facts)  # the isoforms of a gene follow one another


def _facts(attributes: str, feature: str, gff3: bool, details: bool) -> _Facts:
    parent = next(iter(parents(attributes)), None) if gff3 else None
    gene_id = attribute(attributes, "gene_?(?:id|ID)", gff3)
    if not details:
        return _shared_facts(parent, gene_id)
    name = attribute(attributes, "(?:gene_name|gene_symbol|gene|ref_gene_name)", gff3)
    if feature.endswith("gene"):
        name = name or attribute(attributes, "Name", gff3)
    biotype = attribute(attributes, "(?:transcript_(?:bio)?type|biotype)", gff3) or ""
    stated = (attribute(attributes, key, True) for key in ("transcript_id", "Name") if gff3)
    other_ids = tuple(filter(None, stated))
    # Aligners and converters call any transcript "mRNA", and a coding gene has noncoding isoforms too.
    if biotype == "protein_coding":
        return _Facts(parent, gene_id, name, True, other_ids)
    broader = (attribute(attributes, key, gff3) or "" for key in ("gene_(?:bio)?type", "gbkey"))
    noncoding = is_noncoding(biotype) or is_noncoding(feature) or any(map(is_noncoding, broader))
    return _Facts(parent, gene_id, name, False if noncoding else None, other_ids)


class _Block(NamedTuple):
    """The rows of one block, and the runs of them that belong to the same transcripts."""

    rows: _Pieces  # `owner` is the row's run
    runs: list[list[Any]]  # of each one's first row: line, feature, kind, contig, strand, attributes, owners


def _parse(rows: Rows, gff3: bool) -> _Block:
    features, kinds = row_kinds(rows)
    if not gff3:  # in GFF3 a feature of any kind may turn out to be the parent of exons
        wanted = np.flatnonzero(kinds <= Kind.TRANSCRIPT)
        rows, features, kinds = rows[wanted], features[wanted], kinds[wanted]
    start, end = rows.integers(3, "start") - 1, rows.integers(4, "end")
    rows.require(
        ((start >= 0) & (start < end)) | (kinds > Kind.TRANSCRIPT),
        "the start (column 4) should be 1 or more and no greater than the end (column 5)",
    )
    phase = rows.window(rows.span(7)[0], 1)[:, 0].view(np.int8) - np.int8(ord("0"))
    phase[(phase < 0) | (phase > 2)] = 0
    (contigs, codes), strands, whole = rows.categories(0), rows.strands(6), kinds >= Kind.TRANSCRIPT
    starts = changes(codes) | changes(strands.view(np.uint32)) | whole
    if gff3:  # a part names its parent, but a transcript names itself
        starts[1:] |= whole[:-1]
    starts, texts, owners = runs(rows, starts, gff3)
    heads = [column[starts].tolist() for column in (rows.lines, features, kinds, contigs[codes], strands)]
    return _Block(_Pieces(np.cumsum(starts) - 1, start, end, kinds, phase), [*heads, texts, owners])


class _Transcripts:
    """Numbers the transcripts as their rows go by."""

    def __init__(self, source: str, gff3: bool, details: bool) -> None:
        self.source, self.gff3, self.details = source, gff3, details
        self.numbers: dict[tuple[str, str, str], int] = {}  # by id, contig and strand
        self.facts: defaultdict[str, dict[str, _Facts]] = defaultdict(dict)  # by contig, then id
        self.products: set[tuple[str, str]] = set()  # the id and contig of each protein

    def pieces(self, block: _Block) -> _Pieces:
        """The block's rows, once for each transcript that they belong to."""
        gff3, numbers, transcript, links = self.gff3, self.numbers, int(Kind.TRANSCRIPT), list[int]()
        for run, (line, feature, kind, contig, strand, text, named) in enumerate(
            zip(*block.runs, strict=True)
        ):
            owners = listed(named) if gff3 and kind < transcript else []
            if not owners and (name := attribute(text, "ID", True) if gff3 else named):
                if kind >= transcript or name not in self.facts[contig]:
                    self.facts[contig][name] = _facts(text, feature, gff3, self.details)
                owners = [name] if kind <= transcript else []
                if kind > transcript and feature.lower() in PRODUCTS:
                    self.products.add((name, contig))
            elif not owners and kind == Kind.EXON:
                key = "Parent=..." if gff3 else 'transcript_id "..."'
                if text.startswith('"'):
                    key += ", without the quotes that R or a spreadsheet put around the column"
                raise InputError(
                    f"an exon names no transcript; column 9 should hold {key}", self.source, line
                )
            for name in owners:
                links += run, numbers.setdefault((name, contig, strand), len(numbers))
        linked, owner = np.array(links, np.int64).reshape(-1, 2).T
        first, stop = (np.searchsorted(block.rows.owner, linked + step) for step in (0, 1))
        sizes = stop - first
        at = np.repeat(stop - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
        _, start, end, kinds, phase = block.rows
        return _Pieces(np.repeat(owner, sizes), start[at], end[at], kinds[at], phase[at])


def _exons(pieces: _Pieces, used: Mask, count: int) -> tuple[Integers, Integers, Integers]:
    """The `used` pieces, and as in gffread whatever of a CDS or a UTR lies beyond the outermost of them."""
    at = np.flatnonzero(used)
    exons = pieces.owner[at], pieces.start[at], pieces.end[at]
    low, high = np.full(count, np.iinfo(np.int64).max), np.zeros(count, np.int64)
    np.minimum.at(low, exons[0], exons[1])
    np.maximum.at(high, exons[0], exons[2])
    others = np.flatnonzero((pieces.kind > Kind.EXON) & (pieces.kind < Kind.TRANSCRIPT))
    owner, start, end = pieces.owner[others], pieces.start[others], pieces.end[others]
    before, after = start < low[owner], end > high[owner]
    if not (before.any() or after.any()):
        return exons
    return (
        np.concatenate([exons[0], owner[before], owner[after]]),
        np.concatenate([exons[1], start[before], np.maximum(start[after], high[owner[after]])]),
        np.concatenate([exons[2], np.minimum(end[before], low[owner[before]]), end[after]]),
    )


def _other_views(keys: list[tuple[str, str, str]], found: _Transcripts, pieces: _Pieces) -> Mask:
    """Parents of CDS or exon rows that are no transcript of their own.

    These are a protein whose CDS rows a transcript has too, as in TAIR, and a gene that has transcripts and
    is also named as the parent of some of their parts.
    """
    if not found.gff3:
        return np.zeros(len(keys), bool)
    genes = {(found.facts[contig].get(name, _Facts()).parent, contig) for name, contig, _ in keys}
    has_own_row = np.bincount(pieces.owner[pieces.kind == Kind.TRANSCRIPT], minlength=len(keys)) > 0
    doubtful: Mask = np.array([key[:2] in genes or key[:2] in found.products for key in keys]) & ~has_own_row
    if not doubtful.any():
        return doubtful
    spans = pieces.start << 20 ^ pieces.end
    own = doubtful[pieces.owner] & ~np.isin(spans, spans[~doubtful[pieces.owner]])
    doubtful[pieces.owner[own]] = False
    return doubtful


def _coding_spans(pieces: _Pieces, minus: Mask) -> list[Span | None]:
    """From the first whole codon to the end of the stop codon, which GTF gives apart from the CDS."""
    owner, start, end, kind, phase = (
        column[np.isin(pieces.kind, (Kind.CDS, Kind.CODON))] for column in pieces
    )
    reverse, opens = minus[owner], (kind == Kind.CDS) & (end - start > phase)
    low, high = np.full(len(minus), np.iinfo(np.int64).max), np.zeros(len(minus), np.int64)
    np.minimum.at(low, owner[opens | reverse], (start + phase * ~reverse)[opens | reverse])
    np.maximum.at(high, owner[opens | ~reverse], (end - phase * reverse)[opens | ~reverse])
    return [span if span[0] < span[1] else None for span in zip(low.tolist(), high.tolist(), strict=True)]


def read_gff(source: Source, gff3: bool, details: bool, skip: int, threads: int | None) -> Annotation:
    """Without `details`, the CDS, the biotype and the gene's name are not looked for."""
    transcripts = _Transcripts(source.name, gff3, details)
    blocks = read_rows(source, "GFF3" if gff3 else "GTF", 9, skip=skip)
    # More threads would only queue for the interpreter, and hold more blocks in memory.
    parsed = map_batches(partial(_parse, gff3=gff3), blocks, min(threads or granted_cpus(), 2))
    parts = [transcripts.pieces(block) for block in parsed]
    if not transcripts.numbers:
        if not parts:
            return NO_TRANSCRIPTS
        cause = (
            "holds no transcripts, since no row is an exon, a CDS or a transcript; give a file with exon rows"
        )
        raise InputError(cause, source.name)
    keys, facts = list(transcripts.numbers), transcripts.facts
    transcripts.numbers.clear()
    pieces = _Pieces(*map(np.concatenate, zip(*parts, strict=True)))
    parts.clear()
    strands = np.array([strand for _, _, strand in keys], "U1")

    # A transcript is its exons; failing those, its CDS and UTRs; failing those, its own row.
    rank = np.array([0, 1, 1, 1, 2], np.int8)[pieces.kind]
    best = np.full(len(keys), 2, np.int8)
    np.minimum.at(best, pieces.owner, rank)
    kept = best < 2
    if not kept.any():
        log.warning("%s has no exon or CDS rows, so each transcript is taken as unspliced", source.name)
    if not kept.all():  # a transcript's own row may lack the strand of its exons
        with_parts = {key[:2] for key, has in zip(keys, kept.tolist(), strict=True) if has}
        kept |= [key[:2] not in with_parts for key in keys]
    kept &= ~_other_views(keys, transcripts, pieces)
    owner, start, end = _exons(pieces, (rank == best[pieces.owner]) & kept[pieces.owner], len(keys))
    spans = _coding_spans(pieces, strands == "-") if details else []
    del pieces  # the peak of memory comes next
    exons = merge_exons((np.cumsum(kept) - 1)[owner], start, end)

    numbers = np.flatnonzero(kept).tolist()
    keys, nothing = [keys[number] for number in numbers], _Facts()
    own = [facts[contig].get(name, nothing) for name, contig, _ in keys]
    genes = [
        facts[key[1]].get(one.parent, nothing) if one.parent else nothing
        for one, key in zip(own, keys, strict=True)
    ]
    pairs = list(zip(own, genes, strict=True)) if details else []
    cds = [spans[number] for number in numbers] if details else []
    return Annotation(
        [key[0] for key in keys],
        np.array([key[1] for key in keys], object),
        strands[kept],
        [one.gene_id or gene.gene_id or one.parent for one, gene in zip(own, genes, strict=True)],
        *exons,
        cds=cds,
        coding=[
            True if span else False if one.coding is None and gene.coding is False else one.coding
            for span, (one, gene) in zip(cds, pairs, strict=True)
        ],
        gene_names=[one.gene_name or gene.gene_name for one, gene in pairs],
        other_ids=[one.other_ids for one, _ in pairs],
    )
