"""An intron model: the tables behind its sequence features, and a predictor and a threshold for each mode."""

from dataclasses import dataclass, replace

import numpy as np

from rnafate.arrays import Matrix
from rnafate.bundled import INTRON_MODEL
from rnafate.errors import InputError, UsageError
from rnafate.formats.streams import FilePath
from rnafate.genomics.intron import REAL
from rnafate.introns.evidence.gather import EVIDENCE_FEATURES
from rnafate.introns.features.descriptions import FEATURE_DESCRIPTIONS
from rnafate.introns.features.sequence import FeatureColumns, SequenceModel
from rnafate.introns.modes import MODES
from rnafate.learn.model_file import Model, as_model
from rnafate.learn.predictor import MAX_MAGNITUDE, Predictor

KIND = "intron"
ALL_MODES = "intron"  # the one predictor of all modes; the ion recipe has one named for each mode instead


def feature_matrix(features: FeatureColumns, names: tuple[str, ...]) -> Matrix:
    """The named columns; those of evidence that was left out are missing values."""
    matrix = np.full((len(features["length"]), len(names)), np.nan, np.float32)
    for column, name in enumerate(names):
        if name in features:
            matrix[:, column] = features[name]
    return matrix


@dataclass(frozen=True, eq=False)
class IntronModel:
    """A model in one mode."""

    sequence: SequenceModel
    predictor: Predictor  # its threshold is the mode's

    def evidence_kinds(self) -> list[str]:
        """The kinds of evidence that it was trained on."""
        return [
            kind for kind, names in EVIDENCE_FEATURES.items() if set(names) & set(self.predictor.features)
        ]


def load_intron_model(model: FilePath | Model | None = None, mode: str = "standard") -> IntronModel:
    """From a file, a model in memory, or by default the bundled human model."""
    if mode not in MODES:
        raise UsageError(f"the mode should be one of {', '.join(MODES)}, not {mode!r}")
    stored, name = as_model(model or INTRON_MODEL, KIND)
    try:
        predictor = stored.predictors.get(mode) or stored.predictors[ALL_MODES]
        threshold = float(stored.settings["thresholds"][mode])
        if predictor.labels != (REAL,) or not 0 <= threshold <= 1:
            raise ValueError("its label or threshold is not an intron model's")
        sequence = SequenceModel.from_tables(stored.tables)
        if any(np.abs(table).max() > MAX_MAGNITUDE for table in sequence.tables().values()):
            raise ValueError("a number in its tables is out of range")
    except KeyError as error:
        raise InputError(f"the model is damaged (it lacks {error}); copy or train it again", name) from error
    except (OverflowError, TypeError, ValueError) as error:
        raise InputError(f"the model is damaged ({error}); copy or train it again", name) from error
    if unknown := [feature for feature in predictor.features if feature not in FEATURE_DESCRIPTIONS]:
        raise InputError(f"needs the feature {unknown[0]!r}, which this version lacks; upgrade rnafate", name)
    return IntronModel(sequence, replace(predictor, thresholds=np.array([threshold])))
