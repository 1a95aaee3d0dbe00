"""Test whether masking a motif does more than masking a random word like it."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.special import stdtr

from rnafate.arrays import Floats, Indexes, Mask
from rnafate.interpret.ablate.baseline import Baseline, Change, Outcome
from rnafate.interpret.ablate.paired import fdr_of_tested
from rnafate.interpret.ablate.sites import DETAILS, SiteFinder, Sites, site_finders
from rnafate.sequence.bases import C, G

CANDIDATES = 60  # scrambles of a motif that a decoy is chosen from
DECOYS_IN_ALL, FEWEST_EACH = 60, 2
MOST_RNAS = 400  # that the decoys are masked in
FEWEST_GENES = 3
GROUPS = {"all": None, "positive": 1, "negative": 0}

# Given the RNAs and a matrix for each of a change's motifs, their sites.
Finder = Callable[[SiteFinder, Sequence[Floats]], list[Sites]]


def _cpg(matrices: Floats) -> Floats:
    return np.asarray((matrices[..., :-1, C] * matrices[..., 1:, G]).sum(axis=-1))


def decoy_of(matrix: Floats, rng: np.random.Generator) -> Floats:
    """Its positions in a random order, and each complemented or not, with as much CpG as can be found.

    That keeps the motif's length, its GC content and how choosy it is.
    """
    drawn = matrix[rng.random((CANDIDATES, len(matrix))).argsort(axis=1)]
    drawn = np.where(rng.random((CANDIDATES, len(matrix), 1)) < 0.5, drawn, drawn[..., ::-1])
    same = np.isclose(drawn, matrix).all(axis=(1, 2))
    return np.asarray(drawn[np.lexsort((np.abs(_cpg(drawn) - _cpg(matrix)).round(1), same))[0]])


def _effects(outcome: Outcome, column: int, members: Mask, genes: Indexes) -> pd.DataFrame:
    """For each change: the shift in probability per masked base, and its variance over genes."""
    rows = outcome.records[["change", "masked_nt"]].astype({"masked_nt": float})
    rows = rows.assign(gene=genes[outcome.rows], delta=outcome.after[:, column] - outcome.before[:, column])
    rows = rows[(outcome.records["status"] == "ok").to_numpy() & members[outcome.rows]]
    rows = rows.groupby(["change", "gene"]).mean()
    sums, size = rows.groupby("change").sum(), rows.groupby("change").size()
    effect = sums["delta"] / sums["masked_nt"]
    squares = ((rows["delta"] - rows["masked_nt"].mul(effect, level="change")) ** 2).groupby("change").sum()
    variance = squares / sums["masked_nt"] ** 2 * size / (size - 1).clip(lower=1)
    return pd.DataFrame({"effect": effect, "variance": variance})[size >= FEWEST_GENES]


def _compared(real: pd.DataFrame, decoys: "pd.Series[float]") -> pd.DataFrame:
    """A motif's own decoys give the centre of its null, and those of all the motifs give the spread."""
    families = decoys.groupby(decoys.index.map(lambda name: name.rpartition(" ")[0]))
    freedom = len(decoys) - families.ngroups
    spread = ((decoys - families.transform("mean")) ** 2).sum() / freedom if freedom else np.nan
    center, size = families.mean().reindex(real.index), families.size().reindex(real.index)
    center, size = center.fillna(decoys.mean()), size.fillna(1)
    beyond = (real["effect"] - center) * np.sign(real["effect"])
    t = beyond / np.sqrt(spread * (1 + 1 / size) + real["variance"])
    return pd.DataFrame({"share": center / real["effect"], "p": np.minimum(2 * stdtr(freedom, -t), 1)})


def against_decoys(
    tests: pd.DataFrame,
    baseline: Baseline,
    outcome: Outcome,
    motifs: Mapping[str, tuple[Sequence[Floats], Finder]],
    classes: tuple[Floats, Indexes],
    seed: int,
) -> pd.DataFrame:
    """The paired `tests` of `motifs`, with an `fdr` that needs each to beat its decoys as well."""
    rng, (truth, genes) = np.random.default_rng(seed), classes
    copies = range(max(FEWEST_EACH, -(-DECOYS_IN_ALL // max(len(motifs), 1))))
    decoys = {
        f"{name} {copy}": ([decoy_of(matrix, rng) for matrix in matrices], find)
        for name, (matrices, find) in motifs.items()
        for copy in copies
    }
    sample = np.sort(rng.permutation(np.unique(genes, return_index=True)[1])[:MOST_RNAS]).tolist()

    def changes() -> Iterator[Change]:
        for finder in site_finders([baseline.transcripts[row] for row in sample], sample):
            for name, (matrices, find) in decoys.items():
                yield from finder.changes(name, find(finder, matrices))

    null, found = baseline.measure(changes(), DETAILS), np.full((len(tests), 2), np.nan)
    for rows in tests.groupby(["label", "group"]).indices.values():
        label, group = tests[["label", "group"]].iloc[rows[0]]
        column, wanted = baseline.labels.index(label), GROUPS[group]
        members = np.full(len(truth), True) if wanted is None else truth[:, column] == wanted
        real, random = (_effects(one, column, members, genes) for one in (outcome, null))
        if len(real) and len(random):
            found[rows] = _compared(real, random["effect"]).reindex(tests["change"].iloc[rows])
    fdr = fdr_of_tested(pd.Series(np.maximum(found[:, 1], tests["p"].to_numpy(float)), tests.index))
    return tests.assign(fdr=fdr, decoy_delta=tests["delta"] * found[:, 0], decoy_p=found[:, 1])
