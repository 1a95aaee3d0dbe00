"""Features of the encoded protein: codon use, and the stretches that send a ribosome to a membrane."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rnafate.arrays import Floats, Indexes, Span
from rnafate.localization.features.block import Block, shares
from rnafate.sequence.batch import window_sums
from rnafate.sequence.orfs import CODONS, GENETIC_CODE, UNKNOWN_CODON, read_codons

RESIDUES = "ACDEFGHIKLMNPQRSTVWY"
NAMES = "Ala Cys Asp Glu Phe Gly His Ile Lys Leu Met Asn Pro Gln Arg Ser Thr Val Trp Tyr".split()  # noqa: SIM905
NO_RESIDUE = len(RESIDUES)  # a stop, an unknown codon, or the gap between two proteins
RESIDUE_OF_CODON = np.array([(RESIDUES + "*").index(letter) for letter in GENETIC_CODE + "*"], np.uint8)
GAP = 64

# Scales are in hundredths, since sums of whole numbers do not depend on the order of adding.
# Each has the mean above which 19 residues are taken to span a membrane.
SCALES = {
    "hydropathy": (  # Kyte and Doolittle 1982
        [180, 250, -350, -350, 280, -40, -320, 450, -390, 380, 190,
         -350, -160, -350, -450, -80, -70, 420, -90, -130],
        160,
    ),
    "insertion": (  # Hessa et al. 2005: the free energy of insertion by the translocon, negated
        [-11, 13, -349, -268, 32, -74, -206, 60, -271, 55, 10,
         -205, -223, -236, -258, -84, -52, 31, -30, -68],
        -45,
    ),
}  # fmt: skip
SCALE_WORDS = {"hydropathy": "hydropathy", "insertion": "membrane-insertion score"}
LOWEST = -500  # stands for no residue, so that a window over a protein's end never scores best

Feature = tuple[str, str, ArrayLike]


class Proteins:
    """A batch of translated frames laid end to end, with a gap on both sides of each."""

    def __init__(self, sequences: Sequence[bytes], frames: Sequence[Span]) -> None:
        codons, self.lengths = read_codons(sequences, frames)
        self.ends = np.cumsum(self.lengths + GAP)
        self.starts = self.ends - self.lengths
        rows = np.repeat(np.arange(len(frames)), self.lengths)
        bins = UNKNOWN_CODON + 1
        self.codon_counts = np.bincount(rows * bins + codons, minlength=len(frames) * bins).reshape(-1, bins)[
            :, :-1
        ]
        self.residues = np.full(len(codons) + GAP * (len(frames) + 2), NO_RESIDUE, np.uint8)
        self.residues[np.arange(len(codons)) + (rows + 1) * GAP] = RESIDUE_OF_CODON.take(codons)

    @cached_property
    def residue_counts(self) -> Indexes:
        """With the stop codons last."""
        return self.codon_counts @ np.eye(NO_RESIDUE + 1, dtype=np.intp)[RESIDUE_OF_CODON[:-1]]

    def scored(self, scale: Sequence[int], otherwise: int = 0) -> NDArray[np.int16]:
        return np.array([*scale, otherwise], np.int16).take(self.residues)

    def one_of(self, letters: str) -> NDArray[np.int16]:
        return self.scored([residue in letters for residue in RESIDUES])

    def best_window(
        self, scores: NDArray[np.int16], width: int, low: Indexes | None = None, high: Indexes | None = None
    ) -> Floats:
        """The highest mean of a window that begins from `low` to `high`, by default anywhere."""
        low = self.starts if low is None else np.maximum(low, self.starts)
        high = self.ends if high is None else np.minimum(high, self.ends)
        bounds = np.column_stack([low, np.maximum(high, low + 1)]).ravel()
        return np.asarray(np.maximum.reduceat(window_sums(scores, width), bounds)[::2] / width)

    def count(self, places: Indexes) -> Indexes:
        return np.searchsorted(places, self.ends) - np.searchsorted(places, self.starts)

    def pattern_count(self, pattern: dict[int, str]) -> Indexes:
        """How often, for each offset in `pattern`, one of its residues is found there."""
        (_, first), *rest = pattern.items()
        places = np.flatnonzero(self.one_of(first) > 0)
        for offset, letters in rest:
            places = places[np.isin(self.residues[places + offset], [RESIDUES.index(one) for one in letters])]
        return self.count(places)


_CODON_SHARES = {f"codon_{codon}": f"codon {codon.replace('T', 'U')}" for codon in CODONS}
_CODON_CHOICES = {
    f"{name}_choice": f"preference for {words} over its synonyms" for name, words in _CODON_SHARES.items()
}
# A CDS has one stop codon, so a stop's share is mostly a measure of length.
_CODON_SHARES |= {
    f"codon_{codon}": f"shortness of the CDS (share of the stop codon {codon.replace('T', 'U')})"
    for codon in ("TAA", "TAG", "TGA")
}


def codon_use(proteins: Proteins) -> Iterator[Block]:
    yield Block(_CODON_SHARES, shares(proteins.codon_counts, 13))
    synonyms = (proteins.residue_counts + np.bincount(RESIDUE_OF_CODON[:-1]))[:, RESIDUE_OF_CODON[:-1]]
    yield Block(_CODON_CHOICES, (proteins.codon_counts + 1) / synonyms)
    names = {f"residue_{name}": f"share of {name} in the protein" for name in NAMES}
    yield Block(names, shares(proteins.residue_counts[:, :-1], 10))


def _windows(proteins: Proteins) -> tuple[tuple[str, str, int, Indexes | None, Indexes | None], ...]:
    """Each kind of stretch: its key, its words, its width, and from and to where it may begin."""
    starts, ends = proteins.starts, proteins.ends
    # Targeting during translation needs the stretch out of the ribosome well before the stop codon.
    return (
        ("helix", "the most hydrophobic 19 residues", 19, None, None),
        ("core", "the most hydrophobic 11 residues", 11, None, None),
        ("signal8", "a signal peptide's core (8 residues)", 8, None, starts + 25),
        ("signal11", "a signal peptide's core (11 residues)", 11, None, starts + 25),
        ("early_core", "the most hydrophobic 11 residues near the N terminus", 11, None, starts + 60),
        ("anchor", "a signal anchor near the N terminus", 19, None, starts + 60),
        ("nascent_helix", "the best membrane helix exposed during translation", 19, None, ends - 80),
        ("nascent_core", "the most hydrophobic 11 residues exposed during translation", 11, None, ends - 80),
        ("tail_anchor", "a C-terminal tail anchor", 19, ends - 58, None),
    )


def stretch_shares(sequence: bytes, frame: Span) -> Iterator[tuple[str, Floats]]:
    """For each feature of a best or a first stretch, how it is shared among the bases of one RNA's frame.

    Any stretch that could span a membrane would stand in for the best one, so they share its feature.
    """
    proteins = Proteins([sequence], [frame])
    first, last = int(proteins.starts[0]), int(proteins.ends[0])

    def spread(weights: ArrayLike, width: int) -> Floats:
        bases = np.convolve(np.asarray(weights), np.ones(width))[: last - first].repeat(3)
        return np.asarray(bases / bases.sum())

    for name, (scale, spanning) in SCALES.items() if first < last else ():
        scores, begins = proteins.scored(scale, LOWEST), np.arange(first, last)
        for key, _, width, low, high in _windows(proteins):
            allowed = (begins >= (first if low is None else low)) & (
                begins < (last if high is None else high)
            )
            means = np.where(allowed, window_sums(scores, width)[first:last] / width, 2 * LOWEST)
            spans = means > spanning
            yield (
                f"{name}_{key}",
                spread(1.0 * (spans if spans.any() else begins == first + means.argmax()), width),
            )
        if (spans := window_sums(scores, 19)[first:last] > 19 * spanning).any():
            for key in ("after_helix", "before_helix"):
                yield f"{name}_{key}", spread(1.0 * (begins == first + spans.argmax()), 19)


def _membrane_stretches(proteins: Proteins) -> Iterator[Feature]:
    starts, ends = proteins.starts, proteins.ends
    for name, (scale, spanning) in SCALES.items():
        scores = proteins.scored(scale, LOWEST)
        for key, what, width, low, high in _windows(proteins):
            yield (
                f"{name}_{key}",
                f"{SCALE_WORDS[name]} of {what}",
                proteins.best_window(scores, width, low, high) / 100,
            )
        mean = proteins.residue_counts[:, :-1] @ scale / (proteins.lengths + 1) / 100
        yield f"{name}_mean", f"mean {SCALE_WORDS[name]} of the protein", mean
        polar = proteins.best_window(proteins.scored([-value for value in scale], LOWEST), 19) / 100
        yield f"{name}_polar", f"polarity of the most polar 19 residues, by {SCALE_WORDS[name]}", polar
        places = np.flatnonzero(window_sums(scores, 19) > 19 * spanning)
        places = places[proteins.residues[places] != NO_RESIDUE]  # not a window that opens in a gap
        spans = proteins.count(places)
        first = np.minimum(np.append(places, len(scores))[np.searchsorted(places, starts)], ends)
        helices = proteins.count(places[np.diff(places, prepend=-GAP) > 10])
        yield (
            f"{name}_helices",
            f"number of transmembrane helices, by {SCALE_WORDS[name]} (log)",
            np.log1p(helices),
        )
        yield (
            f"{name}_membrane_share",
            f"share of the protein in a membrane, by {SCALE_WORDS[name]}",
            spans / (proteins.lengths + 1),
        )
        yield (
            f"{name}_after_helix",
            f"residues from the first membrane helix to the end, by {SCALE_WORDS[name]} (log)",
            np.log1p(ends - first),
        )
        before = np.where(spans, np.log1p(first - starts), 9)
        yield (
            f"{name}_before_helix",
            f"residues before the first membrane helix, by {SCALE_WORDS[name]} (log)",
            before,
        )


def _traits(proteins: Proteins) -> Iterator[Feature]:
    basic, acidic, disordered = proteins.one_of("KR"), proteins.one_of("DE"), proteins.one_of("PESQKG")
    charge, size = basic - acidic, proteins.lengths + 20
    for width in (30, 60):
        yield (
            f"charge_first{width}",
            f"net charge of the first {width} residues",
            window_sums(charge, width)[proteins.starts],
        )
    yield (
        "acidic_first40",
        "number of acidic residues among the first 40",
        window_sums(acidic, 40)[proteins.starts],
    )
    for name, what, scores in (
        ("charge", "net charge", charge),
        ("charged", "charged residues", basic + acidic),
    ):
        yield (
            f"{name}_share",
            f"{what} per residue",
            np.add.reduceat(scores, proteins.starts, dtype=np.intp) / size,
        )
    yield "basic_patch", "charge of the most basic 30 residues", proteins.best_window(charge, 30)
    yield "acidic_patch", "negative charge of the most acidic 30 residues", proteins.best_window(-charge, 30)
    yield (
        "cysteine_patch",
        "highest cysteine content in any 60 residues",
        proteins.best_window(proteins.one_of("C"), 60),
    )
    yield (
        "disorder_patch",
        "highest share of disorder-prone residues in any 50",
        proteins.best_window(disordered, 50),
    )
    in_disorder = proteins.count(np.flatnonzero(window_sums(disordered, 50) > 27))
    yield "disorder_share", "share of the protein that is disorder-prone", in_disorder / size
    for name, what, pattern in (
        ("zinc_fingers", "C2H2 zinc fingers", {0: "C", 3: "C", 16: "H", 20: "H"}),
        ("glycosylation_sites", "N-glycosylation sites", {0: "N", 1: RESIDUES.replace("P", ""), 2: "ST"}),
        ("basic_runs", "runs of four basic residues", dict.fromkeys(range(4), "KR")),
        ("rs_repeats", "Arg-Ser pairs", {0: "R", 1: "S"}),
    ):
        count = proteins.pattern_count(pattern)
        yield name, f"number of {what} (log)", np.log1p(count)
        yield f"{name}_density", f"{what} per residue", count / size


def targeting(proteins: Proteins) -> Iterator[Block]:
    yield Block.of(_membrane_stretches(proteins))
    yield Block.of(_traits(proteins))
