"""Mask the motifs that `motifs` found, and compare each label's set of them with random sets."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from rnafate.arrays import Floats, Indexes
from rnafate.batches import map_batches, progress
from rnafate.formats.motifs.databases import iupac_word
from rnafate.formats.tables.columns import find_column, require_column, table_error
from rnafate.formats.tables.read import TableInput, read_table
from rnafate.genomics.transcript import Transcript
from rnafate.interpret.ablate.baseline import Baseline, Change
from rnafate.interpret.ablate.paired import paired_t
from rnafate.interpret.ablate.settings import AblationSettings
from rnafate.interpret.ablate.sites import SiteFinder, Sites, site_finders
from rnafate.localization.inputs import BATCH_BASES, BATCH_RECORDS
from rnafate.sequence.bases import BASES
from rnafate.sequence.iupac import IUPAC, consensus_of
from rnafate.sequence.kmers import KMER_REGIONS

log = logging.getLogger(__name__)

CANDIDATES = 4  # random words drawn for each one kept
LEAST_POOL = 100
HOPELESS = 0.1  # once this share of all the random sets has done as well, the p-value cannot fall below it
FEWEST_RNAS = 3


@dataclass(frozen=True)
class MotifSet:
    """What is masked at once: one motif, or all those that point toward a label or away from it."""

    name: str
    label: str
    away: bool
    words: tuple[tuple[str, str], ...]  # consensus and segment
    pooled: bool = False

    def sites_of(self, finder: SiteFinder, matrices: Sequence[Floats]) -> list[Sites]:
        """Of the words that `matrices` spell, each in the segment of one of its own."""
        pairs = zip(matrices, self.words, strict=True)
        return [finder.word_sites(consensus_of(matrix), segment) for matrix, (_, segment) in pairs]


def read_motif_sets(source: TableInput, labels: Sequence[str], top: int) -> list[MotifSet]:
    """The first `top` motifs of each label, one by one and then pooled. Only `consensus` is required."""
    table = read_table(source, ("consensus", "motif", "segment", "direction"))
    require_column(table, "consensus")
    defaults = {"consensus": "", "motif": "", "label": "", "segment": "rna", "direction": "toward"}
    columns = [
        table[found].astype("string").fillna(default).tolist()
        if (found := find_column(table, name))
        else [default] * len(table)
        for name, default in defaults.items()
    ]
    singles: dict[str, list[MotifSet]] = {label: [] for label in labels}
    foreign, meanings = set(), dict[str, tuple[str, str]]()
    for row, (consensus, name, label, segment, direction) in enumerate(zip(*columns, strict=True)):
        word = iupac_word(consensus, table, row)
        if segment not in KMER_REGIONS:
            raise table_error(table, f"a segment is {', '.join(KMER_REGIONS)}, not {segment!r}", row)
        name = name or (word if segment == "rna" else f"{segment}:{word}")
        if meanings.setdefault(name, (word, segment)) != (word, segment):
            raise table_error(table, f"two different motifs are named {name}; rename one", row)
        for one in [label] if label else labels:
            if one not in singles:
                foreign.add(one)
            elif len(singles[one]) < top and all(name != other.name for other in singles[one]):
                singles[one].append(MotifSet(name, one, direction == "away", ((word, segment),)))
    if foreign:
        cause = f"the model has no label {', '.join(sorted(foreign))}"
        if not any(singles.values()):
            raise table_error(table, f"{cause}; give the --model that the motifs came from")
        log.warning("%s, so those motifs are left out", cause)
    sets = [single for of_label in singles.values() for single in of_label]
    for label, of_label in singles.items():
        for away, direction in enumerate(("toward", "away")):
            if words := tuple(single.words[0] for single in of_label if single.away == away):
                sets.append(MotifSet(f"all:{direction}:{label}", label, bool(away), words, pooled=True))
    return sets


def motif_changes(transcripts: Sequence[Transcript], sets: Sequence[MotifSet]) -> Iterator[Change]:
    for finder in site_finders(transcripts):
        for name, words in {one.name: one.words for one in sets}.items():
            yield from finder.changes(name, [finder.word_sites(*word) for word in words])


def _random_words(
    finder: SiteFinder, word: str, segment: str, real: Sequence[Sites], size: int, rng: np.random.Generator
) -> list[Sites]:
    """The sites of words like `word`: as long, as ambiguous, of the same segment, and about as common.

    They are read from the RNAs themselves, clear of the `real` sites.
    """
    width, bases = len(word), finder.batch.bases
    starts, _ = finder.word_sites("N" * width, segment)
    taken = np.append(0, finder.covered(real).cumsum())
    starts = starts[taken[starts + width] == taken[starts]]
    if not len(starts):
        return [(starts, width)]
    alike = [
        [[other for other, allowed in IUPAC.items() if len(allowed) == len(IUPAC[code]) and base in allowed]
         for base in BASES]
        for code in word
    ]  # fmt: skip
    drawn = []
    for start in rng.choice(starts, CANDIDATES * size):
        options = [of_code[base] for of_code, base in zip(alike, bases[start : start + width], strict=True)]
        picks = rng.random(width)
        letters = [codes[int(pick * len(codes))] for codes, pick in zip(options, picks, strict=True)]
        drawn.append(finder.word_sites("".join(letters), segment))
    wanted = len(finder.word_sites(word, segment)[0])
    return sorted(drawn, key=lambda sites: abs(len(sites[0]) - wanted))[:size]


def against_random_sets(
    baseline: Baseline, motifs: MotifSet, rows: Indexes, settings: AblationSettings
) -> tuple[float, Floats, float]:
    """The set's t statistic on a sample of `rows`, those of random sets, and its p-value among them."""
    rng, column = np.random.default_rng(settings.seed), baseline.labels.index(motifs.label)
    sample = np.sort(rng.permutation(rows)[: settings.sample]).tolist()
    if len(sample) < FEWEST_RNAS or not settings.random_sets:
        return np.nan, np.empty(0), np.nan
    finder = SiteFinder([baseline.transcripts[row] for row in sample], sample)

    def t_of(sets: Sequence[Sequence[Sites]]) -> list[float]:
        _, after, _ = baseline.predict([change for found in sets for change in finder.changes("", found)])
        deltas = after[:, column].reshape(len(sets), -1) - baseline.probabilities[sample, column]
        return [float(np.nan_to_num(paired_t(row[~np.isnan(row)])[0])) for row in deltas]

    real = [finder.word_sites(*word) for word in motifs.words]
    if not any(len(starts) for starts, _ in real):
        return np.nan, np.empty(0), np.nan
    size = max(LEAST_POOL, settings.random_sets // len(real))
    pools = [_random_words(finder, *word, real, size, rng) for word in motifs.words]
    draws = [[pool[rng.integers(len(pool))] for pool in pools] for _ in range(settings.random_sets)]
    at_once = max(1, min(BATCH_RECORDS // len(sample), BATCH_BASES // len(finder.batch.bases)))
    batches = (draws[at : at + at_once] for at in range(0, len(draws), at_once))
    observed, random, as_strong = t_of([real])[0], [], 0
    with progress("random sets", len(draws)) as advance:
        for t in chain.from_iterable(map_batches(t_of, batches, baseline.threads)):
            random.append(t)
            advance(1)
            as_strong += t >= observed if motifs.away else t <= observed
            if as_strong > HOPELESS * len(draws):  # Besag and Clifford's sequential p-value
                return observed, np.array(random), as_strong / len(random)
    return observed, np.array(random), (as_strong + 1) / (len(random) + 1)
