from dataclasses import replace

import numpy as np
import pytest

from rnafate import EvidenceFiles, score_introns
from rnafate.formats.annotation.read import read_structures
from rnafate.formats.genome import open_genome
from rnafate.introns.repair.frames import REACH, Flanks, open_lengths
from rnafate.introns.samples import load_samples
from rnafate.sequence.bases import reverse_complement


@pytest.fixture(scope="module")
def genome(test_data):
    return test_data / "genome.fa.gz"


@pytest.fixture(scope="module")
def spliced(test_data):
    return [one for one in read_structures(test_data / "annotation.gff3.gz") if one.introns]


def write_gtf(path, transcripts):
    rows = (
        f'{one.contig}\t.\texon\t{start + 1}\t{end}\t.\t{one.strand}\t.\ttranscript_id "{one.id}";\n'
        for one in transcripts
        for start, end in one.exons
    )
    path.write_text("".join(rows))
    return path


def test_every_row_tells_one_story(test_data, genome):
    found = score_introns(test_data / "assembly.gtf", genome)
    acted, corrected = found.action != "keep", found.action == "correct"
    assert corrected.sum() >= 5 and (found.call[acted] == "artifact").all()
    assert (found.alternative.notna() == corrected).all() and (found.reason == "shifted splice site").equals(
        corrected
    )
    assert (found.confidence[found.call == "artifact"] >= 0.5).all()
    assert (found.action[found["name"].isin(found.alternative)] == "keep").all()


def test_a_true_annotation_is_nearly_untouched_though_some_introns_are_in_doubt(test_data, genome):
    found = score_introns(test_data / "annotation.gff3.gz", genome).query("motif == 'GT-AG'")
    assert (found.action != "keep").mean() < 0.02 and (found.call == "artifact").mean() > 0.05


def test_a_transcript_flips_whole_but_one_intron_never_flips_against_the_others(tmp_path, spliced, genome):
    one = max(spliced, key=lambda one: len(one.exons))
    turned = replace(one, strand="+" if one.strand == "-" else "-")
    found = score_introns(write_gtf(tmp_path / "in.gtf", [turned]), genome)
    assert set(found.action) == {"correct"} and set(found.reason) == {"wrong strand"}
    assert set(found.alternative.str[-1]) == {one.strand}

    other = next(two for two in spliced if two.strand != one.strand and two.exons[0][0] > one.exons[-1][1])
    chimera = replace(one, exons=(*one.exons[:-1], (one.exons[-1][0], other.exons[0][1]), other.exons[1]))
    found = score_introns(write_gtf(tmp_path / "in.gtf", [chimera]), genome)
    assert found.action.tolist() == ["keep"] * len(one.introns) + ["remove"]


def test_a_misplaced_site_is_kept_if_it_is_annotated_or_has_reads_of_its_own(tmp_path, test_data, genome):
    source = test_data / "assembly.gtf"
    moved = score_introns(source, genome).query("action == 'correct' and score > 0.3")
    reads = moved.assign(score=50).iloc[:, :6]
    reads.to_csv(tmp_path / "reads.bed", sep="\t", header=False, index=False)
    assert len(moved) >= 3
    for evidence in EvidenceFiles(annotation=source), EvidenceFiles(junctions=tmp_path / "reads.bed"):
        assert set(score_introns(source, genome, evidence).action[moved.index]) == {"keep"}


def test_extracted_introns_are_judged_as_their_annotation_is(rnafate, tmp_path, test_data, genome):
    rnafate("intron-extract", test_data / "assembly.gtf", "-o", tmp_path / "introns.bed")
    first, second = (
        rnafate("intron-score", one, "--genome", genome).out
        for one in (test_data / "assembly.gtf", tmp_path / "introns.bed")
    )
    assert first == second


def test_the_frame_is_open_as_far_as_a_plain_reading_of_the_transcript_says(tmp_path, spliced, genome):
    checked = 0
    with open_genome(genome) as opened:
        for one in spliced:
            rna = b"".join(opened.fetch(one.contig, *exon) for exon in one.exons).upper()
            rna = reverse_complement(rna) if one.strand == "-" else rna
            flanks = Flanks(load_samples([write_gtf(tmp_path / "in.gtf", [one])], opened), opened)
            rows = np.arange(len(one.introns))[:: -1 if one.strand == "-" else 1]
            found = open_lengths(
                flanks.around(rows, np.full(len(rows), one.strand == "-")),
                np.arange(len(rows)),
                np.zeros((len(rows), 2), int),
            )
            for at, lengths in zip(np.cumsum(one.exon_lengths), found, strict=False):
                if REACH <= at <= len(rna) - REACH:
                    stretches = []
                    for frame in range(3):
                        codons = range(at - REACH + frame, at + REACH, 3)
                        stops = [
                            codons[0],
                            *(c for c in codons if rna[c : c + 3] in (b"TAA", b"TAG", b"TGA")),
                            codons[-1],
                        ]
                        stretches.append(
                            min(c for c in stops if c >= at) - max(c for c in stops if c < at) - 3
                        )
                    assert lengths.sum() == max(stretches)
                    checked += 1
    assert checked > 50
