"""The files that come with the package. The scripts in the repository's `models/` build them."""

from pathlib import Path

FOLDER = Path(__file__).parent

INTRON_MODEL = FOLDER / "introns-human.model"
CODING_MODEL = FOLDER / "coding.model"
# Each with the one RNA type that it serves, or None for both.
LOCALIZATION_MODELS = {
    FOLDER / "nuclear-mrna.model": "mrna",
    FOLDER / "nuclear-noncoding.model": "noncoding",
    FOLDER / "compartments.model": None,
}
RBP_MOTIFS = FOLDER / "rbp_motifs.tsv"
