import io

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from rnafate.errors import InputError
from rnafate.evaluation.tables import colocalization, evaluate


def read(path):
    return pd.read_csv(path, sep="\t")


def values(table, label, column="value"):
    return table[table["label"] == label].set_index("metric")[column]


@pytest.fixture
def labels():
    random = np.random.default_rng(0)
    columns = {name: random.integers(2, size=200) for name in ("nuclear", "lamina", "cytosol", "nucleolus")}
    return pd.DataFrame({"id": [f"t{number}" for number in range(200)], **columns})


@pytest.fixture
def predictions(labels):
    random = np.random.default_rng(1)
    scores = {f"p_{name}": 0.3 * labels[name] + 0.7 * random.random(200) for name in labels.columns[1:]}
    return pd.DataFrame({"id": labels["id"], "length": np.arange(200) * 10 + 100, **scores})


@pytest.fixture
def introns():
    table = {"chrom": "chr1", "start": [10, 30, 50, 70], "end": [20, 40, 60, 80], "name": ".", "strand": "+"}
    return pd.DataFrame(table | {"score": [0.9, 0.4, 0.6, 0.1], "call": ["real", "real", "real", "artifact"]})


def test_rows_are_joined_by_id_in_any_order(predictions, labels):
    table = evaluate(predictions, labels)
    pd.testing.assert_frame_equal(table, evaluate(predictions[::-1], labels.sample(frac=1, random_state=0)))
    expected = roc_auc_score(labels.iloc[:, 1:], predictions.iloc[:, 2:], average="macro")
    assert values(table, "macro")["auroc"] == pytest.approx(expected)
    assert ((table["low"] < table["value"]) & (table["value"] < table["high"])).all()


def test_calls_come_from_the_call_column_and_else_from_one_half(predictions, labels):
    table = evaluate(predictions.assign(call_nuclear=labels["nuclear"]), labels)
    assert values(table, "nuclear")["accuracy"] == 1 > values(table, "nuclear")["auroc"]
    assert (
        values(table, "lamina")["accuracy"] == ((predictions["p_lamina"] >= 0.5) == labels["lamina"]).mean()
    )


def test_calls_alone_give_no_areas(labels):
    found = values(evaluate(labels.assign(call_nuclear=1 - labels["nuclear"]), labels), "nuclear")
    assert found[["auroc", "auprc"]].isna().all()
    assert found["mcc"] == -1


def test_a_truth_column_is_never_taken_for_a_prediction(labels):
    with pytest.raises(InputError, match="has no predictions"):
        evaluate(labels, labels)


def test_rows_with_na_are_left_out_of_their_label_and_counted(predictions, labels):
    predictions.loc[:9, "p_nuclear"] = np.nan
    table = evaluate(predictions, labels.assign(nuclear=labels["nuclear"].where(labels.index < 195)))
    row = table.iloc[0]
    assert (row["n"], row["left_out"], row["positives"]) == (185, 15, labels["nuclear"][10:195].sum())
    assert row["value"] == pytest.approx(
        roc_auc_score(labels["nuclear"][10:195], predictions["p_nuclear"][10:195])
    )
    assert values(table, "lamina", "n")["auroc"] == 200


def test_a_comparison_is_paired_and_on_the_shared_records(predictions, labels):
    same = evaluate(predictions, labels, predictions[:150][::-1])
    assert (same[["difference", "difference_low", "difference_high"]] == 0).all(axis=None)
    assert (same["p"] == 1).all() and (same["n"] == 150).all()
    worse = predictions[["id"]].assign(p_nuclear=predictions["p_nuclear"] - 0.05 * labels["nuclear"])
    table = evaluate(predictions, labels, worse)
    row = table.iloc[0]
    assert set(table["label"]) == {"nuclear"}
    assert row["low"] < row["other"] and row["difference_low"] > 0 and row["p"] < 0.01


def test_length_ranges_part_the_records(predictions, labels):
    table = evaluate(predictions, labels, by_length=[600], label_columns=["nuclear"]).query(
        "metric == 'auroc'"
    )
    assert table[["lengths", "n"]].to_numpy().tolist() == [["all", 200], ["0-599", 50], ["600+", 150]]
    assert table["value"].iloc[1] == pytest.approx(
        roc_auc_score(labels["nuclear"][:50], predictions["p_nuclear"][:50])
    )
    assert evaluate(predictions, labels, by_length=True).query("lengths != 'all'")["n"].eq(50).all()


def test_a_label_of_one_class_is_left_out_of_the_macro(predictions, labels, caplog):
    table = evaluate(predictions, labels.assign(lamina=0))
    assert "lamina (0 positive, 200 negative)" in caplog.text
    pd.testing.assert_frame_equal(table, evaluate(predictions, labels.drop(columns="lamina")))


def test_labels_of_genes_reach_their_transcripts(tmp_path, predictions, labels):
    exon = '1\tx\texon\t1\t9\t.\t+\t.\tgene_id "g{0}"; transcript_id "{0}";\n'
    (tmp_path / "a.gtf").write_text("".join(map(exon.format, labels["id"])))
    table = evaluate(predictions, labels.assign(id="g" + labels["id"]), annotation=tmp_path / "a.gtf")
    pd.testing.assert_frame_equal(table, evaluate(predictions, labels))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: table.assign(id="x" + table["id"]), "no ids in common"),
        (lambda table: pd.concat([table, table[:1]]), "the id t0 occurs more than once"),
        (lambda table: table[["id"]].assign(p_pore=0.5), "no label in common"),
        (lambda table: table.assign(call_nuclear="maybe"), "call_nuclear should be 0/1"),
        (lambda table: table[:1], "one class only"),
        (lambda table: table[:0], "no rows"),
    ],
)
def test_bad_predictions_are_refused_with_the_cause(predictions, labels, change, message):
    with pytest.raises(InputError, match=message):
        evaluate(change(predictions), labels)


def test_introns_are_joined_by_coordinates_under_any_contig_name(introns):
    truth = introns[["start", "end"]].assign(chrom="1", real=["real", "real", "artifact", "artifact"])[::-1]
    found = values(evaluate(introns, truth), "real")
    assert found[["auroc", "sensitivity", "false_positive_rate"]].tolist() == [0.75, 1, 0.5]
    with pytest.raises(InputError, match="1-based"):
        evaluate(introns, truth.assign(start=truth["start"] + 1))


def test_coordinates_outrank_names_that_agree_by_accident(introns):
    truth = introns.assign(name=list("dcba"), label=[1, 0, 1, 0])
    assert values(evaluate(introns.assign(name=list("abcd")), truth), "real")["auroc"] == 1


def test_the_command_writes_both_tables_or_neither(rnafate, tmp_path, predictions, labels):
    predictions.to_csv(tmp_path / "p.tsv", sep="\t", index=False)
    labels.to_csv(tmp_path / "l.csv", index=False)
    command = [
        "evaluate",
        tmp_path / "p.tsv",
        "--labels",
        tmp_path / "l.csv",
        "--clustering",
        tmp_path / "trees",
    ]
    rnafate(*command, "-o", tmp_path / "absent" / "metrics", code=1)
    assert not (tmp_path / "trees").exists()
    printed = read(io.StringIO(rnafate(*command).out))
    assert printed["value"].tolist() == pytest.approx(
        evaluate(predictions, labels)["value"].tolist(), abs=1e-6
    )
    assert read(tmp_path / "trees").equals(colocalization(predictions, labels))


def test_rna_gps_gets_its_published_areas_and_tree(shared_data):
    folder = shared_data / "localization" / "rnagps"
    stored = read(folder / "test_peer_predictions_rf.tsv.gz").set_index("id").add_prefix("p_")
    macro = values(evaluate(stored, folder / "test.tsv.gz"), "macro")
    assert macro[["auroc", "auprc"]].round(4).tolist() == [0.7679, 0.4944]
    all_labels = pd.concat([read(folder / "test.tsv.gz"), read(folder / "train.tsv.gz")], ignore_index=True)
    assert colocalization(stored, all_labels)["robinson_foulds"].tolist() == [0, 0]


def test_intronornot_gets_its_published_figures_joined_by_name(shared_data):
    folder = shared_data / "introns" / "ion_benchmark"
    scored = pd.read_csv(
        folder / "introns.bed", sep="\t", names=["chrom", "start", "end", "name", "score", "strand"]
    )
    scored["score"] = scored["name"].map(read(folder / "labels.tsv.gz").set_index("id")["ion_high_recall"])
    found = values(evaluate(scored, folder / "labels.tsv.gz"), "real")
    assert found[["auroc", "mcc", "false_positive_rate", "sensitivity"]].round(3).tolist() == [
        0.847,
        0.365,
        0.415,
        0.895,
    ]
