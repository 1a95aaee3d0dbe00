"""The introns to be scored, from one sample or several, with the transcripts that they are part of."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rnafate.arrays import Floats, Indexes, Integers, changes
from rnafate.errors import UsageError
from rnafate.formats.junctions.read import distinct, distinct_rows, load_introns
from rnafate.formats.tables.read import TableInput
from rnafate.genomics.assembly_check import check_assembly
from rnafate.genomics.contigs import contig_key
from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import Introns
from rnafate.genomics.splice_motifs import with_strands


@dataclass(frozen=True, eq=False)
class Chains:
    """One link for each intron of each transcript, by transcript and then by position."""

    row: Indexes  # among the introns
    transcript: Integers  # counted from 0

    @classmethod
    def of(cls, introns: Introns) -> "Chains":
        """From the `transcript_ids`. An id whose introns overlap is not one transcript, and is left out."""
        cells = [] if introns.transcript_ids is None else introns.transcript_ids.tolist()
        named = [row for row, cell in enumerate(cells) if cell and cell != "."]
        row = np.repeat(np.array(named, np.intp), [cells[at].count(",") + 1 for at in named])
        numbers: dict[str, int] = {}
        ids = (numbers.setdefault(name, len(numbers)) for at in named for name in cells[at].split(","))
        keys = np.fromiter(ids, np.int64, len(row)), introns.contig_codes()[1][row], introns.strand[row]
        order = np.lexsort((introns.start[row], *keys[::-1]))
        row, opens = row[order], np.any([changes(key[order]) for key in keys], axis=0)
        transcript = np.cumsum(opens) - 1
        overlaps = ~opens[1:] & (introns.start[row[1:]] <= introns.end[row[:-1]])
        sound = ~np.isin(transcript, transcript[1:][overlaps])
        return cls(row[sound], np.cumsum(opens[sound]) - 1)

    @cached_property
    def bounds(self) -> Indexes:
        """The first link of each transcript, and lastly the number of links."""
        return np.append(np.flatnonzero(changes(self.transcript)), len(self.row))

    def sum_of_others(self, values: Floats) -> Floats:
        """For each link, from a value for each intron: the sum over the transcript's other introns."""
        return np.asarray(np.bincount(self.transcript, values[self.row])[self.transcript] - values[self.row])

    def highest(self, values: Floats, introns: int) -> Floats:
        """For each intron, from a value for each link; 0 for an intron of no transcript."""
        found = np.full(introns, -np.inf)
        np.maximum.at(found, self.row, values)
        return np.where(np.isinf(found), 0, found)


@dataclass(frozen=True, eq=False)
class Samples:
    introns: Introns
    chains: Chains
    counts: Floats  # how many samples hold each intron
    holders: Floats  # how many transcripts or reads do


def _one(source: TableInput, genome: Genome) -> Samples:
    introns, name = load_introns(source, genome)
    check_assembly(introns, genome, name)
    chains, ones = Chains.of(introns), np.ones(len(introns))
    holders = np.bincount(chains.row, minlength=len(introns)) if introns.support is None else introns.support
    return Samples(introns, chains, ones, np.fmax(holders, 1.0))


def _united(earlier: Samples, later: Samples, genome: Genome) -> Samples:
    """Sorted and each once, under the first name that its contig was given."""
    both = Introns.concatenate([earlier.introns, later.introns])
    names = dict.fromkeys(both.contig.tolist())
    first = {contig_key(name): name for name in reversed(names)}
    spelled = {name: first[contig_key(name)] for name in names}
    contigs = np.array([spelled[name] for name in both.contig.tolist()], object)
    both = with_strands(Introns(contigs, both.start, both.end, both.strand), genome)
    rows = distinct_rows(both)
    old, new = np.split(rows, [len(earlier.introns)])
    introns = distinct(both)
    counts = np.zeros((2, len(introns)))
    counts[0, old], counts[1, new] = earlier.counts, later.counts
    chains = Chains(
        np.append(old[earlier.chains.row], new[later.chains.row]),
        np.append(earlier.chains.transcript, later.chains.transcript + len(earlier.chains.bounds) - 1),
    )
    holders = np.bincount(rows, np.append(earlier.holders, later.holders)).astype(float)
    return Samples(introns, chains, counts.sum(axis=0), holders)


def load_samples(sources: Iterable[TableInput], genome: Genome) -> Samples:
    """One source keeps its order and names. Several give their distinct introns, sorted."""
    united = None
    for source in sources:
        sample = _one(source, genome)
        united = sample if united is None else _united(united, sample, genome)
    if united is None:
        raise UsageError("give at least one source of introns")
    return united
