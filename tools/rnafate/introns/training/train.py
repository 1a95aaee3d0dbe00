"""Train an intron model for any species and any evidence."""

import logging
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Mask, as_list
from rnafate.batches import granted_cpus, map_batches, progress
from rnafate.errors import InputError, UsageError
from rnafate.formats.genome import GenomeFile, open_genome
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.read import TableInput
from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import REAL
from rnafate.genomics.offsets import GenomeOffsets
from rnafate.introns.evidence.gather import NO_EVIDENCE, Evidence, EvidenceFiles, open_evidence
from rnafate.introns.features.artifact_signs import find_high_copy_words
from rnafate.introns.features.network import SiteNetwork
from rnafate.introns.features.sequence import (
    FeatureColumns,
    SequenceModel,
    composition_features,
    sequence_features,
)
from rnafate.introns.features.windows import ACCEPTOR, DONOR, motifs
from rnafate.introns.model import KIND, load_intron_model
from rnafate.introns.modes import RECIPES
from rnafate.introns.scorer import BATCH_ROWS
from rnafate.introns.training.default_recipe import Fitted, fit_default
from rnafate.introns.training.ion_recipe import fit_ion
from rnafate.introns.training.site_fitting import (
    MOST_FITS_AT_ONCE,
    Sites,
    fit_sequence_model,
    reproducible_fits,
)
from rnafate.introns.training.training_set import GIVEN, TrainingSet, build_training_set
from rnafate.learn.model_file import Model
from rnafate.sequence.bases import encode
from rnafate.stats.metrics import auroc
from rnafate.wording import counted

log = logging.getLogger(__name__)

COPY_SAMPLE = 50_000_000  # bases in which high-copy words are counted
COPY_PIECE = 100_000
LEAST_SITES = 10


def high_copy_words(genome: Genome) -> NDArray[np.uint8]:
    pieces = [(contig, at) for contig, size in genome.lengths.items() for at in range(0, size, COPY_PIECE)]
    return find_high_copy_words(
        encode(genome.fetch(contig, at, min(at + COPY_PIECE, genome.lengths[contig])))
        for contig, at in pieces[:: max(1, round(sum(genome.lengths.values()) / COPY_SAMPLE))]
    )


def learn_sequence(
    examples: TrainingSet, usable: Mask, high_copy: NDArray[np.uint8], network: SiteNetwork | None
) -> SequenceModel:
    """From the distinct sites of real GT-AG introns, against GT and AG at which no real intron ends."""
    real, usable, sites = examples.real, usable & (motifs(examples.windows) == "GT-AG"), []
    for site in (DONOR, ACCEPTOR):
        rows = np.flatnonzero(
            usable & (real | ((examples.kind == "chance") & ~examples.site_is_real[:, site]))
        )
        rows = rows[np.unique(examples.site_position[rows, site], return_index=True)[1]]
        if min(real[rows].sum(), (~real[rows]).sum()) < LEAST_SITES:
            raise InputError(
                "too few of the real introns are GT-AG to learn splice sites from; check their strands"
            )
        sites.append(Sites(examples.windows[rows, site], real[rows], examples.novelty[rows]))
    lengths = (examples.introns.end - examples.introns.start)[usable & real]
    return fit_sequence_model(sites, lengths, high_copy, network)


def features_by_fold(
    examples: TrainingSet, models: Iterable[SequenceModel], evidence: Evidence, whole_introns: bool = False
) -> FeatureColumns:
    """Each intron's features from the sequence model of its fold, which was fitted without that fold."""
    features: FeatureColumns = {}
    for fold, model in enumerate(models):
        held = np.flatnonzero(examples.fold == fold)
        for rows in np.split(held, range(BATCH_ROWS, len(held), BATCH_ROWS)):
            introns, windows = examples.introns[rows], examples.windows[rows]
            found = sequence_features(model, windows, introns.end - introns.start)
            found |= evidence.features(introns, windows)
            found |= composition_features(introns, evidence.offsets.genome) if whole_introns else {}
            for name, values in found.items():
                if name not in features:
                    features[name] = np.empty(len(examples.kind), values.dtype)
                features[name][rows] = values
    return features


def _sequence_and_features(
    examples: TrainingSet, evidence: Evidence, recipe: str, threads: int
) -> tuple[SequenceModel, FeatureColumns]:
    high_copy, folds = high_copy_words(evidence.offsets.genome), int(examples.fold.max()) + 1
    network = load_intron_model().sequences[0].network if recipe == "default" else None
    models = []
    with reproducible_fits(), progress("site models", folds + 1) as advance:
        for model in map_batches(
            lambda fold: learn_sequence(examples, examples.fold != fold, high_copy, network),
            range(folds + 1),
            min(threads, MOST_FITS_AT_ONCE),
        ):
            models.append(model)
            advance(1)
        return models.pop(), features_by_fold(examples, models, evidence, whole_introns=recipe == "ion")


def cross_validated(examples: TrainingSet, fitted: Fitted) -> dict[str, Any]:
    """Out of fold and by the recipe's weights, for each mode."""
    real, given, weights = examples.real[fitted.rows], examples.kind[fitted.rows] == GIVEN, fitted.weights
    metrics = {}
    cases = [(mode, mode, probabilities) for mode, probabilities in fitted.probabilities.items()]
    if fitted.sequence_alone is not None:
        cases += [(f"{mode}, sequence alone", mode, fitted.sequence_alone) for mode in fitted.thresholds]
    for case, mode, probabilities in cases:
        accepted = probabilities >= fitted.thresholds[mode]
        found = {
            "positives": int(real.sum()),
            "negatives": int((~real).sum()),
            "auroc": float(auroc(probabilities, real, weights)),
            "threshold": fitted.thresholds[mode],
            "recall": float(np.average(accepted[real], weights=weights[real])),
            "false_positive_rate": float(np.average(accepted[~real], weights=weights[~real])),
        }
        if given.any():
            found["false_positive_rate_given"] = float(accepted[given].mean())
        log.info(
            "%s: cross-validated AUROC %.3f, recall %.3f, false-positive rate %.3f",
            *(case, found["auroc"], found["recall"], found["false_positive_rate"]),
        )
        metrics[case] = {REAL: found}
    return metrics


def train_intron_model(
    real: TableInput,
    genome: FilePath,
    evidence: EvidenceFiles = NO_EVIDENCE,
    *,
    false: TableInput | list[TableInput] | None = None,
    recipe: str = "default",
    folds: int = 5,
    rfecv: bool = False,
    grid_search: bool = False,
    allow_noncanonical: bool = False,
    seed: int = 0,
    threads: int | None = None,
) -> Model:
    """A model for `score_introns` and `save_model`, with `metrics` cross-validated by chromosome.

    real, genome: an annotation or any other source of real introns, and its FASTA.
    evidence: the `EvidenceFiles` of the kinds that the model is to use.
    false: one source of false introns or a list of them. Decoys are drawn from the genome in any case.
    recipe: "default", or IntronOrNot's "ion".
    rfecv, grid_search: with "ion", choose features by recursive elimination, and settings from its grid.
    folds, seed: the most folds to cross-validate on, and the seed of these and of the decoys.
    allow_noncanonical: go on even if the splice motifs say that the coordinates are of another genome.
    threads: by default, the CPUs that the job was granted.
    """
    if recipe not in RECIPES or folds < 2:
        raise UsageError(f"the recipe should be one of {', '.join(RECIPES)}, and the folds 2 or more")
    if (rfecv or grid_search) and recipe != "ion":
        raise UsageError("--rfecv and --grid-search work only with --recipe ion")
    threads = threads or granted_cpus()
    with open_genome(GenomeFile(genome, allow_noncanonical)) as opened:
        offsets = GenomeOffsets(opened)
        examples = build_training_set(real, as_list(false), offsets, folds, seed)
        kinds, folds = Counter(examples.kind.tolist()), int(examples.fold.max()) + 1
        log.info(
            "training on %s, %s and %s, in %d folds by %s",
            *(
                counted(kinds[REAL], "real intron"),
                counted(kinds[GIVEN], "given false intron"),
                counted(kinds.total() - kinds[REAL] - kinds[GIVEN], "decoy"),
                folds,
                examples.grouping,
            ),
        )
        with open_evidence(evidence, examples.introns, offsets) as loaded:
            sequence, features = _sequence_and_features(examples, loaded, recipe, threads)
    if recipe == "ion":
        fitted = fit_ion(examples, features, rfecv, grid_search, seed, threads)
    else:
        fitted = fit_default(examples, features, seed, threads)
    training = {
        "introns": dict(kinds),
        "evidence": evidence.kinds(),
        "folds": folds,
        "folds_by": examples.grouping,
        "seed": seed,
    }
    return Model(
        kind=KIND,
        recipe=recipe,
        predictors=fitted.predictors,
        metrics=cross_validated(examples, fitted),
        training=training | fitted.notes,
        settings={"thresholds": fitted.thresholds},
        tables=sequence.tables(),
    )
