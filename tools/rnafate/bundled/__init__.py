"""The files that come with the package. The scripts in the repository's `models/` build them."""

from pathlib import Path

FOLDER = Path(__file__).parent

INTRON_MODEL = FOLDER / "introns-human.model"
CODING_MODEL = FOLDER / "coding.model"
LOCALIZATION_MODEL = FOLDER / "localization-human.model"
RBP_MOTIFS = FOLDER / "rbp_motifs.tsv"
