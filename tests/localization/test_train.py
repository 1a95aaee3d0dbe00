import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import rnafate as api
from rnafate.learn.model_file import load_model
from rnafate.localization.relatives import related_groups, sketch

QUICK = {"folds": 3, "settings": {"n_estimators": 25, "learning_rate": 0.2}}


def bases(random, length):
    return "".join(random.choice(list("ACGT"), length))


def planted(seed, count=120):
    """`first` RNAs carry one motif and `second` RNAs another."""
    random = np.random.default_rng(seed)
    truth = random.integers(0, 2, (count, 2))
    sequences = [
        "".join(bases(random, 50) + "TTTGTTT" * first + "GGACGGA" * second for _ in range(5))
        for first, second in truth
    ]
    table = pd.DataFrame({"id": [f"t{row}" for row in range(count)], "sequence": sequences})
    return table, pd.DataFrame({"id": table["id"], "first": truth[:, 0], "second": truth[:, 1]})


def write(folder, table, labels):
    (folder / "in.fa").write_text("".join(f">{name}\n{text}\n" for name, text in table.to_numpy()))
    labels.to_csv(folder / "labels.csv", index=False, na_rep="NA")
    return folder / "in.fa", "--labels", folder / "labels.csv", "-o", folder / "model"


@pytest.mark.parametrize(
    ("recipe", "learner"), [("default", None), ("rnalight", "xgboost"), ("rnagps", None)]
)
def test_a_model_learns_planted_motifs_despite_unknown_labels(tmp_path, recipe, learner):
    table, labels = planted(0)
    labels["second"] = labels["second"].mask(labels.index % 3 == 0)
    metrics = api.train(
        table,
        labels,
        tmp_path / "model",
        recipe=recipe,
        learner=learner,
        folds=3,
        settings={"n_estimators": 25},
    )
    assert list(metrics["positives"] + metrics["negatives"]) == [120, 80]
    unseen, truth = planted(1)
    found = api.predict(unseen, model=tmp_path / "model")
    for label in ("first", "second"):
        assert roc_auc_score(truth[label], found[f"p_{label}"]) > 0.95
        assert (truth[label] == found[f"call_{label}"]).mean() > 0.85


def test_near_copies_do_not_inflate_cross_validation(tmp_path):
    random = np.random.default_rng(0)
    families = [(bases(random, 400), label) for label in [0, 1] * 25]
    rows = [
        (text[:cut] + "A" + text[cut + 1 :], label) for text, label in families for cut in (9, 99, 199, 299)
    ]
    table = pd.DataFrame(rows, columns=["sequence", "nuclear"]).assign(id=[f"t{row}" for row in range(200)])
    metrics = api.train(table, table[["id", "nuclear"]], tmp_path / "model", **QUICK)
    assert load_model(tmp_path / "model").training["groups"] == 50
    assert metrics["auroc"][0] < 0.75


def test_isoforms_and_similar_sequences_share_a_group():
    random = np.random.default_rng(1)
    one, two, three, four = (bases(random, 1500) for _ in range(4))
    mutated = "".join("A" if random.random() < 0.03 else base for base in one)
    sequences = [one, mutated, one[:900], two, three, four]
    groups = related_groups(
        [sketch(text.encode()) for text in sequences], [[None, None, None, "g", "g", None]]
    )
    assert list(groups) == [0, 0, 0, 1, 1, 2]


def test_a_model_is_the_same_from_any_input_form_and_thread_count(tmp_path):
    table, labels = planted(0, 60)
    api.train(table, labels, tmp_path / "one", threads=1, **QUICK)
    api.train(api.featurize(table), labels, tmp_path / "two", threads=2, **QUICK)
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()


def test_exon_structure_is_learned_when_given_and_not_needed_later(tmp_path, test_data):
    fasta, annotation = test_data / "transcripts.fa", test_data / "annotation.gff3.gz"
    features = api.featurize(fasta, annotation=annotation)
    labels = features[["id"]].assign(spliced=features["exons_count"] > features["exons_count"].median())
    api.train(fasta, labels, tmp_path / "model", annotation=annotation, **{**QUICK, "folds": 2})
    bare, full = (
        api.predict(fasta, model=tmp_path / "model", annotation=given) for given in (None, annotation)
    )
    assert bare["p_spliced"].notna().all()
    assert (bare["p_spliced"] != full["p_spliced"]).all()


def test_a_search_keeps_the_settings_that_cross_validate_best(tmp_path):
    table, labels = planted(0, 60)
    hopeless = {"n_estimators": 1, "min_samples_leaf": 0.5}
    api.train(
        table,
        labels,
        tmp_path / "model",
        recipe="rnalight",
        learner="forest",
        settings=hopeless,
        search=1,
        folds=2,
    )
    model = load_model(tmp_path / "model")
    assert model.training["learner"]["settings"]["n_estimators"] >= 100
    assert model.metrics["sequence"]["first"]["auroc"] > 0.9


def test_the_command_prints_the_metrics_that_the_model_holds(rnafate, tmp_path):
    printed = rnafate("train", *write(tmp_path, *planted(0, 40)), "--label-column", "first", "--folds", 2)
    header, row = (line.split("\t") for line in printed.out.splitlines())
    stored = load_model(tmp_path / "model").metrics["sequence"]["first"]["auroc"]
    assert float(row[header.index("auroc")]) == pytest.approx(stored, abs=1e-5)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table, labels: (table[:0], labels), "the input is empty"),
        (lambda table, labels: (table, labels.assign(first=1)), "one class only (40 positive, 0 negative)"),
        (lambda table, labels: (table, labels.assign(first=labels.index < 3)), "too few examples"),
        (lambda table, labels: (table, labels.assign(id="x" + labels["id"])), "no ids in common"),
        (lambda table, labels: (table.replace("t1", "t0"), labels), "t0 occurs more than once"),
    ],
)
def test_unusable_training_data_is_named_and_an_earlier_model_survives(rnafate, tmp_path, change, message):
    (tmp_path / "model").write_text("earlier")
    assert message in rnafate("train", *write(tmp_path, *change(*planted(0, 40))), code=1).err
    assert (tmp_path / "model").read_text() == "earlier"
