"""The weights of evidence, from novel introns that GENCODE's annotators reviewed."""

import logging
from dataclasses import replace

import numpy as np
import pandas as pd
from genomes import DATA, HUMAN
from sklearn.linear_model import LogisticRegression

from rnafate.formats.annotation.read import read_structures
from rnafate.introns.assessment import assess, open_scorer
from rnafate.introns.evidence.gather import NO_EVIDENCE
from rnafate.introns.evidence.support import compendium_support
from rnafate.introns.model import load_intron_model
from rnafate.introns.training.evidence_weights import fit_terms
from rnafate.learn.predictor import logit

BENCHMARK_CHROMOSOMES = [f"chr{number}" for number in range(1, 23, 2) if number != 19]


def novel_introns():
    """On the chromosomes that the benchmark does not touch."""
    table = pd.read_csv(DATA / "ion_benchmark/havana_reviewed_introns.tsv.gz", sep="\t")
    return table[(table.prev_annot == "no") & ~table.chrom.isin(BENCHMARK_CHROMOSOMES)].drop_duplicates(
        "coords"
    )


def _lifted(table, annotation):
    """From GRCh38 to the annotation's assembly, by the nearest transcript that both hold."""
    there = {one.id.partition(".")[0]: one for one in read_structures(annotation)}
    anchors = np.array(
        [
            (one.exons[0][0], other.exons[0][0])
            for one in read_structures(DATA / "human/gencode.v30.GRCh38.all_chromosomes.bed12.gz")
            if (other := there.get(one.id.partition(".")[0])) and one.contig == table.chrom.iloc[0]
        ]
    )
    nearest = anchors[abs(table.start.to_numpy()[:, None] - anchors[:, 0]).argmin(axis=1)]
    shift = nearest[:, 1] - nearest[:, 0]
    return table.assign(start=table.start + shift, end=table.end + shift)


def scored_introns(models):
    """Those on the chromosomes whose sequence is at hand, with `log_odds` from each one's model."""
    table, parts = novel_introns(), []
    for chromosome, model in models.items():
        genome, annotation = HUMAN[chromosome]
        some = _lifted(table[table.chrom == chromosome], annotation).reset_index(drop=True)
        with open_scorer(
            [some[["chrom", "start", "end", "strand"]]], genome, NO_EVIDENCE, load_intron_model(model)
        ) as opened:
            found = assess(*opened, threads=1)[0]
        same = found["motif"] == some.splice_site.str.replace("..", "-")
        parts.append(some.assign(log_odds=logit(found["score"], 1e-6))[same])
    return pd.concat(parts)


def reviewed_terms(models):
    """`models` has for each human chromosome a model that did not learn from it."""
    table = novel_introns()
    real = table.label.to_numpy() == 1
    # Most have no sequence here, so their motif and length stand in for what the model would say.
    seen = np.column_stack([table.splice_site != "GT..AG", np.log(table.length)])
    features = {
        "read_support": compendium_support(table.score.to_numpy(float)),
        "donor_repeat": (table.repeat_overlap != "No overlap").to_numpy(float),
        "antisense_exon": (table.ss_antisense == "yes").to_numpy(float),
    }
    terms = fit_terms(
        features, real, LogisticRegression().fit(seen, real).decision_function(seen), np.ones(len(real))
    )
    # The table says only whether either site is in a repeat, so the two share the weight.
    shared = replace(terms["donor_repeat"], weight=terms["donor_repeat"].weight / 2)

    # Strong sites have more reads, so support is fitted against the model itself, lest it count twice.
    scored = scored_introns(models)
    logging.info("%d reviewed introns with sequence, %d rejected", len(scored), (scored.label == 0).sum())
    support = {"read_support": compendium_support(scored.score.to_numpy(float))}
    terms |= fit_terms(
        support, scored.label.to_numpy() == 1, scored.log_odds.to_numpy(), np.ones(len(scored))
    )
    return terms | {"donor_repeat": shared, "acceptor_repeat": shared}
