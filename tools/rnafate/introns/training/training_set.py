"""The real and false introns that a model learns from, with their weights and folds."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rnafate.arrays import Floats, Indexes, Integers, Mask, Texts
from rnafate.errors import InputError
from rnafate.formats.junctions.read import load_introns
from rnafate.formats.tables.read import TableInput
from rnafate.genomics.assembly_check import check_assembly
from rnafate.genomics.intron import REAL, Introns
from rnafate.genomics.offsets import GenomeOffsets
from rnafate.genomics.splice_motifs import with_strands
from rnafate.introns.evidence.junctions import stranded_keys
from rnafate.introns.features.windows import Windows, fetch_windows, has_known_motif
from rnafate.introns.training.decoys import draw_decoys
from rnafate.learn.training.cross_validation import assign_folds
from rnafate.learn.training.fit import Examples
from rnafate.wording import counted

log = logging.getLogger(__name__)

GIVEN = "given"  # the kinds of intron are this, REAL, and those of the decoys
LEAST_REAL = 100
MOST_OF_A_CLASS = 40_000  # beyond this a sample is taken, which bounds time and memory
ENOUGH_REAL = 5_000  # with fewer, each gets more decoys
MOST_IN_ONE_CONTIG = 0.75


@dataclass(frozen=True, eq=False)
class TrainingSet:
    introns: Introns
    windows: Windows
    kind: Texts
    novelty: Floats  # of real introns, with a mean of 1; 1 for the others
    site_is_real: Mask  # introns x (donor, acceptor): whether any real intron uses the site
    site_position: Integers  # the same shape, as genome offsets
    fold: Indexes
    grouping: str  # what a fold keeps together

    @property
    def real(self) -> Mask:
        return np.asarray(self.kind == REAL)


def novelty_weights(introns: Introns) -> Floats:
    """Greater for introns of few and short transcripts, which are as weak as novel introns are."""
    if introns.transcript_ids is None:
        return np.ones(len(introns))
    users: list[list[str]] = [
        ids.split(",") if ids and ids != "." else [] for ids in introns.transcript_ids.tolist()
    ]
    sizes = Counter(name for names in users for name in names)
    return np.array(
        [(len(names) * max(sizes[name] for name in names)) ** -0.5 if names else 1 for names in users]
    )


def _load(source: TableInput, offsets: GenomeOffsets, check_motifs: bool) -> Introns:
    """Those within the genome, under its contig names. A strand that stays unknown is taken as plus."""
    introns, name = load_introns(source, offsets.genome)
    genome = offsets.genome
    genome.require_shared_contig(introns.contig.tolist(), name)
    if check_motifs:
        check_assembly(introns, genome, name)
    inside = offsets.place(introns.contig, introns.start, introns.end)[2]
    if not inside.all():
        log.warning(
            "%s: left out %s lying outside the contigs of %s",
            name,
            counted((~inside).sum(), "intron"),
            genome.name,
        )
    introns = with_strands(introns[inside], genome)
    contig = np.array(list(genome.lengths), object)[offsets.numbers(introns.contig)]
    return replace(introns, contig=contig, strand=np.where(introns.strand == "-", "-", "+"))


def site_positions(introns: Introns, offsets: GenomeOffsets) -> Integers:
    """Introns x (donor, acceptor), as genome offsets; negative on the minus strand."""
    start, end, _ = offsets.place(introns.contig, introns.start, introns.end)
    return np.where(introns.strand == "-", [-end, -start], [start, end]).T


def _sample(keys: Integers, but: Integers, most: int, random: np.random.Generator) -> Indexes:
    """Rows with distinct keys that are not among `but`."""
    distinct, rows = np.unique(keys, return_index=True)
    return np.sort(random.permutation(rows[~np.isin(distinct, but)])[:most])


def _folds(
    introns: Introns, real: Mask, offsets: GenomeOffsets, folds: int, seed: int
) -> tuple[Indexes, str]:
    group, grouping = offsets.numbers(introns.contig), "chromosome"
    sizes = np.bincount(group[real])
    if sizes.max() > MOST_IN_ONE_CONTIG * real.sum():
        start = offsets.place(introns.contig, introns.start, introns.end)[0]
        group = np.searchsorted(np.quantile(start[real], np.arange(1, folds) / folds), start)
        grouping = "stretch of a chromosome"
    examples = Examples((), (REAL,), np.zeros((len(real), 0), np.float32), real[:, None].astype(float))
    usable = min(len(np.unique(group[real])), len(np.unique(group[~real])), folds)
    return assign_folds(examples, group, max(usable, 2), seed), grouping


def build_training_set(
    real_source: TableInput,
    false_sources: Sequence[TableInput],
    offsets: GenomeOffsets,
    folds: int,
    seed: int,
) -> TrainingSet:
    """The real introns, the false ones given, and decoys. A false intron that is also real is dropped."""
    random, genome = np.random.default_rng(seed), offsets.genome
    annotated = _load(real_source, offsets, check_motifs=True)
    taken = stranded_keys(annotated, offsets)
    rows = _sample(taken, taken[:0], MOST_OF_A_CLASS, random)
    if len(rows) < LEAST_REAL:
        raise InputError(
            f"too few real introns to train on: {len(rows)}, where {LEAST_REAL} are needed; give a whole "
            "annotation"
        )
    real, novelty = annotated[rows], novelty_weights(annotated)[rows]

    given = Introns.concatenate([_load(source, offsets, check_motifs=False) for source in false_sources])
    keys = stranded_keys(given, offsets)
    if also_real := np.isin(keys, taken).sum():
        log.warning("left out %s also listed among the real ones", counted(also_real, "false intron"))
    given = given[_sample(keys, taken, MOST_OF_A_CLASS, random)]
    if false_sources and not len(given):
        raise InputError(
            "no false intron is left to train on; give some that are not real, or leave out --false"
        )
    decoys = draw_decoys(real, novelty, genome, min(max(ENOUGH_REAL / len(real), 1), 4), seed)
    decoys = decoys[_sample(stranded_keys(decoys, offsets), np.append(taken, keys), len(decoys), random)]

    kind = np.concatenate(
        [np.full(len(real), REAL, object), np.full(len(given), GIVEN, object), np.asarray(decoys.name)]
    )
    introns = Introns.concatenate([real, given, decoys])
    windows = fetch_windows(introns, genome)
    readable = has_known_motif(windows)
    weights = np.append(novelty / novelty.mean(), np.ones(len(introns) - len(real)))
    introns, kind = introns[readable], kind[readable]
    sites, real_sites = site_positions(introns, offsets), site_positions(annotated, offsets)
    site_is_real = np.column_stack([np.isin(*pair) for pair in zip(sites.T, real_sites.T, strict=True)])
    grouped = _folds(introns, kind == REAL, offsets, folds, seed)
    return TrainingSet(introns, windows[readable], kind, weights[readable], site_is_real, sites, *grouped)
