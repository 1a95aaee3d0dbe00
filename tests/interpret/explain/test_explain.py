import io
import sys

import numpy as np
import pandas as pd
import pytest

import rnafate as api
from rnafate.interpret.explain import by_shap, samples
from rnafate.introns.evidence.gather import EvidenceFiles

MOTIF = "GCATG"


def read(folder, name):
    return pd.read_csv(folder / f"{name}.tsv", sep="\t")


def planted(count, seed):
    """Nuclear RNAs have the motif four times, near the 3' end."""
    random, rows = np.random.default_rng(seed), []
    for number in range(count):
        bases = "".join(random.choice(list("ACGT"), 300))
        for start in random.choice(np.arange(240, 295, 8), 4 * (number % 2), replace=False):
            bases = bases[:start] + MOTIF + bases[start + 5 :]
        rows.append((f"t{number}", bases, number % 2))
    return pd.DataFrame(rows, columns=["id", "sequence", "nuclear"])


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path, rnas = tmp_path_factory.mktemp("model") / "model", planted(300, 0)
    settings = {"n_estimators": 40, "learning_rate": 0.1, "feature_fraction": 0.8}
    api.train(rnas, rnas[["id", "nuclear"]], path, recipe="rnalight", settings=settings, folds=2, threads=1)
    return path


@pytest.fixture(scope="module")
def rnas():
    return planted(80, 1)


@pytest.fixture
def fasta(rnas, tmp_path):
    path = tmp_path / "rnas.fa"
    path.write_text("".join(f">{row.id}\n{row.sequence}\n" for row in rnas.itertuples()))
    return path


def assert_adds_up(tables):
    records = tables["records"].query("status == 'ok'").set_index(["id", "label"])
    totals = tables["contributions"].groupby(["id", "label"])["contribution"].sum()
    assert len(totals) == len(records) > 0
    np.testing.assert_allclose(records["baseline"] + totals[records.index], records["raw"], atol=5e-5)


def test_a_planted_kmer_is_found_and_placed(model, rnas):
    tables = api.explain(rnas, model=model, records="t1")
    best = tables["features"].iloc[0]
    assert best["feature"][4:] in MOTIF
    assert (best["direction"], best["important"]) == ("toward", 1)
    along = tables["positions"].query("feature == @best.feature").set_index("from")["enrichment"]
    assert along.loc[80:].mean() > 3 > 1 > along.loc[:70].mean()
    track = tables["tracks"]
    peak = track["position"][track["contribution"].idxmax()]
    assert MOTIF in rnas["sequence"][1][peak - 5 : peak + 4]


def test_the_ranking_follows_rnalights_rule_across_blocks(model, rnas, monkeypatch):
    monkeypatch.setattr(by_shap, "BLOCK_CELLS", 1344 * 17)
    tables = api.explain(rnas, model=model, top=None)
    features = tables["features"].set_index("feature")
    values = api.featurize(rnas, recipe="rnalight").set_index("id")[features.index].astype(float)
    shap = tables["contributions"].pivot_table("contribution", "id", "feature").reindex_like(values).fillna(0)
    importance, pcc = shap.abs().mean(), values.loc[:, shap.std() > 0].corrwith(shap).reindex(features.index)
    z = (importance - importance.mean()) / importance.std()
    np.testing.assert_allclose(features[["importance", "pcc", "z"]].T, [importance, pcc, z], atol=1e-6)
    assert list(features["important"]) == list((pcc.abs() > 0.5) & (z > 1.96))
    assert features["importance"].is_monotonic_decreasing
    assert "other_features" not in set(tables["contributions"]["feature"])


def test_results_do_not_depend_on_blocks_or_threads(model, rnas, monkeypatch):
    monkeypatch.setattr(samples, "SWARM_RECORDS", 20)
    whole = api.explain(rnas, model=model, threads=1)
    monkeypatch.setattr(by_shap, "BLOCK_CELLS", 1344 * 7)
    for name, table in api.explain(rnas, model=model, threads=2).items():
        pd.testing.assert_frame_equal(table, whole[name], rtol=1e-9)
    assert whole["beeswarm"]["id"].nunique() == 20


def test_bundled_models_explain_what_predict_says(test_data):
    inputs = {"annotation": test_data / "annotation.gff3.gz"}
    tables = api.explain(test_data / "transcripts.fa", top=3, **inputs)
    predicted = api.predict(test_data / "transcripts.fa", **inputs)
    for label, records in tables["records"].groupby("label"):
        np.testing.assert_array_equal(records["probability"], predicted[f"p_{label}"])
    assert_adds_up(tables)
    assert tables["contributions"].groupby(["id", "label"]).size().max() == 4
    assert tables["features"].query("important == 1")["feature"].str.startswith("rna:").any()
    assert tables["tracks"]["exon"].max() > 1


def test_introns_are_explained_as_they_are_scored(test_data):
    given = {"genome": test_data / "genome.fa.gz"}
    given["evidence"] = EvidenceFiles(test_data / "annotation.gff3.gz", [test_data / "junctions.SJ.out.tab"])
    tables = api.explain(test_data / "assembly.gtf", **given)
    scores = api.score_introns(test_data / "assembly.gtf", **given)
    np.testing.assert_array_equal(tables["records"]["probability"], scores["score"])
    assert_adds_up(tables)
    directions = tables["features"].set_index("feature")["direction"]
    assert (directions["read_support"], directions["noncanonical"]) == ("toward", "away")
    assert "donor_phylop" not in directions

    labels = scores[["chrom", "start", "end", "strand"]].assign(real=scores["known"]).iloc[::-1]
    shuffled = api.explain(test_data / "assembly.gtf", method="permutation", labels=labels, **given)
    assert shuffled["features"].iloc[0]["important"] == 1


def test_the_input_tells_introns_from_transcripts(test_data):
    def kind(source, **options):
        records = api.explain(source, genome=test_data / "genome.fa.gz", **options)["records"]
        return "introns" if set(records["label"]) == {"real"} else "transcripts"

    assert kind("chr19_slice:14,986-15,351") == kind(test_data / "junctions.SJ.out.tab") == "introns"
    assert kind(test_data / "assembly.gtf", introns=True) == "introns"
    assert kind(test_data / "assembly.gtf", label="p_nuclear") == "transcripts"


def test_permutation_finds_the_planted_kmer_and_replaces_earlier_results(rnafate, model, rnas, fasta):
    folder, labels = fasta.parent / "out", fasta.parent / "labels.csv"
    rnas[["id", "nuclear"]].iloc[:5:-1].to_csv(labels, index=False)
    rnafate("explain", fasta, "--model", model, "-o", folder, "--no-plots")
    rnafate("explain", fasta, "--model", model, "-o", folder, "--method", "permutation", "--labels", labels)
    features = read(folder, "features")
    best = features.iloc[0]
    assert (best["feature"], best["direction"], best["unit"]) == (f"rna:{MOTIF}", "toward", "AUROC")
    assert list(features["important"]) == list(features["z"] <= -2)
    assert 0 < features["important"].sum() < 20
    assert {path.name for path in folder.rglob("[!.]*.*")} == {"features.tsv", "plots.tsv", "bar_nuclear.png"}


def test_a_pipe_with_odd_ids_and_a_short_record_gives_every_table_and_plot(
    rnafate, model, fasta, tmp_path, monkeypatch
):
    odd, folder = r"../$\x{$/é", tmp_path / "out"
    text = ">short\nACGT\n" + fasta.read_text().replace(">t1\n", f">{odd}\n")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    printed = rnafate("explain", "-", "--model", model, "--record", odd, "-o", folder)
    assert "1 not scored (too_short)" in printed.err
    tables = {name: read(folder, name) for name in ("records", "contributions", "plots", "tracks")}
    assert list(tables["records"]["id"][:3]) == ["short", "t0", odd]
    assert_adds_up(tables)
    assert list(tables["plots"]["kind"]) == ["bar", "beeswarm", "positions", "waterfall", "track"]
    assert {folder / file for file in tables["plots"]["file"]} == set(tmp_path.glob("out/plots/*.png"))
    assert set(tables["tracks"]["id"]) == {odd}


def test_a_table_of_features_gives_the_same_but_no_tracks(model, rnas):
    from_table = api.explain(api.featurize(rnas, recipe="rnalight"), model=model)
    pd.testing.assert_frame_equal(from_table["features"], api.explain(rnas, model=model)["features"])
    assert "tracks" not in from_table


@pytest.mark.parametrize("text", ["", ">short\nACGT\n"])
def test_nothing_to_explain_gives_empty_tables(rnafate, model, tmp_path, text):
    (tmp_path / "in.fa").write_text(text)
    printed = rnafate("explain", tmp_path / "in.fa", "--model", model, "-o", tmp_path / "out", "--quiet")
    assert "explained 0 transcripts" in printed.err
    assert all(read(tmp_path / "out", name).empty for name in ("features", "contributions", "positions"))


def test_no_important_kmer_is_said_plainly(rnafate, model, fasta, tmp_path):
    printed = rnafate("explain", fasta, "--model", model, "--min-z", 99, "--no-plots", "-o", tmp_path / "out")
    assert "no important k-mer" in printed.err
    assert read(tmp_path / "out", "positions").empty


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (["--record", "absent"], 1, "no record or gene is named 'absent'"),
        (["--label", "golgi"], 2, "choose from nuclear"),
        (["--method", "permutation"], 2, "--labels TABLE"),
        (["--introns"], 1, "is a localization model"),
        (["--top", "0"], 2, "1 or more, or all"),
        (["--method", "permutation", "--labels", "one.tsv"], 1, "all of one class"),
        (["--method", "permutation", "--labels", "other.tsv"], 1, "none of nuclear"),
    ],
)
def test_bad_input_gets_a_message_and_leaves_nothing(
    rnafate, model, fasta, monkeypatch, options, code, message
):
    monkeypatch.chdir(fasta.parent)
    for name, label in ("one", "nuclear"), ("other", "golgi"):
        (fasta.parent / f"{name}.tsv").write_text(f"id\t{label}\nt0\t1\nt1\t1\n")
    assert message in rnafate("explain", fasta, "--model", model, "-o", "out", *options, code=code).err
    assert not (fasta.parent / "out").exists()


def test_a_result_never_replaces_the_labels(rnafate, model, fasta, tmp_path):
    text = "id\tnuclear\n" + "".join(f"t{number}\t{number % 2}\n" for number in range(20))
    (labels := tmp_path / "features.tsv").write_text(text)
    options = "--method", "permutation", "--labels", labels, "--no-plots", "-o", tmp_path
    assert "would replace the input" in rnafate("explain", fasta, "--model", model, *options, code=2).err
    assert labels.read_text() == text
