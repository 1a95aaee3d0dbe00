import sys

import numpy as np
import pytest

from rnafate.formats.junctions.read import read_introns
from rnafate.introns.score import score_introns
from rnafate.introns.training.read_errors import PROFILES, with_errors
from rnafate.introns.training.simulate import simulate_introns


@pytest.fixture
def files(test_data):
    pytest.importorskip("mappy")
    return test_data / "annotation.gff3.gz", test_data / "genome.fa.gz"


@pytest.mark.parametrize("name", PROFILES)
def test_minimap2_measures_the_profile_s_error_rate(name):
    mappy, random = pytest.importorskip("mappy"), np.random.default_rng(0)
    sequence = "".join(random.choice(list("ACGT"), 3000))
    aligner = mappy.Aligner(seq=sequence, preset="map-ont")
    hits = [
        next(aligner.map(with_errors(sequence.encode(), PROFILES[name], random).decode())) for _ in range(40)
    ]
    assert sum(hit.NM for hit in hits) / sum(hit.blen for hit in hits) == pytest.approx(
        PROFILES[name].error_rate, rel=0.2
    )


def test_false_introns_are_unannotated_mostly_rejected_and_the_same_on_any_threads(rnafate, files, tmp_path):
    annotation, genome = files
    options = "--genome", genome, "--profile", "pacbio-clr", "--reads", 300
    rnafate("intron-simulate", annotation, *options, "--threads", 1, "-o", tmp_path / "false.bed")
    assert (
        rnafate("intron-simulate", annotation, *options, "--threads", 2).out
        == (tmp_path / "false.bed").read_text()
    )
    false = read_introns(tmp_path / "false.bed")
    assert len(false) > 10 and not set(false.coordinates()) & set(read_introns(annotation).coordinates())
    assert (score_introns(tmp_path / "false.bed", genome).call == "artifact").mean() > 0.6


def test_fewer_errors_give_fewer_false_introns(files):
    clean, noisy = (len(simulate_introns(*files, reads=200, error_rate=rate)) for rate in (0, 0.15))
    assert clean < noisy / 2


def test_an_empty_annotation_gives_a_header(rnafate, files, tmp_path):
    (tmp_path / "empty").touch()
    assert rnafate("intron-simulate", tmp_path / "empty", "--genome", files[1]).out.count("\n") == 1


def test_without_mappy_the_message_says_how_to_get_it(rnafate, test_data, monkeypatch):
    monkeypatch.setitem(sys.modules, "mappy", None)
    printed = rnafate(
        "intron-simulate", test_data / "assembly.gtf", "--genome", test_data / "genome.fa.gz", code=1
    )
    assert "pip install mappy" in printed.err
