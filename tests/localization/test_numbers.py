"""Models of measured numbers, models that draw on the bundled one, and what keeps their figures honest."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr, spearmanr

from rnafate import InputError, evaluate, explain, load_model, predict, train, write_report
from rnafate.localization.bundled import model as bundled
from rnafate.localization.bundled.headline import OUTPUTS
from rnafate.localization.bundled.transfer import StartingModel, bundled_outputs
from rnafate.localization.inputs import TranscriptInput

QUICK = {"settings": {"n_estimators": 40, "learning_rate": 0.15}, "folds": 3}


@pytest.fixture(scope="module")
def rnas():
    """Each line's number follows the GC content, and half of the second's are missing."""
    random = np.random.default_rng(0)
    gc = random.uniform(0.3, 0.7, 600)
    sequences = [
        "".join(random.choice(list("ATGC"), 400, p=[0.5 - one / 2] * 2 + [one / 2] * 2)) for one in gc
    ]
    other = np.where(random.random(len(gc)) < 0.5, 50 - 100 * gc + random.normal(0, 5, len(gc)), np.nan)
    return pd.DataFrame(
        {
            "id": [f"r{at}" for at in range(len(gc))],
            "sequence": sequences,
            "K562": 10 * gc + random.normal(0, 0.5, len(gc)),
            "h1": other,
        }
    )


@pytest.fixture(scope="module")
def fitted(rnas, tmp_path_factory):
    model = tmp_path_factory.mktemp("numbers") / "model"
    metrics = train(rnas, rnas[:300], model, label_columns=["k562", "h1"], **QUICK)
    return model, metrics, predict(rnas, model=model)


def test_each_number_is_predicted_with_an_interval_that_covers_four_in_five(rnas, fitted):
    _, metrics, found = fitted
    assert list(found)[6:] == [name + end for name in ("K562", "h1") for end in ("", "_low", "_high")] + [
        "in_training"
    ]
    assert (metrics.spearman > 0.75).all() and metrics.n.tolist() == [300, rnas.h1[:300].count()]
    assert rnas.K562.between(found.K562_low, found.K562_high)[300:].mean() == pytest.approx(0.8, abs=0.08)
    assert predict(rnas[:5], model=fitted[0], by="gene").K562.equals(found.K562[:5])


def test_evaluate_agrees_with_scipy_on_the_records_that_were_not_learned_from(rnas, fitted):
    found, truth = fitted[2], rnas.K562[300:]
    worse = found.assign(K562=found.K562 + np.random.default_rng(0).normal(0, 1, len(found)))
    metrics = evaluate(found, rnas, worse, bootstrap=200).query("label == 'k562'").set_index("metric")
    errors = found.K562[300:] - truth
    expected = [
        spearmanr(found.K562[300:], truth)[0],
        pearsonr(found.K562[300:], truth)[0],
        (errors**2).mean() ** 0.5,
        errors.abs().mean(),
    ]
    assert metrics.value.tolist() == pytest.approx(
        [*expected, truth.between(found.K562_low[300:], found.K562_high[300:]).mean()]
    )
    assert (metrics.low <= metrics.value).all() and (metrics.value <= metrics.high).all()
    assert metrics.difference_low["spearman"] > 0 > metrics.difference_high["rms_error"]
    assert metrics[["n", "left_out", "in_training"]].drop_duplicates().values.tolist() == [[300, 300, 300]]


def test_a_training_set_is_no_test_even_under_other_names(rnas, fitted):
    renamed = rnas[:300].assign(id="x" + rnas["id"], sequence=rnas.sequence.str[30:])
    with pytest.raises(InputError, match=r"learned from every labelled record \(300\)"):
        evaluate(predict(renamed, model=fitted[0]), renamed)


def test_labels_that_match_few_ids_are_refused_and_unmatched_ones_are_counted(rnas, fitted):
    found, labels = fitted[2][300:], rnas[300:]
    with pytest.raises(InputError, match="few ids in common: 24 of 300"):
        evaluate(found, labels.assign(id=labels["id"].where(labels.index < 324, "x" + labels["id"])))
    assert set(evaluate(found[:200], labels, label_columns=["k562"], bootstrap=0).left_out) == {100}


def test_explain_and_the_report_speak_of_numbers(rnas, fitted, tmp_path):
    model, metrics, found = fitted
    tables = explain(rnas[:40], model=model, label="k562")
    assert tables["records"].probability.to_numpy() == pytest.approx(found.K562[:40])
    assert set(tables["features"].unit) == {"measured units"}
    write_report([found, metrics, evaluate(found, rnas, bootstrap=9)], tmp_path / "page")
    page = (tmp_path / "page").read_text()
    assert [
        words for words in ("predicted K562", "mean Spearman", "intervals hold") if words not in page
    ] == []


def test_shares_are_numbers_only_on_request(rnas, tmp_path):
    labels = rnas[:60].assign(share=rnas.K562 / 10)
    for as_numbers, column in (False, "p_share"), (True, "share_low"):
        train(rnas, labels, tmp_path / "model", label_columns=["share"], as_numbers=as_numbers, **QUICK)
        assert column in predict(rnas[:1], model=tmp_path / "model")


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({f"l{at}": [0, 1] * 5 for at in range(1001)}, "at most 1,000"),
        ({"length": range(10)}, "would clash"),
        ({"x": [1e30, *range(9)]}, "should be a number"),
    ],
)
def test_labels_that_no_model_could_hold_are_refused_before_the_transcripts_are_read(
    tmp_path, columns, cause
):
    with pytest.raises(InputError, match=cause):
        train(
            tmp_path / "absent.fa",
            pd.DataFrame({"id": list("abcdefghij"), **columns}),
            tmp_path / "model",
            label_columns=list(columns),
        )


def test_being_annotated_says_nothing_of_the_label(rnas, tmp_path):
    random = np.random.default_rng(1)
    labels = rnas[["id"]].assign(nuclear=random.integers(2, size=len(rnas)))
    annotated = random.random(len(rnas)) < np.where(labels.nuclear, 0.9, 0.4)
    (fasta := tmp_path / "rnas.fa").write_text(
        "".join(f">{row.id}\n{row.sequence}\n" for row in rnas.itertuples())
    )
    (bed := tmp_path / "exons.bed").write_text(
        "".join(f"1\t0\t500\t{name}\t0\t+\t0\t0\t0\t2\t200,200\t0,300\n" for name in rnas["id"][annotated])
    )
    metrics = train(fasta, labels[:450], tmp_path / "model", annotation=bed, **QUICK)
    assert metrics.part.tolist() == ["sequence", "exons"] and (metrics.auroc < 0.6).all()
    found = (
        predict(fasta, model=tmp_path / "model", annotation=bed)[450:]
        .p_nuclear.groupby(annotated[450:])
        .mean()
    )
    assert found[True] == pytest.approx(found[False], abs=0.03)


def test_a_model_that_draws_on_the_bundled_one_keeps_its_own_copy(rnas, tmp_path, monkeypatch):
    labels = predict(rnas)[["id", "membrane_ratio"]]
    alone, drawing = (
        train(
            rnas,
            labels[:100],
            tmp_path / "model",
            label_columns=["membrane_ratio"],
            from_scratch=scratch,
            **QUICK,
        )
        for scratch in (True, False)
    )
    assert (
        drawing.spearman[0] > alone.spearman[0] + 0.03
        and load_model(tmp_path / "model").training["draws_on_bundled"]
    )
    before = predict(rnas[100:], model=tmp_path / "model")
    assert evaluate(before, labels, bootstrap=0).value[0] > 0.8
    monkeypatch.setattr(
        "rnafate.localization.bundled.transfer.LOCALIZATION_MODEL", tmp_path / "another release"
    )
    pd.testing.assert_frame_equal(predict(rnas[100:], model=tmp_path / "model"), before)
    tables = explain(rnas[:5], model=tmp_path / "model", top=None)
    total = tables["contributions"].groupby("id", sort=False).contribution.sum().to_numpy()
    assert total == pytest.approx(tables["records"].raw - tables["records"].baseline, abs=1e-3)


def test_the_bundled_models_own_genes_get_no_better_start_than_other_genes(shared_data):
    folder = shared_data / "localization/genome_wide"
    split = pd.read_csv(folder / "genes.tsv.gz", sep="\t", index_col="id").split
    measured = (
        pd.read_csv(folder / "p_body.tsv.gz", sep="\t")
        .drop_duplicates("gene_id")
        .set_index("gene_id")
        .log2_enrichment
    )
    chosen = set(
        split[(split == "train") & split.index.isin(measured.dropna().index)]
        .sample(800, random_state=0)
        .index
    )
    start, column = StartingModel(), OUTPUTS.index("granule_p_body")

    def both(batch):
        live = bundled_outputs(bundled.BundledLocalizer(start.model, ""), batch, np.zeros(len(batch), bool))
        return pd.DataFrame(
            {"held_out": start.outputs(batch)[0, :, column], "seen": live[:, column]}, batch.records["id"]
        )

    found = pd.concat(
        TranscriptInput(folder / "genes.fa.gz").map_features(
            both, "default", wanted=lambda name, _: name in chosen
        )
    )
    skill = found.corrwith(measured, method="spearman")
    assert 0.7 < skill.held_out < skill.seen - 0.02
