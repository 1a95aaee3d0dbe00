"""An intron model: the tables behind its sequence features, and a predictor and a threshold for each mode."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Indexes, Matrix
from rnafate.bundled import INTRON_MODEL
from rnafate.errors import InputError, UsageError
from rnafate.formats.streams import FilePath
from rnafate.genomics.contigs import contig_key
from rnafate.genomics.intron import REAL, Introns
from rnafate.introns.evidence.gather import EVIDENCE_FEATURES
from rnafate.introns.features.descriptions import FEATURE_DESCRIPTIONS
from rnafate.introns.features.sequence import FeatureColumns, SequenceModel
from rnafate.introns.modes import MODES, Origin
from rnafate.learn.model_file import Model, as_model
from rnafate.learn.predictor import MAX_MAGNITUDE, Predictor

KIND = "intron"
ALL_MODES = "intron"  # the one predictor of all modes; the ion recipe has one named for each mode instead
ANY_SPECIES = "any_species"  # the predictor that an adapted model takes over; without it, none is adapted
FOLD_BASES = 20_000
MAX_FOLDS = 20


def feature_matrix(features: FeatureColumns, names: tuple[str, ...]) -> Matrix:
    """The named columns; those of evidence that was left out are missing values."""
    matrix = np.full((len(features["length"]), len(names)), np.nan, np.float32)
    for column, name in enumerate(names):
        if name in features:
            matrix[:, column] = features[name]
    return matrix


def fold_of(introns: Introns, folds: int) -> Indexes:
    """It depends on an intron's place alone, so a saved model still keeps each from the fit that saw it."""
    names, codes = introns.contig_codes()
    turns = np.array([zlib.crc32(contig_key(name).encode()) for name in names], np.intp)
    return (turns[codes] + introns.start // FOLD_BASES) % folds


def fold_tables(sequences: Sequence[SequenceModel]) -> dict[str, NDArray[Any]]:
    """The first fold's tables, and those in which each other fold differs."""
    tables = sequences[0].tables()
    return tables | {
        f"fold{fold}.{name}": table
        for fold, sequence in enumerate(sequences)
        for name, table in sequence.tables().items()
        if table is not tables[name]
    }


def _sequence_models(stored: Model) -> Iterator[SequenceModel]:
    if not 0 < (folds := stored.settings.get("folds", 1)) <= MAX_FOLDS:
        raise ValueError("its number of folds is out of range")
    if any(np.abs(table).max(initial=0) > MAX_MAGNITUDE for table in stored.tables.values()):
        raise ValueError("a number in its tables is out of range")
    for fold in range(folds):
        own = {name: stored.tables.get(f"fold{fold}.{name}", table) for name, table in stored.tables.items()}
        yield SequenceModel.from_tables(own)


@dataclass(frozen=True, eq=False)
class IntronModel:
    """A model in one mode."""

    stored: Model
    mode: str
    origin: Origin
    sequences: tuple[SequenceModel, ...]  # an adapted model has one for each fold, fitted without that fold
    predictor: Predictor  # its threshold is the mode's
    judgement: Mapping[str, float]  # the weights of `repair.judge`; empty where the bundled model's serve

    def by_fold(self, introns: Introns) -> Iterator[tuple[SequenceModel, Indexes | slice]]:
        """Each sequence model, with the rows that it is to score."""
        if len(self.sequences) == 1:
            yield self.sequences[0], slice(None)
            return
        fold = fold_of(introns, len(self.sequences))
        yield from ((one, np.flatnonzero(fold == number)) for number, one in enumerate(self.sequences))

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
        origin = Origin(stored.settings.get("origin", Origin.TRAINED))
        sequences = tuple(_sequence_models(stored))
        judgement = {
            term: float(weight) for term, weight in dict(stored.settings.get("judgement", {})).items()
        }
    except KeyError as error:
        raise InputError(f"the model is damaged (it lacks {error}); copy or train it again", name) from error
    except (OverflowError, TypeError, ValueError) as error:
        raise InputError(f"the model is damaged ({error}); copy or train it again", name) from error
    if unknown := [feature for feature in predictor.features if feature not in FEATURE_DESCRIPTIONS]:
        raise InputError(f"needs the feature {unknown[0]!r}, which this version lacks; upgrade rnafate", name)
    predictor = replace(predictor, thresholds=np.array([threshold]))
    return IntronModel(stored, mode, origin, sequences, predictor, judgement)
