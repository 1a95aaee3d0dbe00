"""Cluster labels by the rows that they share, and compare two such trees."""

import re
from collections.abc import Sequence

import numpy as np

from rnafate.arrays import Floats


def cluster(values: Floats) -> Floats:
    """SciPy's linkage matrix for the columns: average linkage on cosine distance.

    A column of zeros shares nothing with any other.
    """
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import pdist

    merges: Floats = linkage(np.nan_to_num(pdist(values.T, "cosine"), nan=1.0).clip(0), "average")
    return merges


def newick(merges: Floats, names: Sequence[str]) -> str:
    """A node's height above the leaves is the distance at which its two branches join."""
    quoted = [
        name if re.fullmatch(r"[\w.-]+", name) else "'" + name.replace("'", "''") + "'" for name in names
    ]
    nodes = [(name, 0.0) for name in quoted]
    for left, right, height, _ in merges.tolist():
        branches = [f"{text}:{height - below:.4f}" for text, below in (nodes[int(left)], nodes[int(right)])]
        nodes.append((f"({','.join(branches)})", height))
    return nodes[-1][0] + ";"


def _splits(merges: Floats) -> set[frozenset[int]]:
    """For each inner branch, the leaves on the side away from leaf 0."""
    leaves = frozenset(range(len(merges) + 1))
    clades = [frozenset([leaf]) for leaf in sorted(leaves)]
    for left, right in merges[:, :2].astype(int):
        clades.append(clades[left] | clades[right])
    return {leaves - clade if 0 in clade else clade for clade in clades if 1 < len(clade) < len(leaves) - 1}


def robinson_foulds(first: Floats, second: Floats) -> int:
    """How many splits only one of the two unrooted trees has: from 0 to 2 x (leaves - 3)."""
    return len(_splits(first) ^ _splits(second))
