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


def test_every_kind_of_block_on_many_contigs_gives_what_pybigwig_gives(tmp_path):
    rng, names = np.random.default_rng(1), [f"c{number:03}" for number in range(300)]
    written = pyBigWig.open(str(tmp_path / "track"), "w")
    written.addHeader([(name, 90_000) for name in names])
    for number, name in enumerate(names):
        starts, values = np.sort(rng.choice(9000, 5000, replace=False)) * 10, rng.random(5000)
        if number % 3 == 0:
            written.addEntries([name] * 5000, starts, ends=starts + rng.integers(1, 10, 5000), values=values)
        elif number % 3 == 1:
            written.addEntries(name, starts, values=values, span=4)
        else:
            written.addEntries(name, 77, values=values, span=3, step=5)
    written.close()
    peer, positions = pyBigWig.open(str(tmp_path / "track")), rng.integers(0, 90_000, 500)
    with open_track(tmp_path / "track") as track:
        assert track.lengths == peer.chroms()
        for name in names[::7]:
            np.testing.assert_array_equal(
                track.values(name, positions), peer.values(name, 0, 90_000, numpy=True)[positions]
            )
