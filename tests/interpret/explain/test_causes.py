import numpy as np
import pandas as pd
import pytest

import rnafate as api
from rnafate.formats.transcripts import read_transcripts
from rnafate.localization.bundled.tokens import network_input
from rnafate.localization.bundled.transfer import load_localizer

CALRETICULIN = "ENST00000316448"


@pytest.fixture(scope="module")
def tables(test_data):
    return api.explain(
        test_data / "annotation.gff3.gz", genome=test_data / "genome.fa.gz", records=[CALRETICULIN]
    )


def test_causes_add_up_to_the_models_output(tables):
    both = tables["causes"].merge(tables["records"][["id", "label", "raw"]])
    assert np.allclose(both["baseline"] + both.filter(regex="^cause_").sum(axis=1), both["raw"], atol=1e-4)
    assert (both["cause_other"] == 0).all()


def test_the_networks_shares_add_up_to_their_output_by_part_and_by_block(test_data):
    networks, given = (
        load_localizer().networks,
        network_input(list(read_transcripts(test_data / "transcripts.fa"))),
    )
    parts, blocks = networks.shares(given, [0, 2], by_block=True)
    assert np.allclose(
        parts.sum(axis=2).T, (networks.predict(given) - networks.typical())[:, [0, 2]], atol=0.02
    )
    filled = np.unique(given.region[given.filled])
    by_region = np.bincount(given.region, blocks[0])[filled]
    assert np.allclose(by_region, parts[0, :, : given.regions].ravel()[filled], atol=1e-4)


def test_calreticulin_goes_to_the_er_for_its_signal_peptide(tables):
    rows = f"id == '{CALRETICULIN}' and label == 'er_membrane'"
    assert tables["causes"].query(rows)["toward"].item().startswith("a signal peptide")
    track = tables["tracks"].query(rows).reset_index()
    start, strongest = (track["segment"] == "cds").argmax(), track["contribution"].rolling(60).sum().idxmax()
    assert start < strongest - 30 < start + 51


def test_each_genes_most_unlike_isoforms_are_compared(tables):
    plain = tables["causes"].query("label == 'nuclear' and caution.isna()")
    spread = plain.groupby("gene_id")["probability"].agg(np.ptp)
    found = tables["isoforms"].query("label == 'nuclear'").set_index("gene_id")
    gaps = found["higher_probability"] - found["lower_probability"]
    pd.testing.assert_series_equal(gaps.sort_index(), spread[spread >= 0.1], check_names=False)
    assert found["differs_by"].str.contains("retained intron").any()
