"""The files that come with the package. The scripts in the repository's `models/` build them."""

from pathlib import Path

FOLDER = Path(__file__).parent

INTRON_MODEL = FOLDER / "introns-human.model"
CODING_MODEL = FOLDER / "coding.model"
LOCALIZATION_MODEL = FOLDER / "localization-human.model"
HELD_OUT_OUTPUTS = FOLDER / "localization-held-out.model"  # what it predicts for its own genes, if left out
RBP_MOTIFS = FOLDER / "rbp_motifs.tsv"
