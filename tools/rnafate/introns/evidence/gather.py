"""The optional evidence, opened together, and its features for a batch of introns."""

import logging
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace

import numpy as np

from rnafate.arrays import Floats, as_list
from rnafate.errors import InputError, UsageError
from rnafate.formats.annotation.repeats import read_repeats
from rnafate.formats.motifs.maxentscan import MaxEntTables, read_maxentscan
from rnafate.formats.streams import FilePath
from rnafate.formats.tracks import Track, open_track
from rnafate.genomics.assembly_check import check_lengths
from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import Introns
from rnafate.genomics.offsets import GenomeOffsets, Intervals
from rnafate.introns.evidence.junctions import JunctionCounts
from rnafate.introns.evidence.maxent import maxent_acceptor, maxent_donor
from rnafate.introns.evidence.reference import Reference, load_reference
from rnafate.introns.evidence.support import Support, load_support, sample_support
from rnafate.introns.features.sequence import FeatureColumns
from rnafate.introns.features.windows import ACCEPTOR, DONOR, Windows

log = logging.getLogger(__name__)

SCAN_BASES = 1 << 20

# The features of each kind of evidence, which is named as its option is.
EVIDENCE_FEATURES = {
    "junctions": ("reads", "neighbour_reads", "read_support", "better_neighbour"),
    "repeats": ("donor_repeat", "acceptor_repeat"),
    "annotation": ("donor_distance", "acceptor_distance", "annotated_site_nearby", "antisense_exon"),
    "phylop": ("donor_phylop", "acceptor_phylop"),
    "phastcons": ("donor_phastcons", "acceptor_phastcons"),
    "maxentscan": ("donor_maxentscan", "acceptor_maxentscan"),
}
EVIDENCE_NAMES = frozenset(name for names in EVIDENCE_FEATURES.values() for name in names)


@dataclass(frozen=True)
class EvidenceFiles:
    """What is known besides the genome. Everything is optional.

    annotation: the reference, as GTF, GFF3 or BED12.
    junctions: files of STAR, regtools, BED, Snaptron or BAM, whose reads are summed.
    compendium: such files from so many samples that absence counts against an intron, as for Snaptron's.
    repeats, soft_masked: RepeatMasker .out, UCSC rmsk, BED or GFF; or else the genome's lower-case bases.
    phylop, phastcons: conservation, as bigWig.
    maxentscan: the folder of MaxEntScan's tables.
    """

    annotation: FilePath | None = None
    junctions: Sequence[FilePath] = ()
    repeats: FilePath | None = None
    soft_masked: bool = False
    phylop: FilePath | None = None
    phastcons: FilePath | None = None
    maxentscan: FilePath | None = None
    compendium: Sequence[FilePath] = ()

    def __post_init__(self) -> None:
        for name in ("junctions", "compendium"):
            object.__setattr__(self, name, tuple(as_list(getattr(self, name))))

    def paths(self) -> list[object]:
        return [*self.junctions, *self.compendium, *vars(self).values()]

    def kinds(self) -> list[str]:
        or_else = {"repeats": self.soft_masked, "junctions": self.compendium}
        return [kind for kind in EVIDENCE_FEATURES if getattr(self, kind) or or_else.get(kind)]


NO_EVIDENCE = EvidenceFiles()


def _by_site(introns: Introns, name: str, values: Floats) -> FeatureColumns:
    """From the values at each intron's left and right end."""
    donor, acceptor = np.where(introns.strand == "-", values.T[::-1], values.T)
    return {f"donor_{name}": donor, f"acceptor_{name}": acceptor}


def _conservation(track: Track, introns: Introns) -> Floats:
    """The mean over the two bases at each end."""
    positions = np.column_stack([introns.start, introns.start + 1, introns.end - 2, introns.end - 1])
    values = np.empty(positions.shape)
    for contig, rows in introns.by_contig():
        values[rows] = track.values(contig, positions[rows])
    pairs = values.reshape(-1, 2, 2)
    return np.asarray(np.where(np.isnan(pairs), pairs[..., ::-1], pairs).mean(axis=2))


@dataclass(frozen=True, eq=False)
class Evidence:
    offsets: GenomeOffsets
    support: Support | None = None
    reference: Reference | None = None
    repeats: Intervals | None = None
    soft_masked: bool = False
    tracks: dict[str, Track] = field(default_factory=dict)
    maxent: MaxEntTables | None = None
    samples: JunctionCounts | None = None  # how many of several inputs hold each intron

    def only(self, kinds: Collection[str]) -> "Evidence":
        """Less the slow kinds that are not among `kinds`."""
        tracks = {name: track for name, track in self.tracks.items() if name in kinds}
        return replace(self, tracks=tracks, maxent=self.maxent if "maxentscan" in kinds else None)

    def features(self, introns: Introns, windows: Windows) -> FeatureColumns:
        """For introns that lie within the genome and have a strand. Evidence left out has no features."""
        start, end, _ = self.offsets.place(introns.contig, introns.start, introns.end)
        features: FeatureColumns = {}
        samples = self.samples.of(start, end, introns.strand) if self.samples else np.zeros(len(start))
        if self.support:
            features |= self.support.features(start, end, introns.strand, samples)
        elif self.samples:
            features["read_support"] = sample_support(samples)
        if self.repeats:
            features |= _by_site(
                introns, "repeat", self.repeats.hold(np.column_stack([start, end - 1])).astype(float)
            )
        if self.soft_masked:
            ends = np.frombuffer(b"".join(self.offsets.genome.fetch_ends(introns, 0, 1)), np.uint8)
            features |= _by_site(introns, "repeat", (ends >= ord("a")).astype(float).reshape(-1, 2))
        if self.reference:
            features |= self.reference.features(start, end, introns.strand)
        for name, track in self.tracks.items():
            features |= _by_site(introns, name, _conservation(track, introns))
        if self.maxent:
            features["donor_maxentscan"] = maxent_donor(self.maxent, windows[:, DONOR])
            features["acceptor_maxentscan"] = maxent_acceptor(self.maxent, windows[:, ACCEPTOR])
        return features


def _load_repeats(path: FilePath, offsets: GenomeOffsets) -> Intervals | None:
    contigs: set[str] = set()
    edges = [np.zeros(0, np.int64)]
    for block in read_repeats(path):
        contigs.update(block.contig.tolist())
        check_lengths(block.lengths, offsets.genome, path)
        start, end, inside = offsets.place(block.contig, block.start, block.end)
        edges.append(Intervals.of(start[inside], end[inside]).edges)
    if not contigs:
        log.warning("%s holds no repeats, and is left out", path)
        return None
    offsets.genome.require_shared_contig(contigs, path)
    return Intervals.of(*np.concatenate(edges).reshape(-1, 2).T)


def _require_lower_case(genome: Genome) -> None:
    for contig, size in genome.lengths.items():
        for start in range(0, size, SCAN_BASES):
            if not genome.fetch(contig, start, min(start + SCAN_BASES, size)).isupper():
                return
    raise InputError("has no lower-case base, so it is not soft-masked; give --repeats instead", genome.name)


@contextmanager
def open_evidence(files: EvidenceFiles, introns: Introns, offsets: GenomeOffsets) -> Iterator[Evidence]:
    """The evidence for `introns` and for any junction close to one of them."""
    if files.repeats and files.soft_masked:
        raise UsageError("give either --repeats or --soft-masked, not both")
    if files.soft_masked:
        _require_lower_case(offsets.genome)
    with ExitStack() as stack:
        paths = {"phylop": files.phylop, "phastcons": files.phastcons}
        tracks = {name: stack.enter_context(open_track(path)) for name, path in paths.items() if path}
        for track in tracks.values():
            offsets.genome.require_shared_contig(set(track.lengths), track.name)
            check_lengths(track.lengths, offsets.genome, track.name)
        yield Evidence(
            offsets=offsets,
            tracks=tracks,
            maxent=read_maxentscan(files.maxentscan) if files.maxentscan else None,
            repeats=_load_repeats(files.repeats, offsets) if files.repeats else None,
            soft_masked=files.soft_masked,
            reference=load_reference(files.annotation, introns, offsets) if files.annotation else None,
            support=load_support(files.junctions, files.compendium, introns, offsets)
            if "junctions" in files.kinds()
            else None,
        )
