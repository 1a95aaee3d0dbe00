import numpy as np
import pandas as pd
import pytest

import rnafate as api
from rnafate.formats.genome import open_genome
from rnafate.formats.transcripts import read_transcripts
from rnafate.interpret.ablate.retention import retain
from rnafate.sequence.bases import reverse_complement

EXONS = ["CCCCC", "CCATGAAAC", "CCGGGTAACC", "CCCCC"]  # ATG AAA C|CC GGG TAA
INTRONS = ["GTAAAG", "GTCCCTGACAG", "GTTTTTAG"]


@pytest.fixture(params="+-")
def gene(request, tmp_path):
    """The RNA, and a function that retains its nth intron from the 5' end."""
    pieces = [piece for pair in zip(EXONS, [*INTRONS, ""], strict=True) for piece in pair]
    sequence, ends = "".join(pieces).encode(), np.cumsum([0, *map(len, pieces)])
    rows = [("exon", *ends[at : at + 2]) for at in range(0, 8, 2)]
    rows += [("CDS", ends[2] + 2, ends[3]), ("CDS", ends[4], ends[4] + 8)]
    if (strand := request.param) == "-":
        sequence, rows = reverse_complement(sequence), [(k, ends[-1] - e, ends[-1] - s) for k, s, e in rows]
    (tmp_path / "g.fa").write_bytes(b">c\n" + sequence + b"\n")
    lines = [f'c\tx\t{k}\t{s + 1}\t{e}\t.\t{strand}\t0\ttranscript_id "t";\n' for k, s, e in rows]
    (tmp_path / "a.gtf").write_text("".join(lines))
    (rna,) = read_transcripts(tmp_path / "a.gtf", genome=tmp_path / "g.fa")
    with open_genome(tmp_path / "g.fa") as genome:
        yield lambda n, as_cds: retain(rna, n if strand == "+" else 2 - n, genome, as_cds)


@pytest.mark.parametrize(
    ("number", "as_cds", "segment", "cds"),
    [
        (0, False, "utr5", "ATGAAACCCGGGTAA"),
        (1, False, "cds", "ATGAAACGTCCCTGA"),
        (1, True, "cds", "ATGAAACGTCCCTGACAGCCGGGTAA"),
        (2, True, "utr3", "ATGAAACCCGGGTAA"),
    ],
)
def test_a_retained_intron_joins_two_exons_and_moves_the_cds(gene, number, as_cds, segment, cds):
    changed, where = gene(number, as_cds)
    exons = [*EXONS[:number], EXONS[number] + INTRONS[number] + EXONS[number + 1], *EXONS[number + 2 :]]
    assert changed.sequence.decode() == "".join(exons)
    assert changed.structure.exon_lengths == list(map(len, exons))
    assert (where, changed.sequence[slice(*changed.cds)].decode()) == (segment, cds)


def test_retention_in_a_noncoding_rna_is_the_prediction_for_that_isoform(test_data, tmp_path):
    genome, options = test_data / "genome.fa.gz", {"rna_type": "noncoding"}
    exons = [
        line for line in (test_data / "assembly.gtf").open() if '"STRG.2.1"' in line and "\texon" in line
    ]
    (tmp_path / "spliced.gtf").write_text("".join(exons))
    first, second = (line.split("\t") for line in exons[:2])
    (tmp_path / "kept.gtf").write_text("\t".join(first[:4] + second[4:]) + "".join(exons[2:]))
    change = api.ablate(tmp_path / "spliced.gtf", "introns", genome=genome, **options).changes.iloc[0]
    expected = api.predict(tmp_path / "kept.gtf", genome=genome, **options).iloc[0]
    assert (change["start"], change["end"]) == (int(first[4]), int(second[3]) - 1)
    assert change["before_nuclear"] + change["delta_nuclear"] == pytest.approx(expected["p_nuclear"])
    assert change["stop_delta_nuclear"] == change["delta_nuclear"] != 0


def events(*starts):
    table = pd.DataFrame({"ID": range(len(starts)), "upstreamEE": starts, "downstreamES": 15351})
    return table.assign(chr="chr19_slice", strand="-", riExonStart_0base=0)


def test_an_event_without_a_transcript_keeps_its_row(test_data):
    given = {"annotation": test_data / "annotation.gff3.gz", "genome": test_data / "genome.fa.gz"}
    found = api.ablate(test_data / "transcripts.fa", "introns", events(14985, 14985, 14000), **given)
    assert found.changes[["event", "status"]].to_numpy().tolist() == [["0", "ok"], ["2", "no_transcript"]]


def test_events_of_another_annotation_are_refused(test_data):
    with pytest.raises(api.InputError, match="annotation that rMATS was run with"):
        api.ablate(test_data / "assembly.gtf", "introns", events(14000), genome=test_data / "genome.fa.gz")
