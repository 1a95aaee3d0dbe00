"""From the counts of nuclear and cytoplasmic samples to each RNA's log ratio and call."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
import pandas as pd

from rnafate.arrays import Floats
from rnafate.batches import granted_cpus
from rnafate.errors import InputError
from rnafate.formats.annotation.read import read_structures
from rnafate.formats.expression.compartments import Sides
from rnafate.formats.expression.counts import LEAST_GENES, Sample
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.ids import IdIndex
from rnafate.localization.labelling.rules import MAX_PADJ, Bounds
from rnafate.wording import counted

log = logging.getLogger(__name__)

RATIO = "nuclear_ratio"  # as predict names it
LEAST_READS = 10  # on average in some fraction, once normalized
PSEUDOCOUNT = 0.5


def _matrix(samples: Sequence[Sample]) -> pd.DataFrame:
    """Ids x samples."""
    counts = pd.concat([one.counts for one in samples], axis=1, ignore_index=True)
    if (complete := counts.notna().all(axis=1)).mean() < 0.9:
        cause = (
            f"there is a count in every sample for only {complete.sum():,} of {counted(len(counts), 'id')}"
        )
        raise InputError(f"{cause}; count all samples against one annotation")
    if not complete.all():
        log.warning("left out %s for which some sample has no count", counted((~complete).sum(), "id"))
    if empty := [one.name for one, total in zip(samples, counts.sum(), strict=True) if not total]:
        raise InputError("has no reads; leave this sample out", empty[0])
    return counts[complete]


def _by_gene(counts: pd.DataFrame, annotation: FilePath) -> pd.DataFrame:
    """Reads are shared out among isoforms only roughly, so the one with most stands for their sum."""
    transcripts = read_structures(annotation)
    found = IdIndex(one.id for one in transcripts).find_all(counts.index)
    genes = [
        (at >= 0 and transcripts[at].gene_id) or name for at, name in zip(found, counts.index, strict=True)
    ]
    main = counts.sum(axis=1).groupby(genes, sort=False).idxmax()
    return counts.groupby(genes, sort=False).sum().set_axis(main.to_numpy())


def _adjusted_p(
    counts: pd.DataFrame, fractions: list[str], pairs: Sequence[tuple[str, str]], threads: int | None
) -> Floats:
    """Pairs of fractions x ids, by DESeq2's Wald test."""
    from pydeseq2.dds import DeseqDataSet
    from pydeseq2.default_inference import DefaultInference
    from pydeseq2.ds import DeseqStats

    names, inference = (
        list(map(str, range(len(fractions)))),
        DefaultInference(n_cpus=threads or granted_cpus()),
    )
    matrix, design = (
        pd.DataFrame(counts.round().to_numpy(np.int64).T, names).rename(columns=str),
        pd.DataFrame({"fraction": fractions}, names),
    )
    # It warns of slow convergence and few replicates, in its own terms.
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        fitted = DeseqDataSet(
            counts=matrix, metadata=design, design="~fraction", inference=inference, quiet=True
        )
        fitted.deseq2()
        tests = [DeseqStats(fitted, ["fraction", *pair], inference=inference, quiet=True) for pair in pairs]
        for test in tests:
            test.summary()
    return np.array([test.results_df["padj"] for test in tests], float)


def call_counts(
    replicates: Mapping[str, Sequence[Sample]],
    sides: Sides,
    bounds: Bounds,
    max_padj: float | None,
    annotation: FilePath | None,
    threads: int | None,
) -> pd.DataFrame:
    """The log2 of the richest nuclear fraction over the richest cytoplasmic one, and a call if sure."""
    from pydeseq2.preprocessing import deseq2_norm

    fractions = [fraction for fraction, samples in replicates.items() for _ in samples]
    counts = _matrix([sample for samples in replicates.values() for sample in samples])
    counts = counts if annotation is None else _by_gene(counts, annotation)
    if (everywhere := int((counts > 0).all(axis=1).sum())) < LEAST_GENES:
        cause = (
            f"there are reads in every sample for only {counted(everywhere, 'id')}, and normalizing needs "
            f"{LEAST_GENES}"
        )
        raise InputError(f"{cause}; give the counts of all genes")
    means = deseq2_norm(counts.T)[0].groupby(fractions, sort=False).mean().T
    expressed = means.max(axis=1) >= LEAST_READS
    if not expressed.any():
        raise InputError(f"no id has {LEAST_READS} reads on average in any fraction; are these raw counts?")
    counts, means = counts[expressed], means[expressed]
    inside, outside = (
        means[[name for name in means if sides.is_nuclear(name) is side]] for side in (True, False)
    )
    ratio = np.log2((inside.max(axis=1) + PSEUDOCOUNT) / (outside.max(axis=1) + PSEUDOCOUNT)).to_numpy()
    calls = bounds.call(1 / (1 + 2**ratio))
    if len(fractions) == len(replicates):
        log.warning("no fraction has replicates, so the ratio alone decides each call")
    elif (threshold := MAX_PADJ if max_padj is None else max_padj) < 1:
        padj = _adjusted_p(counts, fractions, list(product(inside, outside)), threads)
        pair = inside.to_numpy().argmax(axis=1) * outside.shape[1] + outside.to_numpy().argmax(axis=1)
        calls[~(padj[pair, np.arange(len(pair))] < threshold)] = np.nan
    log.info(
        "there are enough reads for a ratio in %s of %s",
        f"{expressed.sum():,}",
        counted(len(expressed), "id"),
    )
    return pd.DataFrame({"id": counts.index, "gene_id": None, "symbol": None, "nuclear": calls, RATIO: ratio})
