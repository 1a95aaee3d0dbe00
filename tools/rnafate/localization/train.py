"""Train a localization model from transcripts and their labels."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, Unpack

import numpy as np
from threadpoolctl import threadpool_limits

from rnafate.arrays import DataFrame, Floats, Indexes
from rnafate.batches import granted_cpus
from rnafate.errors import InputError, UsageError
from rnafate.formats.output import open_output, refuse_to_overwrite
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.labels import Labels, label_name, read_labels
from rnafate.formats.tables.read import TableInput
from rnafate.learn.model_file import MAX_LABELS, Model, model_bytes
from rnafate.learn.predictor import logit, sigmoid
from rnafate.learn.training import cross_validation
from rnafate.learn.training.blend import blended
from rnafate.learn.training.cross_validation import Trained
from rnafate.learn.training.regression import regress
from rnafate.localization.bundled.transfer import StartingModel, with_copy
from rnafate.localization.inputs import Reading, TranscriptInput, Transcripts, reads_transcripts
from rnafate.localization.learner_settings import SEARCH_SPACES, starting_learner
from rnafate.localization.localizer import EXONS, KIND, SEQUENCE, TRAINED_ON, has_exons
from rnafate.localization.recipes import extended, recipe_named
from rnafate.localization.relatives import sketches_of
from rnafate.localization.training_set import TrainingSet, training_set
from rnafate.wording import counted

log = logging.getLogger(__name__)

INTERVAL = (0.1, 0.9)
LEAST_GAIN = 0.003
TAKEN_COLUMNS = (
    r"id|status|rna_type|length|light_score|top_compartment|gene_id|gene_name|in_training|(p|call)_.*"
)


def _check_names(labels: Labels) -> None:
    if len(labels.names) > MAX_LABELS:
        cause = f"has {len(labels.names):,} labels, and a model holds at most {MAX_LABELS:,}"
        raise InputError(f"{cause}; choose some with --label-column", labels.source)
    for name in labels.measured:
        if re.fullmatch(TAKEN_COLUMNS, name) or {f"{name}_low", f"{name}_high"} & set(labels.measured):
            raise InputError(
                f"{name} would clash with another column of predict's table; rename it", labels.source
            )


def _has_enough_exons(data: TrainingSet, folds: int) -> bool:
    """A second predictor, which also sees exon structure, is worth fitting if half the RNAs have it."""
    annotated = has_exons(data.features)
    truth = replace(data.labels, values=data.targets).truth[annotated]
    return bool(
        annotated.mean() >= 0.5 and min((truth == side).sum(axis=0).min() for side in (0, 1)) >= 2 * folds
    )


def _levelled(exons: Trained, sequence: Trained, rows: Indexes) -> Trained:
    """Shifted so that, on average, the annotated RNAs get what their sequence alone gives them.

    Otherwise merely having exons would move an RNA towards the class that was more often annotated.
    """
    predictor, wanted = exons.predictor, sequence.predictor.calibrated(sequence.out_of_fold[rows])
    line, measured = (
        predictor.slope * predictor.log_odds(exons.out_of_fold) + predictor.shift,
        np.isin(predictor.labels, predictor.measured),
    )
    _, shift = regress(
        np.zeros((len(rows), 0)), wanted, np.ones(len(rows)), 0, measured=measured, offset=line
    )
    thresholds = np.where(measured, 0.5, sigmoid(logit(predictor.thresholds, 1e-12) + shift))
    metrics = {
        label: found | {"threshold": threshold} if "threshold" in found else found
        for (label, found), threshold in zip(exons.metrics.items(), thresholds.tolist(), strict=True)
    }
    return replace(
        exons,
        predictor=replace(predictor, shift=predictor.shift + shift, thresholds=thresholds),
        metrics=metrics,
    )


def _margins(trained: Trained, targets: Floats) -> dict[str, list[float]]:
    """What takes a prediction of each measured number to the ends of its interval."""
    errors, predictor = targets - trained.predictor.calibrated(trained.out_of_fold), trained.predictor
    low, high = np.nanquantile(errors, INTERVAL, axis=0, method="weibull").tolist()
    return {
        label: [min(low[at], 0), max(high[at], 0)]
        for at, label in enumerate(predictor.labels)
        if label in predictor.measured
    }


def _drawing_on_bundled(
    data: TrainingSet, own: dict[str, Trained], fold: Indexes
) -> dict[str, Trained] | None:
    """None if cross-validation shows no gain, as for another species or a synthetic library."""
    with threadpool_limits(1, "blas"):
        joined = {
            part: blended(one, data.bundled_examples(part), fold[data.rows(part)])
            for part, one in own.items()
        }
    before, after = (np.mean([one.skill for one in parts.values()]) for parts in (own, joined))
    used = after > before + LEAST_GAIN
    log.info(
        "the cross-validated AUROC or correlation is %.3f from your data alone and %.3f with the bundled "
        "model, which is therefore %s",
        *(before, after, "used" if used else "left out"),
    )
    return joined if used else None


def train_model(
    data: TrainingSet,
    start: StartingModel | None,
    library: str | None,
    settings: Mapping[str, Any],
    search: int,
    folds: int,
    seed: int,
    threads: int,
) -> Model:
    if folds < 2:
        raise UsageError("cross-validation needs at least 2 folds")
    recipe, bare = data.features.records["recipe"][0], data.examples(SEQUENCE)
    fold = cross_validation.assign_folds(bare, data.groups, folds, seed)
    learner = starting_learner(
        recipe_named(recipe).base, library or ("lightgbm" if data.labels.measured else None)
    )
    learner = replace(learner, settings={**learner.settings, **settings})
    groups = int(data.groups.max()) + 1
    log.info(
        "training on %s in %s, with %d folds",
        counted(len(fold), "transcript"),
        counted(groups, "unrelated group"),
        folds,
    )
    if search:
        candidates = cross_validation.random_learners(learner, SEARCH_SPACES[learner.library], search, seed)
        learner = cross_validation.best_learner(bare, fold, candidates, seed, threads)
    trained = {SEQUENCE: cross_validation.train(bare, fold, learner, seed, threads)}
    del bare
    if _has_enough_exons(data, folds):
        trained[EXONS] = cross_validation.train(
            data.examples(EXONS), fold[data.rows(EXONS)], learner, seed, threads
        )
    joined = (
        _drawing_on_bundled(data, trained, fold)
        if data.bundled is not None and learner.linear_share
        else None
    )
    trained = joined or trained
    if EXONS in trained and len(data.rows(EXONS)) < len(fold):
        trained[EXONS] = _levelled(trained[EXONS], trained[SEQUENCE], data.rows(EXONS))
    model = Model(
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
            "draws_on_bundled": bool(joined),
        },
        settings={
            "headers": dict(data.labels.measured),
            "margins": {part: _margins(one, data.targets[data.rows(part)]) for part, one in trained.items()},
        },
        tables={TRAINED_ON: sketches_of(data.features)},
    )
    return with_copy(model, start.model) if start and joined else model


@reads_transcripts
def train(
    transcripts: Transcripts,
    labels: TableInput,
    output: FilePath,
    *,
    label_columns: Sequence[str] | None = None,
    as_numbers: bool = False,
    from_scratch: bool = False,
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
    as_numbers: take `label_columns` for measured numbers even if they keep between 0 and 1.
    output, from_scratch: the model file, and whether it must not draw on the bundled model.
    recipe, extras: as in `featurize`; by default a feature table's own, or else "default".
    learner: "lightgbm", "xgboost" or "forest"; by default the recipe's.
    settings: replace some of the learner's, under the names that its library gives them.
    search: how many random settings to try as well, keeping the best.
    folds, seed: of the cross-validation.
    threads: by default, the CPUs that the job was granted.
    """
    if as_numbers and not label_columns:
        raise UsageError("--as-numbers needs --label-column to say which columns hold the numbers")
    threads = threads or granted_cpus()
    recipe = extended(recipe or "default", extras) if recipe or extras else None
    given = TranscriptInput(transcripts, **reading)
    refuse_to_overwrite([transcripts, labels, given.annotation, given.genome], [output])
    with open_output(output) as stream:  # opened first, so that a wrong path fails before the work
        known = read_labels(
            labels, label_columns, [label_name(name) for name in label_columns or () if as_numbers]
        )
        _check_names(known)
        start = None if from_scratch else StartingModel()
        data = training_set(given, known, recipe, start, threads)
        model = train_model(data, start, learner, settings or {}, search, folds, seed, threads)
        stream.write(model_bytes(model))
    import pandas as pd

    return pd.DataFrame(
        {"part": part, "label": label, **metrics}
        for part, by_label in model.metrics.items()
        for label, metrics in by_label.items()
    )
