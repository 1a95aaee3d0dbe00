"""Sum the contributions of an RNA's features into a few causes, in a biologist's words."""

import re
from collections.abc import Sequence

import numpy as np

from rnafate.arrays import Floats, Mask, Texts
from rnafate.formats.tables.features import FeatureBatch
from rnafate.formats.tables.tsv import Columns
from rnafate.interpret.explain.contributions import Explained
from rnafate.interpret.explain.learners import Opened

# Each cause, with its features and its name. A feature belongs to the first that fits.
CAUSES = {
    "exons": (r"(exons|introns)_.*", "its exons and introns"),
    "retention": (r"retained_intron|(donor|acceptor)\d+_.*", "signs of a retained intron"),
    "length": (r"log_length", "its length"),
    "start": (r"(before_orf|first\d+|utr5)[_:].*|upstream_aug|top_motif", "its 5' end"),
    "targeting": (
        r"(hydropathy|insertion|charge_first|acidic_first|start_of_protein).*",
        "the protein's targeting signals",
    ),
    "coding": (
        r"(orf|cds|codon|residue|charged?|basic|acidic|cysteine|disorder|zinc|glycosylation|rs)[_:].*|looks_noncoding",
        "its coding sequence",
    ),
    "end": (r"(after_orf|last\d+|utr3|polya)[_:].*", "its 3' UTR"),
    "composition": (r"(rna|richest\d+|motif|alu)[_:].*", "its bases and short motifs"),
    "other": (r".*", "other features"),
}  # fmt: skip
NAMES = list(CAUSES)
# A chance ORF divides a noncoding RNA anywhere, so its parts are not told apart.
WITHOUT_CDS = {"start": "composition", "end": "composition", "targeting": "coding"}
LISTED = 3  # causes that are named on each side
NOTABLE = 0.1  # the least share of all the causes' sizes that gets a cause named
# About the lowest and the highest fifth of human mRNAs.
FEW_EXONS, MANY_EXONS, INTRONS = 4, 16, (500, 4400)
LENGTHS = {
    "log_length": (1700, 5200),
    "before_orf_log_length": (70, 370),
    "after_orf_log_length": (330, 2800),
}
GC = {"rna_gc": (0.41, 0.58), "before_orf_gc": (0.52, 0.71), "after_orf_gc": (0.34, 0.53)}
LONG_ORF = 300  # nt
SIGNAL_PEPTIDE = 2.0  # the mean hydropathy of the best 11 residues near the protein's start


def _beyond(values: Floats, limits: tuple[float, float], low: str, high: str) -> Texts:
    return np.select([values < limits[0], values > limits[1]], [low, high], "").astype(object)


def _described(batch: FeatureBatch, noncoding: Mask) -> Texts:
    """Records x causes: each one's name, or what is unusual about it in that RNA."""

    def column(name: str) -> Floats:
        return batch.column(name).astype(float) if name in batch.names else np.full(len(batch), np.nan)

    def gc(region: str) -> Texts:
        return _beyond(column(f"{region}_gc"), GC[f"{region}_gc"], "GC-poor ", "GC-rich ")

    def size(name: str) -> Texts:
        return _beyond(np.exp(column(name)), LENGTHS[name], "short ", "long ")

    def noun(qualities: Texts, thing: str) -> Texts:
        return np.where(qualities == "", "", "a " + qualities + thing)

    exons, helices = np.expm1(column("exons_count")).round(), np.expm1(column("hydropathy_helices")).round()
    introns = np.expm1(column("introns_median"))
    signal, retained = column("hydropathy_signal11"), column("retained_intron")
    cases: dict[str, dict[str, Mask]] = {
        "exons": {
            "a single exon": exons == 1, "few exons": exons <= FEW_EXONS, "many exons": exons >= MANY_EXONS,
            "short introns": introns < INTRONS[0], "long introns": introns > INTRONS[1],
            "exons that are not known": np.isnan(exons),
        },
        "retention": {
            "signs of a retained intron": retained >= 0.3, "splice-site-like motifs": ~(retained >= 0.3),
        },
        "targeting": {
            "several membrane helices": helices > 2, "a signal peptide or anchor": signal >= SIGNAL_PEPTIDE,
            "a hydrophobic stretch of the protein": helices > 0,
            "the protein's start (no clear signal peptide)": signal < SIGNAL_PEPTIDE,
        },
        "coding": {"no long ORF": noncoding},
    }  # fmt: skip
    told = {name: np.select(list(of.values()), list(of), "") for name, of in cases.items()} | {
        "length": noun(size("log_length"), "RNA"),
        "start": noun(size("before_orf_log_length") + gc("before_orf"), "5' UTR"),
        "end": noun(size("after_orf_log_length") + gc("after_orf"), "3' UTR"),
        "composition": noun(gc("rna"), "sequence"),
    }
    words = np.full((len(batch), len(CAUSES)), [name for _, name in CAUSES.values()], object)
    for name, own in told.items():
        words[own != "", NAMES.index(name)] = own[own != ""]
    return words


def in_words(amounts: Floats, words: Texts) -> Texts:
    """For each row, the largest of its positive causes; None if it has none of note."""
    order = np.argsort(-amounts, axis=1, kind="stable")[:, :LISTED]
    notable = np.take_along_axis(amounts, order, 1) > NOTABLE * np.abs(amounts).sum(axis=1, keepdims=True)
    named = np.where(notable, np.take_along_axis(words, order, 1), "").tolist()
    return np.array(["; ".join(filter(None, row)) or None for row in named], object)


class Causes:
    def __init__(self, names: Sequence[str]) -> None:
        patterns = [re.compile(pattern) for pattern, _ in CAUSES.values()]
        cause = [next(at for at, one in enumerate(patterns) if one.fullmatch(name)) for name in names]
        self._members = [np.flatnonzero(np.equal(cause, at)) for at in range(len(CAUSES))]

    def table(self, explained: Explained, opened: Opened) -> Columns:
        """One row for each scored record and label."""
        batch, rows, labels = explained.batch, explained.batch.scored, len(explained.labels)
        amounts = np.stack(
            [opened.contributions[:, :, own].sum(axis=2, dtype=float) for own in self._members], axis=2
        )
        noncoding = batch.records["rna_type"] == "noncoding"
        if "orf_log_length" in batch.names:  # an annotation may call an isoform with a long ORF noncoding
            noncoding &= batch.column("orf_log_length") < np.log(LONG_ORF)
        for part, into in WITHOUT_CDS.items():
            amounts[noncoding, :, NAMES.index(into)] += amounts[noncoding, :, NAMES.index(part)]
            amounts[noncoding, :, NAMES.index(part)] = 0
        amounts = amounts[rows].reshape(-1, len(CAUSES)).round(6)
        words = _described(batch, noncoding)[rows].repeat(labels, axis=0)
        records = {name: cells[rows].repeat(labels) for name, cells in batch.records.items()}
        return {
            "id": records["id"],
            "label": np.tile(np.array(explained.labels, object), len(rows)),
            "gene_id": records["gene"],
            "gene_name": records["gene_name"],
            "caution": records["caution"],
            "probability": explained.probability[rows].ravel(),
            "toward": in_words(amounts, words),
            "away": in_words(-amounts, words),
            "baseline": opened.baseline[rows].ravel().round(6),
            **{f"cause_{name}": column for name, column in zip(CAUSES, amounts.T, strict=True)},
        }
