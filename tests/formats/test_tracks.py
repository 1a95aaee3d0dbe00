import gzip

import numpy as np
import pyBigWig
import pytest

from rnafate.errors import InputError
from rnafate.formats.tracks import open_track


@pytest.fixture
def bigwig(tmp_path):
    """Position p of chr1 has the value p, from 10 to 99,999."""
    written = pyBigWig.open(str(tmp_path / "track.dat"), "w")
    written.addHeader([("chr1", 200_000)])
    written.addEntries("chr1", 10, values=[float(at) for at in range(10, 100_000)], span=1, step=1)
    written.close()
    return tmp_path / "track.dat"


def test_values_come_back_in_the_order_asked_under_any_alias(bigwig):
    positions = np.random.default_rng(0).integers(10, 100_000, size=(30, 4))
    with open_track(bigwig) as track:
        assert np.array_equal(track.values("1", positions), positions)


def test_places_without_a_value_are_missing(bigwig):
    with open_track(bigwig) as track:
        assert np.isnan(track.values("chr1", np.array([-1, 9, 150_000, 200_000]))).all()
        assert np.isnan(track.values("chr2", np.array([50]))).all()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda content: content[:5000], "cut short"),
        (gzip.compress, "gzipped"),
        (lambda _: b"fixedStep chrom=chr1 start=1 step=1\n0.5\n", "wigToBigWig"),
    ],
)
def test_what_is_not_a_whole_bigwig_is_refused(bigwig, change, cause):
    bigwig.write_bytes(change(bigwig.read_bytes()))
    with pytest.raises(InputError, match=cause), open_track(bigwig):
        pass


def test_a_ucsc_file_gives_what_pybigwig_gives_base_by_base(shared_data):
    path, positions = (
        shared_data / "introns/formats/conservation_like_hg18_chr1.bw",
        np.arange(10_000, 21_000, 97),
    )
    expected = [pyBigWig.open(str(path)).values("chr1", at, at + 1)[0] for at in positions.tolist()]
    with open_track(path) as track:
        np.testing.assert_array_equal(track.values("chr1", positions), expected)
    assert np.isfinite(expected).any()
