"""Rebuild the bundled intron model from the data under RNAFATE_DATA. Needs mappy and PyTorch.

    RNAFATE_DATA=path/to/data python models/introns/build_model.py WORK_FOLDER

The folder keeps each step's result, so a run can be resumed. It also gets three models that each lack a
human chromosome and a species, which `accuracy.py` and `repair_accuracy.py` measure.
Nothing is learned from the odd-numbered autosomes that hold the IntronOrNot benchmark.
"""

import argparse
import gzip
import logging
import pickle
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from genomes import FOLDS, GENOMES, HUMAN, OTHERS
from judgement import fit_judgement, judged_examples
from reviewed import reviewed_terms

from rnafate.batches import granted_cpus
from rnafate.bundled import INTRON_MODEL
from rnafate.formats.genome import open_genome
from rnafate.formats.junctions.read import read_introns
from rnafate.genomics.offsets import GenomeOffsets
from rnafate.introns.evidence.gather import Evidence, EvidenceFiles, open_evidence
from rnafate.introns.model import ALL_MODES, ANY_SPECIES, KIND, fold_of
from rnafate.introns.modes import THRESHOLDS, Origin
from rnafate.introns.training import adapt
from rnafate.introns.training.default_recipe import DIRECTIONS, fit_default
from rnafate.introns.training.evidence_weights import Term, with_terms
from rnafate.introns.training.simulate import simulate_introns
from rnafate.introns.training.train import cross_validated, features_by_fold, high_copy_words, learn_sequence
from rnafate.introns.training.training_set import TrainingSet, build_training_set
from rnafate.learn.model_file import Model, save_model

SIMULATED_READS = 7_000  # for each chromosome
# The features that mean the same in any species, once the sites and the lengths are fitted to it.
ANY_SPECIES_DIRECTIONS = {
    name: direction
    for name, direction in DIRECTIONS.items()
    if name not in ("length", "site_gc", "donor_cpg", "donor_high_copy", "acceptor_high_copy")
    and name not in ("branch_point_distance", "polypyrimidine_tract")
} | {"usual_length": 1}
ADAPTED_FROM = (400, adapt.MOST_INTRONS)  # introns; the trees see sites that were fitted to few and to many
INTRONS_OF_A_SPECIES = 4_000
CREDIT = (
    "Genome Reference Consortium and GENCODE (human); TAIR and Araport; BDGP, FlyBase and UCSC; JGI; introns "
    "reviewed by the GENCODE/HAVANA annotators (Jose Gonzalez, Jonathan Mudge, Adam Frankish)"
)


def kept(folder, name, make):
    if not (path := folder / f"{name}.pickle").exists():
        logging.info("making %s", name)
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def each(function, items):
    with ProcessPoolExecutor(granted_cpus()) as pool:
        return list(pool.map(function, items))


def network_without(folder, left_out):
    def fit():
        from site_network import fit_network

        return fit_network([name for name in HUMAN | OTHERS if name not in left_out])

    return kept(folder, "-".join(["network", *left_out]), fit)


def human_examples(folder):
    """The examples with a fold for each chromosome, their features, and each fold's sequence model."""
    genome, annotation = folder / "human.fa", folder / "human.gtf"
    for column, path in enumerate((genome, annotation)):
        path.write_bytes(b"".join(gzip.decompress(files[column].read_bytes()) for files in HUMAN.values()))
    false = kept(
        folder, "simulated", lambda: simulate_introns(annotation, genome, reads=SIMULATED_READS * len(HUMAN))
    )
    with open_genome(genome) as opened:
        offsets, high_copy = GenomeOffsets(opened), high_copy_words(opened)
        examples = build_training_set(annotation, [false], offsets, len(HUMAN), 0)
        examples = replace(examples, fold=offsets.numbers(examples.introns.contig))
        sequences = [
            replace(
                learn_sequence(examples, examples.fold != fold, high_copy, None),
                network=network_without(folder, left_out),
            )
            for fold, left_out in enumerate((*FOLDS, ()))
        ]
        with open_evidence(EvidenceFiles(annotation=annotation), examples.introns, offsets) as evidence:
            return examples, features_by_fold(examples, sequences[:-1], evidence), sequences


def adapted_examples(sequences, job):
    """Examples of one species, with the features that adapting gives by a network that never saw it."""
    name, size = job
    fold = next(number for number, left_out in enumerate(FOLDS) if name in left_out)
    introns = read_introns(GENOMES[name][1])
    with open_genome(GENOMES[name][0]) as genome:
        offsets = GenomeOffsets(genome)
        usual = adapt.usual_introns(introns, np.ones(len(introns)), offsets)[:size]
        models = adapt.adapt(sequences[fold], usual, introns, offsets, threads=1).sequences
        examples = build_training_set(GENOMES[name][1], [], offsets, 2, size)
        share = INTRONS_OF_A_SPECIES / examples.real.sum()
        examples = _rows(examples, np.random.default_rng(size).random(len(examples.kind)) < share)
        examples = replace(examples, fold=fold_of(examples.introns, adapt.FOLDS))
        features = features_by_fold(examples, models, Evidence(offsets))
    return replace(
        examples, fold=np.full(len(examples.kind), fold), windows=examples.windows[..., :0]
    ), features


def _rows(examples, rows):
    return replace(
        examples, **{name: one[rows] for name, one in vars(examples).items() if name != "grouping"}
    )


def _joined(parts):
    examples, features = zip(*parts, strict=True)
    columns = {
        name: np.concatenate([getattr(one, name) for one in examples])
        for name in vars(examples[0])
        if name not in ("grouping", "introns")
    }
    joined = TrainingSet(introns=np.arange(len(columns["kind"])), grouping="species", **columns)
    return joined, {name: np.concatenate([one[name] for one in features]) for name in features[0]}


def _without(examples, features, fold):
    """The folds that are left are numbered anew."""
    rows = examples.fold != fold
    examples = replace(_rows(examples, rows), fold=np.unique(examples.fold[rows], return_inverse=True)[1])
    return examples, {name: values[rows] for name, values in features.items()}


def model_without(fold, human, species, sequence):
    """Not yet with the terms for evidence from reviewed introns, nor the weights of the judgement."""
    examples, features = _without(*human, fold)
    fitted = fit_default(examples, features, 0, granted_cpus())
    general = fit_default(*_without(*species, fold), 0, granted_cpus(), ANY_SPECIES_DIRECTIONS)
    metrics = cross_validated(examples, fitted)
    return Model(
        kind=KIND,
        recipe="default",
        predictors={ALL_MODES: fitted.predictors[ALL_MODES], ANY_SPECIES: general.predictors[ALL_MODES]},
        metrics={case: found for case, found in metrics.items() if case.endswith("sequence alone")},
        training={
            "introns": pd.Series(examples.kind).value_counts().to_dict(),
            **fitted.notes,
            "credit": CREDIT,
        },
        settings={"thresholds": THRESHOLDS, "origin": Origin.HUMAN.value},
        tables=sequence.tables(),
    )


def with_evidence(model, reviewed):
    terms = {name: Term(**term) for name, term in model.training["evidence_terms"].items()} | reviewed
    features = {ALL_MODES: DIRECTIONS, ANY_SPECIES: ANY_SPECIES_DIRECTIONS}
    predictors = {
        name: with_terms(replace(one, features=tuple(features[name]), parts=one.parts[:1]), terms)
        for name, one in model.predictors.items()
    }
    notes = {
        "evidence": ["junctions", "repeats", "annotation"],
        "evidence_terms": {name: asdict(term) for name, term in terms.items()},
    }
    return replace(model, predictors=predictors, training=model.training | notes)


def build(folder):
    """The models that each lack one of FOLDS, and lastly the whole one."""
    each(partial(network_without, folder), (*FOLDS, ()))
    *human, sequences = kept(folder, "human", partial(human_examples, folder))
    jobs = [(name, size) for name in (*OTHERS, "chr20") for size in ADAPTED_FROM]
    species = kept(folder, "species", lambda: _joined(each(partial(adapted_examples, sequences), jobs)))
    models = kept(
        folder,
        "trees",
        lambda: [model_without(fold, human, species, one) for fold, one in enumerate(sequences)],
    )
    reviewed = reviewed_terms(dict(zip(HUMAN, models, strict=False)))
    models = [with_evidence(model, reviewed) for model in models]
    jobs = [(name, model) for left_out, model in zip(FOLDS, models, strict=False) for name in left_out]
    judged = dict(
        zip(
            (name for name, _ in jobs),
            kept(folder, "judged", lambda: each(judged_examples, jobs)),
            strict=True,
        )
    )
    for model, left_out in zip(models, (*FOLDS, ()), strict=True):
        weights = fit_judgement([one for name, one in judged.items() if name not in left_out])
        yield left_out, replace(model, settings=model.settings | {"judgement": weights})


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("-o", "--output", default=INTRON_MODEL, help="default: replace the bundled model")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    options.folder.mkdir(exist_ok=True)
    for left_out, model in build(options.folder):
        save_model(model, options.folder / f"without-{left_out[0]}.model" if left_out else options.output)
    for name, term in model.training["evidence_terms"].items():
        logging.info("%s: %.2f", name, term["weight"])


if __name__ == "__main__":
    main()
