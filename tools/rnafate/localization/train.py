"""Train a localization model from transcripts and their labels."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Unpack

import numpy as np

from rnafate.arrays import DataFrame, Floats, Indexes
from rnafate.batches import granted_cpus
from rnafate.errors import InputError, UsageError
from rnafate.formats.output import open_output, refuse_to_overwrite
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.features import FeatureBatch
from rnafate.formats.tables.labels import LabelJoin, Labels, read_labels
from rnafate.formats.tables.read import TableInput
from rnafate.learn.model_file import Model, model_bytes
from rnafate.learn.training import cross_validation
from rnafate.learn.training.fit import Examples
from rnafate.localization.features.exons import DESCRIPTIONS as EXON_FEATURES
from rnafate.localization.inputs import Reading, TranscriptInput, Transcripts, reads_transcripts
from rnafate.localization.learner_settings import SEARCH_SPACES, starting_learner
from rnafate.localization.localizer import EXONS, KIND, SEQUENCE, has_exons
from rnafate.localization.recipes import extended, recipe_named
from rnafate.localization.relatives import related_groups

log = logging.getLogger(__name__)

OWN_FEATURE_VARIANCE = 0.125  # for a column that a user added to a feature table; about that of a length


@dataclass(frozen=True, eq=False)
class TrainingSet:
    features: FeatureBatch
    labels: Sequence[str]
    targets: Floats
    groups: Indexes


def training_set(given: TranscriptInput, labels: Labels, recipe: str | None, threads: int) -> TrainingSet:
    """The transcripts that can be scored and have a known label. No others are featurized."""
    join = LabelJoin(labels)
    features = FeatureBatch.join(
        list(
            given.map_features(
                lambda batch: replace(batch, transcripts=None),
                recipe,
                threads,
                sketched=True,
                wanted=join.wanted,
            )
        )
    )
    if not join.ids:
        raise InputError("there are no transcripts to train on; the input is empty")
    rows = join.rows()
    labelled = (rows >= 0) & ~np.isnan(labels.values[rows]).all(axis=1)
    usable = labelled & (features.records["status"] == "ok")
    if unusable := int((labelled & ~usable).sum()):
        log.warning("%d labelled transcripts are left out: they have too little sequence", unusable)
    if not usable.any():
        raise InputError("no transcript has both a known label and enough sequence", labels.source)
    features, rows = features.take(usable), rows[usable]
    # Isoforms that took their label from one row, their gene's, are kin too.
    families = [features.records["gene"], rows] + (
        [np.array(labels.genes, object)[rows]] if labels.genes else []
    )
    groups = related_groups(features.records["sketch"].tolist(), [names.tolist() for names in families])
    return TrainingSet(features, labels.names, labels.values[rows], groups)


def examples_by_part(data: TrainingSet) -> dict[str, Examples]:
    """A second predictor, which also sees exon structure, is worth fitting if half the RNAs have it."""
    layout = recipe_named(data.features.records["recipe"][0]).layout
    blocks = {name: block for block in layout for name in block.descriptions}

    def examples(names: Sequence[str]) -> Examples:
        own = [blocks.get(name) for name in names]
        return Examples(
            names,
            data.labels,
            data.features.matrix[:, np.isin(data.features.names, names)],
            data.targets,
            prior_variance=np.array(
                [1 / len(block.descriptions) if block else OWN_FEATURE_VARIANCE for block in own]
            ),
            wide=np.array([bool(block and block.wide) for block in own]),
        )

    parts = {SEQUENCE: examples([name for name in data.features.names if name not in EXON_FEATURES])}
    if has_exons(data.features).mean() >= 0.5:
        parts[EXONS] = examples(data.features.names)
    return parts


def train_model(
    data: TrainingSet,
    library: str | None,
    settings: Mapping[str, Any],
    search: int,
    folds: int,
    seed: int,
    threads: int,
) -> Model:
    if folds < 2:
        raise UsageError("cross-validation needs at least 2 folds")
    recipe, parts = data.features.records["recipe"][0], examples_by_part(data)
    fold = cross_validation.assign_folds(parts[SEQUENCE], data.groups, folds, seed)
    learner = starting_learner(recipe_named(recipe).base, library)
    learner = replace(learner, settings={**learner.settings, **settings})
    groups = int(data.groups.max()) + 1
    log.info("training on %d transcripts in %d unrelated groups, with %d folds", len(fold), groups, folds)
    if search:
        candidates = cross_validation.random_learners(learner, SEARCH_SPACES[learner.library], search, seed)
        learner = cross_validation.best_learner(parts[SEQUENCE], fold, candidates, seed, threads)
    trained = {
        part: cross_validation.train(examples, fold, learner, seed, threads)
        for part, examples in parts.items()
    }
    return Model(
        kind=KIND,
        recipe=recipe,
        predictors={part: result.predictor for part, result in trained.items()},
        metrics={part: result.metrics for part, result in trained.items()},
        training={
            "transcripts": len(fold),
            "groups": groups,
            "folds": folds,
            "search": search,
            "seed": seed,
            "learner": asdict(learner),
        },
    )


@reads_transcripts
def train(
    transcripts: Transcripts,
    labels: TableInput,
    output: FilePath,
    *,
    label_columns: Sequence[str] | None = None,
    recipe: str | None = None,
    extras: Sequence[str] = (),
    learner: str | None = None,
    settings: Mapping[str, Any] | None = None,
    search: int = 0,
    folds: int = 5,
    seed: int = 0,
    threads: int | None = None,
    **reading: Unpack[Reading],
) -> DataFrame:
    """Write a model, and return its cross-validated metrics.

    transcripts: anything that `predict` takes.
    labels, label_columns: a table of ids and labels, and which columns to learn (by default every 0/1 one).
    output: the model file.
    recipe, extras: as in `featurize`; by default a feature table's own, or else "default".
    learner: "lightgbm", "xgboost" or "forest"; by default the recipe's.
    settings: replace some of the learner's, under the names that its library gives them.
    search: how many random settings to try as well, keeping the best.
    folds, seed: of the cross-validation.
    threads: by default, the CPUs that the job was granted.
    """
    threads = threads or granted_cpus()
    recipe = extended(recipe or "default", extras) if recipe or extras else None
    given = TranscriptInput(transcripts, **reading)
    refuse_to_overwrite([transcripts, labels, given.annotation, given.genome], [output])
    with open_output(output) as stream:  # opened first, so that a wrong path fails before the work
        data = training_set(given, read_labels(labels, label_columns), recipe, threads)
        model = train_model(data, learner, settings or {}, search, folds, seed, threads)
        stream.write(model_bytes(model))
    import pandas as pd

    return pd.DataFrame(
        {"part": part, "label": label, **metrics}
        for part, by_label in model.metrics.items()
        for label, metrics in by_label.items()
    )
