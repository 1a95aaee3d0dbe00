import pytest

from rnafate.errors import InputError
from rnafate.formats.junctions.rmats import read_retained_introns

HEADER = "ID GeneID chr strand riExonStart_0base riExonEnd upstreamES upstreamEE downstreamES downstreamEE ID"
HEADER += " IncLevel1 IncLevelDifference\n"
EVENT = '7 "G1" chr1 - 100 400 100 200 300 400 7 0.1,0.2 -0.25\n'


def saved(tmp_path, text):
    (path := tmp_path / "events.dat").write_bytes(text.replace(" ", "\t").encode())
    return path


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_intron_lies_between_the_two_exons(tmp_path, ending):
    (event,) = read_retained_introns(saved(tmp_path, (HEADER + EVENT).replace("\n", ending)))
    assert (event.id, event.contig, event.span, event.strand) == ("7", "chr1", (200, 300), "-")
    assert event.difference == -0.25


def test_a_header_alone_has_no_events(tmp_path):
    assert read_retained_introns(saved(tmp_path, HEADER)) == []


def test_skipped_exons_are_refused(tmp_path):
    with pytest.raises(InputError, match="not rMATS's table of retained introns"):
        read_retained_introns(saved(tmp_path, HEADER.replace("riExon", "exon") + EVENT))


@pytest.mark.parametrize("fault", [("200 300", "300 200"), (" - ", " NA "), ("200 300", "NA 300")])
def test_a_faulty_event_is_named_by_its_line(tmp_path, fault):
    with pytest.raises(InputError, match="line 3"):
        read_retained_introns(saved(tmp_path, HEADER + EVENT + EVENT.replace(*fault)))


def test_the_real_table_is_read_whole(shared_data):
    events = read_retained_introns(shared_data / "localization/quantitative/apex_nes-nls_RI.MATS.JCEC.txt.gz")
    assert len(events) == 3396
    assert events[0].span == (10544866, 10544956)
