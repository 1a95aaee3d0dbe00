import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_rel
from sklearn.metrics import roc_auc_score

import rnafate as api
from rnafate.formats.transcripts import read_transcripts
from rnafate.interpret.ablate.baseline import Baseline
from rnafate.interpret.ablate.settings import AblationSettings
from rnafate.interpret.ablate.stretches import masked
from rnafate.localization.bundled.transfer import load_localizer
from rnafate.localization.inputs import compute_features
from rnafate.localization.localizer import Localizer
from rnafate.localization.segments import with_cds

MOTIF, SHARED = "GCACGTAC", "TTGACCAT"
CALRETICULIN = "ENST00000316448"
METHODS = [["--segments"], ["--pwms"], ["--windows"], ["--motifs", "motifs.tsv", "--random-sets", 5]]


@pytest.fixture(scope="module")
def planted():
    """mRNAs with a CDS from 60 to 180. Only the nuclear hold MOTIF, from 230 to 262; all hold SHARED."""
    rng, rows = np.random.default_rng(0), []
    for number in range(160):
        bases = "".join(rng.choice(list("ACGT"), 400))
        bases = bases[:320] + SHARED * 4 + bases[352:]
        bases = bases[:230] + MOTIF * 4 + bases[262:] if number % 2 else bases
        rows.append((f"r{number}", bases, 60, 180, number % 2))
    return pd.DataFrame(rows, columns=["id", "sequence", "cds_start", "cds_end", "nuclear"])


@pytest.fixture(scope="module", params=["default lightgbm", "rnalight xgboost", "rnagps forest"])
def model(request, planted, tmp_path_factory):
    (recipe, learner), path = request.param.split(), tmp_path_factory.mktemp("model") / "planted.model"
    options = {"recipe": recipe, "learner": learner, "settings": {"n_estimators": 40}}
    api.train(planted, planted[["id", "nuclear"]], path, folds=2, threads=1, **options)
    return path


def test_segment_changes_are_those_of_predicting_the_masked_rnas(planted, model):
    found = api.ablate(planted, "segments", model=model, labels=planted[["id", "nuclear"]])
    before = api.predict(planted, model=model)["p_nuclear"]
    for segment, (start, end) in {"utr5": (0, 60), "cds": (60, 180), "utr3": (180, 400)}.items():
        hidden = planted["sequence"].str.slice_replace(start, end, "N" * (end - start))
        after = api.predict(planted.assign(sequence=hidden), model=model)["p_nuclear"]
        assert np.allclose(found.changes.query(f"change == {segment!r}")["delta_nuclear"], after - before)
        tests = found.tests.query(f"change == {segment!r}").set_index("group")
        assert tests.loc["all", "auroc_after"] == pytest.approx(roc_auc_score(planted["nuclear"], after))
    assert tests.loc["positive", "delta"] == found.tests["delta"].min() < -0.3


def test_the_deciding_window_holds_the_motif(planted, model):
    found = api.ablate(
        planted, "windows", model=model, ids=["r1"], settings=AblationSettings(window=40, step=7)
    )
    (window,) = found.tests.itertuples()
    assert min(window.end, 262) - max(window.start, 230) >= 20
    assert (window.segment, window.call_changes, found.changes["end"].max()) == ("utr3", 1, 400)


@pytest.mark.parametrize(("word", "beats_chance"), [(MOTIF, True), (SHARED, False)])
def test_only_the_planted_motif_beats_random_sets(planted, model, word, beats_chance):
    motifs, settings = (
        pd.DataFrame({"consensus": [word.replace("T", "u")]}),
        AblationSettings(random_sets=39, sample=20),
    )
    found = api.ablate(planted, "motifs", motifs, model=model, settings=settings)
    (pooled,) = found.tests.dropna(subset="random_p").itertuples()
    assert (pooled.random_p <= 0.05) == beats_chance
    assert len(found.random_sets) == pooled.random_sets
    assert pooled.random_sets == 39 or not beats_chance


def test_pwms_are_flagged_by_the_papers_two_rules(planted, model, tmp_path):
    (words := tmp_path / "words.tsv").write_text(f"id\tconsensus\nplanted\t{MOTIF}\nabsent\t{'A' * 20}\n")

    def flags(**settings):
        tests = api.ablate(planted, "pwms", words, model=model, settings=AblationSettings(**settings)).tests
        return tests.query("group == 'positive'")[["large_drop", "consistent_drop"]].to_numpy().tolist()

    assert flags() == [[1, 1], [0, 0]]
    assert flags(large_drop=1, consistent_drop=0.5) == [[0, 1], [0, 0]]
    assert flags(consistent_drop=0.51) == [[1, 0], [0, 0]]


def test_tests_are_paired_t_tests_with_each_gene_once(test_data):
    fasta, annotation = test_data / "transcripts.fa", test_data / "annotation.gff3.gz"
    found = api.ablate(fasta, "segments", annotation=annotation)
    genes = {one.id: one.gene for one in read_transcripts(fasta, annotation)}
    made = found.changes.query("change == 'utr3' and status == 'ok'")
    means = made.groupby(made["id"].map(genes))[["before_nuclear", "delta_nuclear"]].mean()
    expected = ttest_rel(means.sum(axis=1), means["before_nuclear"])
    (row,) = found.tests.query("change == 'utr3' and label == 'nuclear' and group == 'all'").itertuples()
    assert (row.t, row.p) == pytest.approx((expected.statistic, expected.pvalue))
    assert row.genes == len(means) < row.rnas == len(made)


def test_a_window_finds_calreticulins_signal_peptide(test_data):
    tests = api.ablate(test_data / "transcripts.fa", "windows", ids=[CALRETICULIN]).tests
    (window,) = tests.query("label == 'er_membrane'").itertuples()
    assert window.end <= 250
    assert window.delta < -0.2


def test_masking_a_site_leaves_the_protein_whole(test_data, monkeypatch):
    (rna,) = with_cds(
        [one for one in read_transcripts(test_data / "transcripts.fa") if one.id == CALRETICULIN]
    )
    core = rna.sequence[rna.cds[0] + 3 : rna.cds[0] + 54].decode()
    seen, predict = [], Localizer.predict
    monkeypatch.setattr(
        Localizer, "predict", lambda self, batch, labels: seen.append(batch) or predict(self, batch, labels)
    )
    motifs = pd.DataFrame({"label": ["er_membrane"], "consensus": [core]})
    api.ablate(test_data / "transcripts.fa", "motifs", motifs, ids=[CALRETICULIN])
    plain = compute_features(
        [masked(rna, rna.cds[0] + 3, rna.cds[0] + 54)], Baseline([], load_localizer(), False, 1).recipe
    )
    intact, changed, unprotected = (dict(zip(x.names, x.matrix[0], strict=True)) for x in (*seen[:2], plain))
    assert changed["hydropathy_signal8"] == intact["hydropathy_signal8"] > unprotected["hydropathy_signal8"]
    assert changed["log_length"] == intact["log_length"]
    assert changed["rna:CTG"] == unprotected["rna:CTG"] < intact["rna:CTG"]


def test_masking_a_poly_a_tail_does_not_lengthen_the_rna(planted):
    tailed = planted.head(1).assign(sequence=planted["sequence"][0][:-8] + "C" * 8 + "A" * 100)
    changes = api.ablate(tailed, "windows", settings=AblationSettings(window=50, step=50)).changes
    assert (changes["delta_nuclear"] != 0).tolist() == [True] * 8 + [False] * 2


def test_no_record_vanishes_or_is_scored_on_nothing():
    rows = [("all_cds", "ATG" + "GCC" * 40 + "TAA", 0, 126), ("empty", "", None, None)]
    table = pd.DataFrame(
        [*rows, ("noncoding", "CT" * 60, None, None)], columns=["id", "sequence", "cds_start", "cds_end"]
    )
    found = api.ablate(table, "segments")
    expected = ["no_segment", "too_little_left", "no_segment", *["empty"] * 3, *["no_cds"] * 3]
    assert found.changes["status"].tolist() == expected
    assert found.changes["delta_nuclear"].isna().all()
    assert (found.tests["rnas"] == 0).all()


def test_results_depend_on_neither_threads_nor_other_records(planted):
    alone = api.ablate(planted[5:6], "pwms", threads=1).changes
    among = api.ablate(planted[:30], "pwms", threads=2).changes.query("id == 'r5'")
    pd.testing.assert_frame_equal(alone, among.reset_index(drop=True))


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method[0])
@pytest.mark.parametrize(
    "text", ["", ">a$\\bad{$\n" + "ACGGUCAUU" * 30 + "\n>b\n\n>c\nNNNN\n"], ids=["empty", "odd"]
)
def test_the_command_writes_a_folder_that_report_reads(rnafate, tmp_path, monkeypatch, method, text):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.fa").write_text(text)
    (tmp_path / "motifs.tsv").write_text("label\tconsensus\nnuclear\tGGUCA\n")
    rnafate("ablate", "in.fa", *method, "-o", "out")
    changes = pd.read_csv("out/changes.tsv", sep="\t")
    assert changes["id"].nunique() == text.count(">")
    assert "delta_nuclear" in changes
    assert "reported on" in rnafate("report", "out", "-o", "page.html").err


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (["--retained-introns"], 2, "--genome"),
        (["--segments", "--windows"], 2, "not allowed"),
        (["--windows", "--id", "nobody"], 1, "no record or gene is named 'nobody'"),
        (["--motifs", "other.tsv"], 1, "the model has no label axon"),
        (["--motifs", "bad.tsv"], 1, "line 2: a consensus is"),
        (["--segments", "--labels", "labels.tsv"], 1, "the model has nuclear"),
    ],
)
def test_bad_input_is_refused_and_leaves_nothing(
    rnafate, test_data, tmp_path, monkeypatch, options, code, message
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.tsv").write_text("label\tconsensus\naxon\tGGUCA\n")
    (tmp_path / "bad.tsv").write_text("label\tconsensus\nnuclear\tGG-CA\n")
    (tmp_path / "labels.tsv").write_text("id\taxon\na\t1\nb\t0\n")
    assert message in rnafate("ablate", test_data / "transcripts.fa", *options, "-o", "out", code=code).err
    assert not (tmp_path / "out").exists()


def test_too_many_windows_are_refused_at_once():
    giant = pd.DataFrame({"id": ["giant"], "sequence": ["ACGT" * 100_000]})
    with pytest.raises(api.InputError, match="larger --step"):
        api.ablate(giant, "windows")
