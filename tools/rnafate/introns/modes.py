"""What a score means, and which model gave it. The commands import this, so it stays light."""

from enum import StrEnum

# Scores are calibrated to the novel introns of long-read assemblies, of which GENCODE's annotators accept
# nine in ten. A score of 0.9 therefore means evidence as typical of artifacts as of real introns.
REAL_SHARE = 0.9
THRESHOLDS = {"high-recall": 0.8, "standard": 0.9, "high-precision": 0.97}
MODES = tuple(THRESHOLDS)
RECIPES = ("default", "ion")


class Origin(StrEnum):
    """Where a model comes from, as the column `model` says it."""

    HUMAN = "human"
    UNCHECKED = "human_unchecked"
    REFERENCE = "adapted_to_reference"
    INPUT = "adapted_to_input"
    READS = "reads_only"
    NONE = "none"
    TRAINED = "trained"
