"""Everything that the genome alone says of an intron."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rnafate.arrays import Floats, Indexes, Integers
from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import Introns
from rnafate.introns.features.artifact_signs import (
    COPY_WORD,
    direct_repeat,
    flank_similarity,
    high_copy_shares,
)
from rnafate.introns.features.network import SiteNetwork
from rnafate.introns.features.sites import (
    BRANCH_WIDTH,
    CONTEXT_SHAPES,
    CORE_SHAPES,
    SiteModel,
    Table,
    branch_features,
)
from rnafate.introns.features.windows import (
    ACCEPTOR,
    DONOR,
    SITES,
    Windows,
    around,
    flipped,
    is_canonical,
    motifs,
)
from rnafate.sequence.bases import A, Bases, C, G, N, encode

FeatureColumns = dict[str, NDArray[Any]]

NEARBY = 20  # nt within which another site competes, or is offered as the alternative
NETWORK_SHARE = 0.6  # of a site's strength; the tables give the rest
LOG_LENGTHS = np.arange(0, 16.25, 0.0625)  # natural logs, up to beyond the longest intron
COMPOSITION = ("gc", "cpg_ratio", "cpg_island")
# The minor (U12) spliceosome's donor, after its first two bases, and its branch site (Sharp and Burge 1997).
# A genome has too few such introns to fit a matrix to.
MINOR_DONOR = encode(b"ATCCTT")
MINOR_DONOR_WEIGHTS = np.array([2, 2, 2, 2, 1.5, 1], np.float32)
MINOR_BRANCH = encode(b"TCCTTAAC")
MINOR_BRANCH_SPAN = (-35, -4)


@dataclass(frozen=True, eq=False)
class SequenceModel:
    """The fitted tables behind the features. A model file of format 1 has no network and no lengths."""

    donor: SiteModel
    acceptor: SiteModel
    branch: Table
    high_copy: NDArray[np.uint8]
    network: SiteNetwork | None = None
    lengths: Table | None = None  # at each of LOG_LENGTHS, the log of how common such introns are

    def core_strength(self, windows: Windows) -> NDArray[np.float32]:
        return self.donor.core_strength(windows[:, DONOR]) + self.acceptor.core_strength(windows[:, ACCEPTOR])

    def strengths(self, bases: Bases, site: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Of one site's windows: that of the core alone, and that of all 400 nt."""
        tables, rows = (
            (self.donor, self.acceptor)[site],
            np.ascontiguousarray(bases).view(f"V{bases.shape[1]}")[:, 0],
        )
        _, first, copies = np.unique(rows, return_index=True, return_inverse=True)
        bases = bases[first]  # introns share sites, and their alternatives even more
        whole = (core := tables.core_strength(bases)) + tables.context_strength(bases)
        if self.network:
            whole += np.float32(NETWORK_SHARE) * (self.network.strength(bases, site) - whole)
        return core[copies], whole[copies]

    def tables(self) -> dict[str, NDArray[Any]]:
        tables: dict[str, NDArray[Any]] = {"branch": self.branch, "high_copy": self.high_copy}
        for name, site in zip(SITES, (self.donor, self.acceptor), strict=True):
            tables |= {f"{name}_core": site.core, f"{name}_context": site.context}
        if self.lengths is not None:
            tables["lengths"] = self.lengths
        return tables | dict(self.network.arrays() if self.network else {})

    @classmethod
    def from_tables(cls, tables: Mapping[str, NDArray[Any]]) -> "SequenceModel":
        """Raises ValueError or KeyError unless they are what `tables` gives."""

        def table(name: str, shape: tuple[int, ...], kind: type = np.float32) -> NDArray[Any]:
            if (
                tables[name].shape != shape
                or tables[name].dtype != kind
                or not np.isfinite(tables[name]).all()
            ):
                raise ValueError(f"table {name} is not as this version writes it")
            return tables[name]

        donor, acceptor = (
            SiteModel(
                site, table(f"{name}_core", CORE_SHAPES[site]), table(f"{name}_context", CONTEXT_SHAPES[site])
            )
            for site, name in enumerate(SITES)
        )
        return cls(
            donor,
            acceptor,
            table("branch", (BRANCH_WIDTH, 5)),
            table("high_copy", (4**COPY_WORD // 8,), np.uint8),
            SiteNetwork.from_arrays(tables) if "head" in tables else None,
            table("lengths", LOG_LENGTHS.shape) if "lengths" in tables else None,
        )


def _minor_spliceosome(windows: Windows) -> NDArray[Any]:
    """Weighted matches to the U12 donor, and to the U12 branch site where the donor is close enough."""
    score = ((around(windows[:, DONOR], 2, 8) == MINOR_DONOR) * MINOR_DONOR_WEIGHTS).sum(axis=1)
    close = np.flatnonzero(score >= 8)
    bases = around(windows[close, ACCEPTOR], *MINOR_BRANCH_SPAN)
    places = np.lib.stride_tricks.sliding_window_view(bases, len(MINOR_BRANCH), axis=1)
    result = np.zeros(len(windows), np.float32)
    result[close] = score[close] + (places == MINOR_BRANCH).sum(axis=2).max(axis=1)
    return result


def _ag_free_length(acceptors: Bases) -> Indexes:
    """Splicing takes the first AG after the branch point, so a real acceptor has none just before it."""
    bases = around(acceptors, -62, -2)
    is_ag = (bases[:, :-1] == A) & (bases[:, 1:] == G)
    is_ag[:, 0] = True
    return np.asarray(is_ag[:, ::-1].argmax(axis=1))


def _ratio(above: NDArray[Any], below: NDArray[Any]) -> Floats:
    return np.asarray(above / np.where(below > 0, below, np.nan))


def sequence_features(model: SequenceModel, windows: Windows, length: Integers) -> FeatureColumns:
    """The features that need only the 200 nt on each side of both sites."""
    donors, acceptors, motif = windows[:, DONOR], windows[:, ACCEPTOR], motifs(windows)
    features: FeatureColumns = {
        "gc_ag": motif == "GC-AG",
        "at_ac": motif == "AT-AC",
        "noncanonical": ~is_canonical(windows) | (length < 4),
    }
    opposite, other_strand = [], flipped(around(windows, -3 * NEARBY, 3 * NEARBY))
    for name, site in zip(SITES, (model.donor, model.acceptor), strict=True):
        bases = windows[:, site.site]
        core, strength = model.strengths(bases, site.site)
        features |= {f"{name}_core": core, f"{name}_strength": strength}
        features[f"{name}_rival"] = site.strongest(bases, -NEARBY, NEARBY, but_own=True)[0] - core
        opposite.append(site.strongest(other_strand[:, site.site], -NEARBY, NEARBY)[0])
    if model.lengths is not None:
        features["usual_length"] = np.interp(np.log(length), LOG_LENGTHS, model.lengths)
    strong = (windows == C) | (windows == G)
    cpg = (donors[:, :-1] == C) & (donors[:, 1:] == G)
    copies = high_copy_shares(windows, model.high_copy)
    return features | {
        "weaker_site": np.minimum(features["donor_strength"], features["acceptor_strength"]),
        "both_sites": features["donor_strength"] + features["acceptor_strength"],
        "opposite_strand": np.minimum(*opposite),
        **branch_features(model.branch, acceptors),
        "ag_free_length": _ag_free_length(acceptors),
        "minor_spliceosome": _minor_spliceosome(windows),
        "length": length,
        "site_gc": _ratio(strong.sum(axis=(1, 2)), (windows != N).sum(axis=(1, 2))),
        "donor_cpg": cpg.sum(axis=1),
        "direct_repeat": direct_repeat(windows),
        "flank_similarity": flank_similarity(windows),
        "donor_high_copy": copies[:, DONOR],
        "acceptor_high_copy": copies[:, ACCEPTOR],
    }


def composition_features(introns: Introns, genome: Genome) -> FeatureColumns:
    """GC and CpG of the whole intron, ignoring N. The time this takes grows with the introns' length."""
    counts = np.zeros((len(introns), 4))
    for contig, rows in introns.by_contig():
        for row in rows.tolist():
            bases = encode(genome.fetch(contig, int(introns.start[row]), int(introns.end[row])))
            is_c, is_g = bases == C, bases == G
            counts[row] = [
                np.count_nonzero(found) for found in (is_c, is_g, is_c[:-1] & is_g[1:], bases != N)
            ]
    c, g, cpg, known = counts.T
    gc, ratio = _ratio(c + g, known), _ratio(cpg * known, c * g)
    # Gardiner-Garden and Frommer 1987.
    return {"gc": gc, "cpg_ratio": ratio, "cpg_island": (gc > 0.5) & (ratio > 0.6) & (known >= 200)}
