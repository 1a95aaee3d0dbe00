"""Apply each variant to the transcripts that it touches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from rnafate.arrays import Span
from rnafate.errors import InputError
from rnafate.formats.variants import Variant
from rnafate.genomics.contigs import contig_key
from rnafate.genomics.genome import Genome
from rnafate.genomics.transcript import Structure, Transcript
from rnafate.interpret.ablate import splice_sites
from rnafate.interpret.ablate.baseline import NO_ROW, Change, Outcome
from rnafate.sequence.bases import clean_sequence, reverse_complement
from rnafate.sequence.orfs import translation_end

DETAILS = ("chrom", "start", "end", "segment", "consequence", *splice_sites.DETAILS)
MOST_MISMATCHES = 0.2  # of the variants; by chance, three in four would differ on another build


class VariantIndex:
    def __init__(self, variants: Sequence[Variant]) -> None:
        numbers = defaultdict[str, list[int]](list)
        for number in sorted(range(len(variants)), key=lambda number: variants[number].start):
            numbers[contig_key(variants[number].contig)].append(number)
        self.variants, self._contigs = variants, {}
        for contig, own in numbers.items():
            starts, ends = np.array([(variants[at].start, variants[at].end) for at in own]).T
            self._contigs[contig] = np.array(own), starts, ends, np.maximum.accumulate(ends)

    def touching(self, structure: Structure | None) -> list[int]:
        """The numbers of the variants from its first base to its last."""
        if structure is None or (contig := contig_key(structure.contig)) not in self._contigs:
            return []
        (numbers, starts, ends, reach), low, high = (
            self._contigs[contig],
            structure.exons[0][0],
            structure.exons[-1][1],
        )
        near = slice(np.searchsorted(reach, low, side="right"), np.searchsorted(starts, high))
        return list(numbers[near][ends[near] > low].tolist())

    def hosts(self, transcripts: list[Transcript]) -> list[Transcript]:
        return [one for one in transcripts if self.touching(one.structure)]


def faults(variants: Sequence[Variant], genome: Genome, source: object) -> list[str | None]:
    """Why each variant cannot be applied, if it cannot."""
    genome.require_shared_contig((one.contig for one in variants), source)
    found: list[str | None] = []
    for one in variants:
        if genome.resolve(one.contig) is None:
            found.append("no_transcript")
        elif (
            genome.fetch(one.contig, one.stated_start, one.stated_start + len(one.stated)).upper()
            != one.stated
            and one.stated != b"N"
        ):
            found.append("reference_differs")
        else:
            found.append("not_spelt_out" if one.bases is None else None)
    checked = len(found) - found.count("no_transcript")
    if (wrong := found.count("reference_differs")) > MOST_MISMATCHES * checked:
        cause = f"{wrong} of {checked} reference alleles differ from {genome.name}"
        raise InputError(f"{cause}; the variants are probably of another genome build", source)
    return found


def _exons_after(exons: Sequence[Span], variant: Variant, host: int | None) -> tuple[Span, ...]:
    """On the changed chromosome. The exon numbered `host` gets the new bases; exons that abut merge."""
    start, end, size = variant.start, variant.end, len(variant.bases or b"")
    moved: list[Span] = []
    for number, (low, high) in enumerate(exons):
        length = high - low - max(min(high, end) - max(low, start), 0) + size * (number == host)
        low = (
            low if low < start or (low == start and number == host) else max(low, end) + size - (end - start)
        )
        if moved and moved[-1][1] == low:
            moved[-1] = moved[-1][0], low + length
        elif length:
            moved.append((low, low + length))
    return tuple(moved)


def _coding_after(
    transcript: Transcript, sequence: bytes, low: int, high: int
) -> tuple[Span | None, str, str]:
    """The CDS, the segment and the consequence, once `low` to `high` of the RNA have changed."""
    (start, end), growth = transcript.cds or (0, 0), len(sequence) - len(transcript.sequence)
    if not transcript.coding or start == end:  # the recipe finds the longest ORF afresh
        return None, "rna", "noncoding"
    if high <= start:
        return (start + growth, end + growth), "utr5", "untranslated"
    if low >= end:
        return (start, end), "utr3", "untranslated"
    if low < start + 3:
        return None, "cds", "start_lost"
    last = translation_end(sequence, start, low)
    in_frame = (
        "stop_gained" if last < end + growth else "stop_lost" if last > end + growth + 2 else "in_frame"
    )
    return (start, last), "cds", "frameshift" if growth % 3 else in_frame


def applied(transcript: Transcript, variant: Variant) -> tuple[Transcript, str, str]:
    """The RNA with the variant, spliced as before; the segment that it begins in; and its consequence."""
    structure, bases = transcript.structure, variant.bases or b""
    assert structure is not None
    inside = (low <= variant.start < high and (variant.end > low) for low, high in structure.exons)
    host = next((number for number, holds in enumerate(inside) if holds), None)
    low, high = structure.spliced(variant.start), structure.spliced(variant.end)
    changed = replace(
        transcript, structure=replace(structure, exons=_exons_after(structure.exons, variant, host))
    )
    if host is None and low == high:
        return changed, "intron", "intronic"
    new = clean_sequence(bases) if host is not None else b""
    if structure.strand == "-":
        new, low, high = (
            reverse_complement(new),
            len(transcript.sequence) - high,
            len(transcript.sequence) - low,
        )
    sequence = transcript.sequence[:low] + new + transcript.sequence[high:]
    cds, segment, consequence = _coding_after(transcript, sequence, low, high)
    return replace(changed, sequence=sequence, cds=cds), segment, consequence


def variant_changes(
    transcripts: Sequence[Transcript], index: VariantIndex, faulty: Sequence[str | None], genome: Genome
) -> Iterator[Change]:
    def details(variant: Variant) -> dict[str, object]:
        return {"chrom": variant.contig, "start": variant.start, "end": variant.end}

    strengths, met = splice_sites.SiteChanges(genome), set()
    for row, transcript in enumerate(transcripts):
        for number in index.touching(structure := transcript.structure):
            variant, fault = index.variants[number], faulty[number]
            met.add(number)
            if fault or structure is None or transcript.junctions is None:
                yield Change(row, variant.name, fault or "exons_do_not_fit", details(variant))
                continue
            changed, segment, consequence = applied(transcript, variant)
            told = {"segment": segment, "consequence": consequence} | strengths.largest(structure, variant)
            yield Change(
                row, variant.name, changed if changed.sequence else "too_little_left", details(variant) | told
            )
    for number, variant in enumerate(index.variants):
        if number not in met:
            yield Change(NO_ROW, variant.name, faulty[number] or "no_transcript", details(variant))


def largest_changes(outcome: Outcome, labels: Sequence[str]) -> pd.DataFrame:
    """For each variant and label, the transcript that moves most; and the splice site that does, of any."""
    made = outcome.records[outcome.records["status"] == "ok"]
    shift = (
        (made["site_after"] - made["site_before"])
        .astype(float)
        .abs()
        .sort_values(ascending=False, kind="stable")
    )
    sites = made.loc[shift.index].drop_duplicates("change")[["change", *splice_sites.DETAILS]]
    tables = []
    for column, label in enumerate(labels):
        before, after = outcome.before[made.index, column], outcome.after[made.index, column]
        table = made[["change", "id", "segment", "consequence"]].assign(
            label=label, before=before, after=after, delta=after - before
        )
        tables.append(
            table.sort_values("delta", key=abs, ascending=False, kind="stable").drop_duplicates("change")
        )
    table = pd.concat(tables).merge(sites, on="change", how="left")
    return table.astype({"site_position": "Int64", "site_before": float, "site_after": float}).assign(
        evidence="unvalidated"
    )
