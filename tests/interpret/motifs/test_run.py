from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_ind

from rnafate.formats.motifs.databases import read_motifs
from rnafate.interpret.motifs.run import find_motifs
from rnafate.sequence.kmers import count_kmers, kmer_names

PLANTED, SHARED = "GACTAACAT", "CGGATTCGC"  # the first holds QKI's site
IDS = [f"t{number}" for number in range(240)]
LABELS = pd.DataFrame({"id": IDS, "nuclear": np.arange(len(IDS)) % 2})


def read(path):
    return pd.read_csv(path, sep="\t")


def features_of(word, segment="rna", label="nuclear"):
    names = [f"{segment}:{word[at : at + 5]}" for at in range(len(word) - 4)]
    return pd.DataFrame(
        {"label": label, "feature": names, "importance": 1, "direction": "toward", "important": 1}
    )


def write_fasta(path, sequences, ids=IDS, header=""):
    path.write_text("".join(f">{name}{header}\n{text}\n" for name, text in zip(ids, sequences, strict=True)))
    return path


@pytest.fixture(scope="module")
def sequences():
    """Every RNA holds SHARED twice, and most nuclear ones PLANTED once, in their last third."""
    random = np.random.default_rng(0)
    words = [
        (SHARED, SHARED, PLANTED * (nuclear and random.random() < 0.85), "") for nuclear in LABELS["nuclear"]
    ]
    return ["".join("".join(random.choice(list("ACGT"), 90)) + word for word in row) for row in words]


@pytest.fixture
def fasta(tmp_path, sequences):
    return write_fasta(tmp_path / "rna.fa", sequences, header=" CDS=1-198")


@pytest.fixture
def run(rnafate, tmp_path, fasta):
    def motifs(features, *options, labels=LABELS, code=0):
        features.to_csv(tmp_path / "features.tsv", sep="\t", index=False)
        labels.to_csv(tmp_path / "labels.tsv", sep="\t", index=False)
        tables = ["--features", tmp_path / "features.tsv", "--labels", tmp_path / "labels.tsv"]
        return rnafate("motifs", fasta, *tables, "-o", tmp_path / "out", *options, code=code)

    return motifs


def test_the_telling_motif_comes_first_with_its_protein_logo_and_gene_set(run, tmp_path, sequences):
    (tmp_path / "sets.gmt").write_text("STAR family\t\tQKI\tKHDRBS1\nother\t\tFUS\n")
    run(
        pd.concat([features_of(SHARED), features_of(PLANTED)]),
        "--gene-sets",
        tmp_path / "sets.gmt",
        "--logos",
        1,
    )
    out = tmp_path / "out"
    table = read(out / "motifs.tsv")
    assert table["consensus"].tolist() == [PLANTED]
    assert table["fdr"][0] < 1e-15
    assert (
        table["support"][0] >= table["positives_with"][0] == sum(PLANTED in text for text in sequences[1::2])
    )
    assert "QKI" in table["proteins"][0] and "QKI" in set(read(out / "matches.tsv")["protein"])
    assert [motif.consensus for motif in read_motifs(out / "motifs.meme")] == table["consensus"].tolist()
    assert read(out / "gene_sets.tsv")["gene_set"].tolist() == ["STAR family", "other"]
    assert [file.read_bytes()[1:4] for file in (out / "logos").iterdir()] == [b"PNG"]


def test_kmers_are_tiled_only_onto_their_own_segment(fasta):
    features = pd.concat([features_of(PLANTED, segment) for segment in ("utr5", "cds", "utr3")])
    table = find_motifs(fasta, features).motifs
    assert table.query("support > 20")[["segment", "consensus"]].to_numpy().tolist() == [["utr3", PLANTED]]
    assert table["holders"][0] > 20 * table["expected_holders"][0]


def test_the_order_of_the_transcripts_changes_nothing(fasta, tmp_path, sequences):
    backwards = write_fasta(tmp_path / "backwards.fa", sequences[::-1], IDS[::-1])
    tables = [
        find_motifs(path, features_of(PLANTED), LABELS, max_mb=0.05).motifs for path in (fasta, backwards)
    ]
    pd.testing.assert_frame_equal(*tables)
    assert tables[0]["positives"][0] + tables[0]["negatives"][0] < 140


def test_copies_of_an_rna_are_not_separate_evidence(fasta, tmp_path, sequences):
    ids = [name + copy for copy, name in product("abc", IDS)]
    labels = pd.concat([LABELS] * 3, ignore_index=True).assign(id=ids)
    copied = find_motifs(
        write_fasta(tmp_path / "copies.fa", sequences * 3, ids), features_of(PLANTED), labels
    )
    assert copied.motifs["p"][0] == pytest.approx(
        find_motifs(fasta, features_of(PLANTED), LABELS).motifs["p"][0], abs=0
    )


def test_kmers_picked_on_shuffled_labels_give_no_significant_motif(fasta, sequences):
    counts, plain = count_kmers([text.encode() for text in sequences]), []
    for seed in range(5):
        shuffled = np.random.default_rng(seed).permutation(LABELS["nuclear"])
        t = ttest_ind(counts[shuffled == 1], counts[shuffled == 0]).statistic
        names = [f"rna:{kmer}" for kmer in kmer_names()]
        features = pd.DataFrame(
            {"label": "nuclear", "feature": names, "direction": "toward", "important": t > 2}
        )
        table = find_motifs(fasta, features, LABELS.assign(nuclear=shuffled), max_fdr=1).motifs
        assert table["fdr"].min() > 0.05
        plain += table["odds_ratio"].tolist()
    assert np.mean(np.array(plain) > 1) > 0.7  # the picking did bias the motifs


def test_held_out_labels_get_the_plain_correction(fasta):
    table = find_motifs(fasta, features_of(PLANTED), LABELS, held_out=True, max_fdr=1).motifs
    assert table["fdr"][0] == pytest.approx(table["p"][0] * len(table), abs=0)


def test_no_important_kmer_gives_empty_tables_and_clears_an_earlier_run(run, tmp_path):
    run(features_of(PLANTED))
    other = pd.DataFrame(
        {"label": ["nuclear"], "feature": ["codon:GAC"], "direction": ["away"], "important": [1]}
    )
    assert (
        "nuclear has no important k-mer"
        in run(pd.concat([features_of(PLANTED).assign(important=0), other])).err
    )
    assert read(tmp_path / "out" / "motifs.tsv").empty and read(tmp_path / "out" / "matches.tsv").empty
    assert not list(tmp_path.glob("out/logos/*"))


def test_an_empty_fasta_gives_an_empty_table(run, fasta, tmp_path):
    fasta.write_text("")
    assert "form no motif" in run(features_of(PLANTED, "cds")).err
    assert read(tmp_path / "out" / "motifs.tsv").empty


def test_a_label_stays_text_in_its_logo(run, tmp_path):
    label = r"../$\bad{$"
    run(features_of(PLANTED, label=label), "--logos", 1, labels=LABELS.rename(columns={"nuclear": label}))
    assert (tmp_path / "out" / "logos" / "motif_1.png").exists()


@pytest.mark.parametrize(
    ("features", "labels", "message"),
    [
        (LABELS, LABELS, "has no column 'label'"),
        (features_of(PLANTED).assign(direction="up"), LABELS, "line 2: direction should be"),
        (features_of(PLANTED, label="lamina"), LABELS, "lamina is not among its labels"),
        (features_of(PLANTED), LABELS.assign(nuclear=1), "one class only (240 positive, 0 negative)"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_nothing(run, tmp_path, features, labels, message):
    assert message in run(features, labels=labels, code=1).err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("shuffled", [False, True])
def test_train_explain_and_motifs_find_the_planted_motif_and_nothing_in_noise(
    rnafate, tmp_path, sequences, shuffled
):
    fasta, labels, model = (
        write_fasta(tmp_path / "rna.fa", sequences),
        tmp_path / "labels.tsv",
        tmp_path / "model",
    )
    nuclear = np.random.default_rng(0).permutation(LABELS["nuclear"]) if shuffled else LABELS["nuclear"]
    LABELS.assign(nuclear=nuclear).to_csv(labels, sep="\t", index=False)
    rnafate("train", fasta, "--labels", labels, "-o", model)
    rnafate("explain", fasta, "--model", model, "-o", tmp_path / "why")
    rnafate(
        "motifs",
        fasta,
        "--features",
        tmp_path / "why" / "features.tsv",
        "--labels",
        labels,
        "-o",
        tmp_path,
        "--logos",
        0,
    )
    table = read(tmp_path / "motifs.tsv")
    significant = table.loc[table["fdr"] <= 0.05, "consensus"].tolist()
    assert significant[:1] == ([] if shuffled else [PLANTED]) and SHARED not in significant


def test_kmers_of_the_first_400_nt_form_motifs_there(fasta):
    first = find_motifs(fasta, features_of(PLANTED, "first400"), LABELS).motifs.iloc[0]
    assert (first["consensus"], first["segment"]) == (PLANTED, "first400")
