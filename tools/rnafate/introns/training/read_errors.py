"""Sequencing errors of long reads. The commands import the profiles, so NumPy is imported only where used."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from numpy.random import Generator


class Profile(NamedTuple):
    error_rate: float  # per base, on average
    mix: tuple[float, float, float]  # substitutions, insertions, deletions
    preset: str  # minimap2's


# The mixes are the ones that PBSIM3 (Ono et al. 2022) advises for each instrument.
PROFILES = {
    "ont": Profile(0.07, (0.39, 0.24, 0.37), "splice"),
    "ont-r10": Profile(0.02, (0.39, 0.24, 0.37), "splice"),
    "pacbio": Profile(0.005, (0.22, 0.45, 0.33), "splice:hq"),
    "pacbio-clr": Profile(0.13, (0.06, 0.55, 0.39), "splice"),
}
READ_SPREAD = 0.35  # of the log of a read's error rate
PATCH = 12  # errors come in bursts: each stretch this long has a rate of its own
HOMOPOLYMER_FACTOR = 2.0


def with_errors(sequence: bytes, profile: Profile, random: "Generator") -> bytes:
    """One read of an upper-case sequence."""
    import numpy as np

    bases = np.frombuffer(sequence, np.uint8)
    size, letters = len(bases), np.frombuffer(b"ACGT", np.uint8)
    context = np.where(bases == np.roll(bases, 1), HOMOPOLYMER_FACTOR, 1)
    rate = profile.error_rate * random.lognormal(-(READ_SPREAD**2) / 2, READ_SPREAD)
    chance = rate * context / context.mean() * random.gamma(2, 1 / 2, size // PATCH + 1).repeat(PATCH)[:size]
    wrong = np.flatnonzero(random.random(size) < chance)
    kind = np.searchsorted(np.cumsum(profile.mix)[:2], random.random(len(wrong)))
    substituted, inserted, deleted = (wrong[kind == number] for number in range(3))
    read, copies = bases.copy(), np.ones(size, np.intp)
    read[substituted] = letters[
        (np.searchsorted(letters, bases[substituted]) + random.integers(1, 4, len(substituted))) % 4
    ]
    copies[inserted], copies[deleted] = 2, 0
    read = read.repeat(copies)
    read[np.cumsum(copies)[inserted] - 1] = letters[random.integers(4, size=len(inserted))]
    return read.tobytes()
