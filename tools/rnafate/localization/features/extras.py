"""Optional groups of features from the papers, which any recipe can be extended by."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from rnafate.errors import InputError
from rnafate.localization.features.block import Block, shares
from rnafate.sequence.batch import SequenceBatch
from rnafate.sequence.kmers import count_kmers

LONGEST_FOLD = 200  # nt; folding takes cubic time, and local structure is what it predicts best
LOOPS = {"h": "hairpin", "i": "internal", "m": "multibranch", "e": "external"}  # by ViennaRNA's letters


def composition(sequences: Sequence[bytes]) -> Block:
    """RNAlight's compositional features."""
    a, c, g, t = shares(count_kmers(sequences, (1,)), smoothing=1).T
    features = [
        ("gc_content", "G+C content", g + c),
        ("au_gc_ratio", "ratio of A+U to G+C", (a + t) / (g + c)),
        ("gc_skew", "GC skew", (g - c) / (g + c)),
        ("z_curve_x", "excess of purines over pyrimidines (Z-curve x)", a + g - c - t),
        ("z_curve_y", "excess of A+C over G+U (Z-curve y)", a + c - g - t),
        ("z_curve_z", "excess of A+U over G+C (Z-curve z)", a + t - g - c),
    ]
    return Block.of(features)


@cache
def _bundled_motifs() -> list[tuple[str, str, str]]:
    from rnafate.formats.motifs.databases import read_motifs

    return [(motif.id, ", ".join(motif.proteins), motif.consensus) for motif in read_motifs()]


def rbp(sequences: Sequence[bytes]) -> Block:
    """How often each bundled consensus motif of an RNA-binding protein occurs."""
    batch = SequenceBatch(sequences)
    return Block.of(
        (
            f"rbp_{name}",
            f"{proteins} sites ({consensus.replace('T', 'U')})",
            batch.count(np.flatnonzero(batch.matches(consensus))),
        )
        for name, proteins, consensus in _bundled_motifs()
    )


def _fold(sequence: bytes) -> list[float]:
    try:
        import RNA
    except ImportError as error:
        raise InputError(
            "the structure features need ViennaRNA; install it with: pip install ViennaRNA"
        ) from error

    energy, kinds, length = 0.0, Counter[str](), max(len(sequence), 1)
    pieces = -(-len(sequence) // LONGEST_FOLD)
    for piece in range(pieces):
        pairs, piece_energy = RNA.fold(
            sequence[length * piece // pieces : length * (piece + 1) // pieces].decode()
        )
        energy += piece_energy
        kinds.update(RNA.db_to_element_string(pairs))  # upper case for a paired base
    loops = [kinds[letter] / length for letter in LOOPS]
    return [energy, energy / length, 1 - sum(loops), *loops]


def structure(sequences: Sequence[bytes]) -> Block:
    """ViennaRNA's minimum-free-energy structure, folded in equal pieces of at most LONGEST_FOLD."""
    descriptions = {
        "structure_energy": "minimum free energy (kcal/mol)",
        "structure_energy_per_nt": "minimum free energy per nt",
        "structure_stem": "share of bases in stems",
        **{f"structure_{loop}": f"share of bases in {loop} loops" for loop in LOOPS.values()},
    }
    return Block(descriptions, np.array(list(map(_fold, sequences))).reshape(-1, len(descriptions)))


EXTRAS = {"composition": composition, "rbp": rbp, "structure": structure}
