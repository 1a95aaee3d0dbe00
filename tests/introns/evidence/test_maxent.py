import numpy as np
import pandas as pd
import pytest

from rnafate.errors import InputError
from rnafate.formats.motifs.maxentscan import read_maxentscan
from rnafate.introns.evidence.maxent import maxent_acceptor, maxent_donor
from rnafate.sequence.bases import encode


@pytest.mark.parametrize(
    ("site", "score", "before"), [("donor", maxent_donor, 3), ("acceptor", maxent_acceptor, 20)]
)
def test_scores_match_the_original_scripts(shared_data, site, score, before):
    folder = shared_data / "introns/maxentscan"
    expected = pd.read_csv(folder / "reference_scores.tsv", sep="\t").query("site == @site")
    sequences = [*expected.sequence, "N" + expected.sequence.iloc[0][1:]]
    bases = np.array([encode(("N" * (30 - before) + text).ljust(60, "N").encode()) for text in sequences])
    np.testing.assert_allclose(score(read_maxentscan(folder), bases), [*expected.score, np.nan], atol=0.0051)


def test_a_missing_or_short_table_is_named(tmp_path):
    with pytest.raises(InputError, match="has no me2x5"):
        read_maxentscan(tmp_path)
    (tmp_path / "me2x5").write_text("0.5\n")
    with pytest.raises(InputError, match="should hold 16384 numbers"):
        read_maxentscan(tmp_path)
