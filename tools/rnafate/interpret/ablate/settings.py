"""The thresholds of an ablation."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AblationSettings:
    """Named as the command's options. `random_sets` and the three for PWMs are RNA-GPS's."""

    top: int = 10  # motifs of each label
    random_sets: int = 1000
    sample: int = 50  # RNAs in each comparison with random sets
    species: str | None = None
    min_score: float = 0.9  # of a PWM's best score
    large_drop: float = 0.01
    consistent_drop: float = 72 / 366
    window: int = 100
    step: int | None = None  # by default a quarter of `window`
    seed: int = 0
