"""The thresholds of an ablation."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AblationSettings:
    """Named as the command's options. `random_sets` and the three thresholds for PWMs are RNA-GPS's.

    top: how many motifs of each label are masked.
    random_sets, sample, seed: the sets of random motifs to compare with, on how many RNAs, and their seed.
    species, min_score: whose PWMs to use, and the share of a PWM's best score from which a site counts.
    large_drop, consistent_drop: flag this mean drop in probability, or any drop in this share of the RNAs.
    window, step: the sliding mask's width in nt, and how far it moves (by default a quarter of that).
    """

    top: int = 10
    random_sets: int = 1000
    sample: int = 50
    species: str | None = None
    min_score: float = 0.9
    large_drop: float = 0.01
    consistent_drop: float = 72 / 366
    window: int = 100
    step: int | None = None
    seed: int = 0
