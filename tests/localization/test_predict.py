import io

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import rnafate as api

PLACES = "cytosol er_membrane mito_matrix outer_mito_membrane nucleoplasm nucleolus lamina nuclear_pore"


def table(text):
    return pd.read_csv(io.StringIO(text), sep="\t")


@pytest.fixture
def fasta(test_data):
    return test_data / "transcripts.fa"


def test_each_transcript_gets_nine_probabilities_in_input_order(rnafate, fasta):
    found = table(rnafate("predict", fasta).out)
    assert list(found["id"]) == [
        line[1:].split()[0] for line in fasta.read_text().splitlines() if line[0] == ">"
    ]
    probabilities = found.filter(regex="^p_")
    assert list(probabilities) == [f"p_{label}" for label in ["nuclear", *PLACES.split()]]
    assert ((probabilities >= 0) & (probabilities < 1)).all(axis=None)
    np.testing.assert_allclose(found["light_score"], 2 * found["p_nuclear"] - 1, atol=2e-6)


def test_results_depend_on_neither_threads_nor_batches(fasta, monkeypatch):
    whole = api.predict(fasta, threads=1)
    monkeypatch.setattr("rnafate.localization.inputs.BATCH_RECORDS", 19)
    pd.testing.assert_frame_equal(api.predict(fasta, threads=3), whole, check_exact=True)


def test_a_record_that_cannot_be_scored_keeps_its_row(rnafate, tmp_path):
    (path := tmp_path / "in.fa").write_text(
        f">a\n\n>b\n{'N' * 99}\n>c\nACGU\n>d\n{'ACGGU' * 20}\n>d\n{'acggt' * 20}\n"
    )
    printed = rnafate("predict", path)
    found = table(printed.out)
    assert list(found["status"]) == ["empty", "all_n", "too_short", "ok", "ok"]
    assert found.iloc[:3, 4:].isna().all(axis=None)
    assert found.iloc[3].equals(found.iloc[4])
    assert "1 not scored (too_short)" in printed.err


@pytest.mark.parametrize("form", ["tsv", "parquet"])
def test_an_empty_file_gives_only_a_header(rnafate, tmp_path, fasta, form):
    (empty := tmp_path / "empty").touch()
    header = rnafate("predict", fasta).out.splitlines(keepends=True)[0]
    rnafate("featurize", empty, "--format", form, "-o", tmp_path / "features")
    assert rnafate("predict", empty).out == rnafate("predict", tmp_path / "features").out == header


@pytest.mark.parametrize("name", ["features.tsv", "features.tsv.gz", "features.parquet"])
def test_a_feature_table_predicts_as_its_transcripts_do(rnafate, tmp_path, test_data, name):
    given = test_data / "annotation.gff3.gz", "--genome", test_data / "genome.fa.gz"
    rnafate("featurize", *given, "-o", tmp_path / name)
    stored = (tmp_path / name).rename(tmp_path / "dataset.dat")
    assert rnafate("predict", stored).out == rnafate("predict", *given).out


def test_features_are_bound_by_name(fasta):
    features = api.featurize(fasta)
    pd.testing.assert_frame_equal(api.predict(features.iloc[:, ::-1]), api.predict(fasta))
    with pytest.raises(api.InputError, match="such as 'rna:ACG'"):
        api.predict(features.drop(columns="rna:ACG"))


def test_a_table_of_another_recipe_is_refused(fasta):
    with pytest.raises(api.InputError, match="recipe 'rnalight', but 'default' is needed"):
        api.predict(api.featurize(fasta, recipe="rnalight"))


def test_a_feature_table_cut_short_is_refused(rnafate, tmp_path, fasta):
    rnafate("featurize", fasta, "-o", path := tmp_path / "features.tsv")
    path.write_bytes(path.read_bytes()[:-5000])
    assert "damaged" in rnafate("predict", path, "-o", tmp_path / "out.tsv", code=1).err
    assert sorted(tmp_path.iterdir()) == [path]


def test_the_rna_type_is_the_annotations_or_the_users_and_moves_no_probability(test_data):
    given = {"transcripts": test_data / "annotation.gff3.gz", "genome": test_data / "genome.fa.gz"}
    coding = {
        line[1:].split()[0]
        for line in (test_data / "transcripts.fa").read_text().splitlines()
        if "CDS=" in line
    }
    found, forced = api.predict(**given), api.predict(**given, rna_type="noncoding")
    assert set(found["id"][found["rna_type"] == "mrna"]) == coding
    assert set(forced["rna_type"]) == {"noncoding"}
    assert found["p_nuclear"].equals(forced["p_nuclear"])


@pytest.mark.parametrize(("name", "peer"), [("rnalight_lncrna", 0.7833), ("rnalight_mrna", 0.7984)])
def test_given_exons_the_bundled_model_beats_rnalight_on_its_test_sets(shared_data, name, peer):
    folder = shared_data / "localization" / name
    truth = pd.read_csv(folder / "test.tsv.gz", sep="\t")["nuclear"]
    found = api.predict(folder / "test.fa.gz", annotation=folder / "test.bed12.gz")
    assert roc_auc_score(truth, found["p_nuclear"]) > peer
