"""The three recipes: which features each takes from a transcript."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from rnafate import __version__
from rnafate.arrays import Matrix
from rnafate.errors import InputError
from rnafate.genomics.transcript import Transcript
from rnafate.localization.features.block import Block, shares
from rnafate.localization.features.composition import composition, kmer_descriptions, lengths
from rnafate.localization.features.exons import exon_structure
from rnafate.localization.features.extras import EXTRAS
from rnafate.localization.features.protein import Proteins, codon_use, targeting
from rnafate.localization.features.signals import signals
from rnafate.localization.segments import SEGMENTS, reading_frames, segment_spans, without_tail
from rnafate.sequence.batch import SequenceBatch
from rnafate.sequence.kmers import SIZES, by_size, count_kmers


def _default(transcripts: Sequence[Transcript]) -> Iterator[Block]:
    frames = reading_frames(transcripts)
    sequences = [
        without_tail(transcript, end) for transcript, (_, end) in zip(transcripts, frames, strict=True)
    ]
    batch, proteins = SequenceBatch(sequences), Proteins(sequences, frames)
    yield lengths(frames, batch)
    yield from composition(sequences, frames, batch)
    yield from signals(batch, np.array([end for _, end in frames], np.intp))
    yield from codon_use(proteins)
    yield from targeting(proteins)
    yield exon_structure([transcript.structure for transcript in transcripts])


def _rnalight(transcripts: Sequence[Transcript]) -> Iterator[Block]:
    """As the published program: matches do not overlap, and all three sizes share one total."""
    counts = count_kmers([transcript.sequence for transcript in transcripts], overlapping=False)
    yield Block(kmer_descriptions("rna", SIZES), shares(counts))


def _rnagps(transcripts: Sequence[Transcript]) -> Iterator[Block]:
    """The frequencies of each size in each segment add up to 1, or are 0 where the segment is absent."""
    spans = [segment_spans(transcript) for transcript in transcripts]
    for segment in SEGMENTS:
        pieces = [one.sequence[slice(*span[segment])] for one, span in zip(transcripts, spans, strict=True)]
        for size, counts in by_size(count_kmers(pieces), SIZES).items():
            yield Block(kmer_descriptions(segment, (size,)), shares(counts))


BASE_RECIPES = {"default": _default, "rnalight": _rnalight, "rnagps": _rnagps}


@dataclass(frozen=True)
class Recipe:
    base: str
    extras: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """As models and feature tables record it, such as `default+rbp`."""
        return "+".join([self.base, *self.extras])

    def includes(self, other: "Recipe") -> bool:
        return self.base == other.base and set(other.extras) <= set(self.extras)

    def blocks(self, transcripts: Sequence[Transcript]) -> Iterator[Block]:
        yield from BASE_RECIPES[self.base](transcripts)
        for extra in self.extras:
            yield EXTRAS[extra]([transcript.sequence for transcript in transcripts])

    @cached_property
    def layout(self) -> list[Block]:
        """The groups of features, with no rows."""
        return list(self.blocks([]))

    @cached_property
    def descriptions(self) -> dict[str, str]:
        """Plain words for each feature, by name, in the order of the matrix's columns."""
        return {name: words for block in self.layout for name, words in block.descriptions.items()}

    def matrix(self, transcripts: Sequence[Transcript]) -> Matrix:
        """Transcripts x features. The transcripts must have been through `with_cds`."""
        return np.concatenate([block.values for block in self.blocks(transcripts)], axis=1, dtype=np.float32)


@cache
def recipe_named(name: str) -> Recipe:
    base, *extras = name.split("+")
    if base not in BASE_RECIPES or not set(extras) <= set(EXTRAS):
        raise InputError(
            f"there is no recipe {name!r}; rnafate {__version__} has {', '.join(BASE_RECIPES)}, and the "
            f"extras {', '.join(EXTRAS)}"
        )
    return Recipe(base, tuple(sorted(set(extras))))


def extended(recipe: str, extras: Sequence[str]) -> str:
    return recipe_named("+".join([recipe, *extras])).name
