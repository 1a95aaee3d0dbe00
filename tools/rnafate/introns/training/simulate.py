"""False introns: the junctions that minimap2 finds in simulated long reads but the annotation lacks."""

import logging
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from rnafate.arrays import DataFrame
from rnafate.batches import granted_cpus, map_batches, progress
from rnafate.errors import InputError, UsageError
from rnafate.formats.annotation.read import read_structures
from rnafate.formats.genome import GenomeFile, open_genome
from rnafate.formats.junctions.alignments import skipped_spans
from rnafate.formats.streams import FilePath
from rnafate.formats.tables.tsv import Columns, to_frame
from rnafate.genomics.assembly_check import check_assembly
from rnafate.genomics.genome import Genome
from rnafate.genomics.intron import Introns
from rnafate.genomics.transcript import Structure
from rnafate.introns.extract import bed_columns
from rnafate.introns.training.read_errors import PROFILES, Profile, with_errors
from rnafate.sequence.bases import reverse_complement
from rnafate.wording import counted

log = logging.getLogger(__name__)

READS_AT_ONCE = 100
LEAST_READ = 200
TRUNCATED_SHARE = 0.5  # of reads lack some of the 5' end, as cDNA and direct RNA reads do

Junction = tuple[str, int, int, str]


def _mappy() -> Any:
    try:
        import mappy
    except ImportError as error:
        raise InputError(
            "simulating reads needs minimap2's Python module; install it with: pip install mappy"
        ) from error
    return mappy


def _read(transcript: Structure, genome: Genome, profile: Profile, random: np.random.Generator) -> str:
    sequence = b"".join(genome.fetch(transcript.contig, *exon) for exon in transcript.exons).upper()
    if transcript.strand == "-":
        sequence = reverse_complement(sequence)
    if random.random() < TRUNCATED_SHARE:
        sequence = sequence[random.integers(max(len(sequence) - LEAST_READ, 1)) :]
    return with_errors(sequence, profile, random).decode("latin-1")


def _junctions(hit: Any) -> Iterator[Junction]:
    # trans_strand is relative to the read, which is sense unless minimap2 finds motifs that say otherwise.
    strand = "+" if hit.strand * (hit.trans_strand or 1) > 0 else "-"
    return ((hit.ctg, *span, strand) for span in skipped_spans(hit.r_st, (step[::-1] for step in hit.cigar)))


def _introns(junctions: list[Junction]) -> Introns:
    return Introns.of(*zip(*junctions, strict=True)) if junctions else Introns.concatenate([])


def _spliced_transcripts(annotation: FilePath, genome: Genome) -> list[Structure]:
    """Under the genome's contig names."""
    spliced = [transcript for transcript in read_structures(annotation) if len(transcript.exons) > 1]
    genome.require_shared_contig((transcript.contig for transcript in spliced), annotation)
    found = [replace(one, contig=contig) for one in spliced if (contig := genome.resolve(one.contig))]
    if len(found) < len(spliced):
        log.warning(
            "left out %s on contigs that %s lacks",
            counted(len(spliced) - len(found), "transcript"),
            genome.name,
        )
    return found


def simulated_batches(
    annotation: FilePath,
    genome: FilePath,
    profile_name: str,
    reads: int,
    error_rate: float | None,
    seed: int,
    threads: int | None,
) -> Iterator[Columns]:
    if profile_name not in PROFILES:
        raise UsageError(f"the profile should be one of {', '.join(PROFILES)}, not {profile_name!r}")
    profile, mappy, threads = PROFILES[profile_name], _mappy(), threads or granted_cpus()
    if error_rate is not None:
        profile = profile._replace(error_rate=error_rate)
    found: Counter[Junction] = Counter()
    with open_genome(genome) as opened:
        transcripts = _spliced_transcripts(annotation, opened)
        annotated = [(one.contig, *span, one.strand) for one in transcripts for span in one.introns]
        check_assembly(_introns(annotated), opened, annotation)
        reads = reads if transcripts else 0
        # minimap2 reads a file of its own, and would take fewer forms of it than `Genome` does.
        with tempfile.NamedTemporaryFile(prefix="rnafate-") as copy:
            for contig, size in opened.lengths.items():
                copy.writelines([f">{contig}\n".encode(), opened.fetch(contig, 0, size), b"\n"])
            copy.flush()
            aligner = mappy.Aligner(copy.name, preset=profile.preset, n_threads=threads)

        def align(first: int) -> list[Junction]:
            random, buffer = np.random.default_rng([seed, first]), mappy.ThreadBuffer()
            junctions: list[Junction] = []
            for number in random.integers(len(transcripts), size=min(READS_AT_ONCE, reads - first)):
                read = _read(transcripts[number], opened, profile, random)
                junctions += [
                    at for hit in aligner.map(read, buf=buffer) if hit.is_primary for at in _junctions(hit)
                ]
            return junctions

        with progress("reads", reads) as advance:
            for junctions in map_batches(align, range(0, reads, READS_AT_ONCE), threads, capped=False):
                found.update(junctions)
                advance(READS_AT_ONCE)
    real = {junction[:3] for junction in annotated}
    false = [junction for junction in found if junction[:3] not in real]
    log.info(
        "%s gave %s, including %s",
        counted(reads, "read"),
        counted(len(found), "distinct junction"),
        counted(len(false), "false one"),
    )
    false.sort()
    introns = replace(_introns(false), support=np.array([found[junction] for junction in false], float))
    yield {name: cells for name, cells in bed_columns(introns).items() if not name.endswith("_ids")}


def simulate_introns(
    annotation: FilePath,
    genome: FilePath,
    *,
    profile: str = "ont",
    reads: int = 20_000,
    error_rate: float | None = None,
    allow_noncanonical: bool = False,
    seed: int = 0,
    threads: int | None = None,
) -> DataFrame:
    """False introns, sorted and in BED coordinates, with their simulated reads as `support`. Needs mappy.

    annotation, genome: the true transcripts, and their FASTA.
    profile, error_rate: "ont", "ont-r10", "pacbio" or "pacbio-clr", and errors per base in place of its own.
    reads, seed: how many reads to simulate, and from which random seed.
    allow_noncanonical: go on even if the splice motifs say that the coordinates are of another genome.
    threads: by default, the CPUs that the job was granted.
    """
    options = profile, reads, error_rate, seed, threads
    return to_frame(simulated_batches(annotation, GenomeFile(genome, allow_noncanonical), *options))
