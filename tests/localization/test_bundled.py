"""The bundled model's answers, held to each other and to what is known of whole classes of RNA."""

import gzip
import re

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

import rnafate as api
from rnafate.formats.transcripts import read_transcripts
from rnafate.sequence.bases import reverse_complement

INSIDE = ["nucleoplasm", "nucleolus", "lamina", "nuclear_pore"]


@pytest.fixture(scope="module")
def given(test_data):
    return {"transcripts": test_data / "annotation.gff3.gz", "genome": test_data / "genome.fa.gz"}


@pytest.fixture(scope="module")
def found(given):
    return api.predict(**given, assays=True)


@pytest.fixture(scope="module")
def mrnas(test_data):
    rnas = read_transcripts(test_data / "transcripts.fa")
    return [one.sequence.decode() for one in rnas if one.cds and len(one.sequence) > 1000]


def predict(sequences):
    return api.predict(pd.DataFrame({"id": list(map(str, range(len(sequences)))), "sequence": sequences}))


def test_a_row_tells_one_story(found):
    rows = found[found["caution"].isna()]
    nuclear = rows["call_nuclear"] == 1
    assert nuclear.equals(rows["top_compartment"].isin(INSIDE).astype(nuclear.dtype))
    assert list(nuclear) == list(rows["light_score"] >= 0)
    assert {"nucleus", "cytosol", "er", "mixed"} <= set(rows["location"])
    assert list(nuclear[rows["location"] != "mixed"]) == list(
        rows.query("location != 'mixed'")["location"] == "nucleus"
    )
    for name in rows.filter(regex="^call_"):
        assert list(rows[name] == 1) == list(rows[name.replace("call_", "p_")] >= 0.5)
    assert rows[[f"p_{place}" for place in INSIDE]].le(rows["p_nuclear"], axis=0).all(axis=None)
    assert (
        rows["nuclear_ratio"].between(rows["nuclear_ratio_low"], rows["nuclear_ratio_high"], "neither").all()
    )


def test_a_caution_takes_away_the_place_and_the_calls(found):
    rows = found[found["caution"].notna()]
    assert rows.filter(regex="^call_|location|top_compartment").isna().all(axis=None)
    assert rows["p_nuclear"].notna().all()
    assert list(rows.query("gene_name == 'SNORD41'")["caution"]) == ["too_short"]


def test_assays_only_add_columns(given, found):
    plain = api.predict(**given)
    pd.testing.assert_frame_equal(found.iloc[:, : plain.shape[1]], plain)
    assert {"apex_cytosol", "encode_k562", "granule_p_body"} <= set(found) - set(plain)


def test_what_is_no_real_rna_gets_a_caution(mrnas):
    random = np.random.default_rng(0)
    assert predict(mrnas)["caution"].isna().mean() >= 0.95
    assert (
        predict([reverse_complement(one.encode()).decode() for one in mrnas])["caution"] == "antisense"
    ).mean() > 0.9
    assert (
        predict(["".join(random.choice(list("ACGT"), 1500)) for _ in range(40)])["location"].isna().mean()
        > 0.9
    )
    odd = predict(["CA" * 600, "GGGGCC" * 200, "T" * 900, mrnas[0][:150], mrnas[0][:150] + "N" * 900])
    assert list(odd["caution"]) == ["low_complexity"] * 3 + ["too_short"] * 2


@pytest.mark.parametrize("tail", ["A" * 30, "A" * 80 + "C", "A" * 40 + "G" + "A" * 15 + "TC"])
def test_a_tail_changes_nothing(mrnas, tail):
    bodies = [one + "C" for one in mrnas[:20]]  # after a T, the tail could complete a stop codon
    plain, tailed = (predict([one + end for one in bodies]).drop(columns="length") for end in ("", tail))
    pd.testing.assert_frame_equal(plain, tailed, check_exact=True)


def test_the_biotype_changes_no_number(given, found, tmp_path):
    text = gzip.decompress(given["transcripts"].read_bytes()).decode()
    (other := tmp_path / "other.gff3").write_text(re.sub(r"biotype=\w+", "biotype=protein_coding", text))
    assert api.predict(other, genome=given["genome"])["p_nuclear"].equals(found["p_nuclear"])


def test_the_mitochondrial_contig_and_an_unknown_strand_decide(mrnas, tmp_path):
    (genome := tmp_path / "genome.fa").write_text(f">chrM\n{mrnas[0]}\n>chr1\n{mrnas[0]}\n")
    row = '{}\t.\texon\t1\t1000\t.\t{}\t.\tgene_id "g"; transcript_id "{}";\n'
    (gtf := tmp_path / "in.gtf").write_text(row.format("chrM", "+", "a") + row.format("chr1", ".", "b"))
    inside, unstranded = api.predict(gtf, genome=genome).itertuples()
    assert (inside.location, inside.top_compartment, inside.call_nuclear) == (
        "mitochondrion",
        "mito_matrix",
        0,
    )
    assert unstranded.caution == "strand_unknown"


def test_a_gene_gets_the_row_of_one_of_its_isoforms(given, found):
    genes, isoforms = api.predict(**given, by="gene", assays=True).set_index("id"), found.set_index("id")
    assert genes["isoforms"].to_dict() == found["gene_id"].value_counts().to_dict()
    own = isoforms.loc[genes["transcript_id"]].set_axis(genes.index)
    pd.testing.assert_frame_equal(genes[list(own)], own)
    trusted = found[found["caution"].isna()].groupby("gene_id")["p_nuclear"]
    np.testing.assert_allclose(
        genes["isoform_spread"].dropna().sort_index(), trusted.max() - trusted.min(), atol=2e-6
    )
    assert genes.set_index("gene_name")["location"][["CALR", "PRDX2"]].tolist() == ["er", "cytosol"]


def test_a_table_without_sequences_still_predicts_and_says_so(given, found, caplog):
    table = api.featurize(**given).drop(columns=["gene_name", "orf", "exons", "sequence"])
    assert api.predict(table)["p_nuclear"].corr(found["p_nuclear"]) > 0.95
    assert "neural networks are left out" in caplog.text


def test_a_sequence_that_a_spreadsheet_cut_is_refused(given):
    table = api.featurize(**given)
    with pytest.raises(api.InputError, match="cut it short"):
        api.predict(table.assign(sequence=table["sequence"].str[:2000]))


def test_whole_classes_land_where_textbooks_put_them(shared_data):
    folder = shared_data / "localization/genome_wide"
    genes = pd.read_csv(folder / "genes.tsv.gz", sep="\t", index_col="id")["gene"].dropna()
    classes = {
        r"MT-(ND|CO|ATP|CYB).*": "mitochondrion",
        r"RP[LS]\d+A?": "cytosol",
        r"PDIA\d|ITG[AB]\d+": "er",
        "NEAT1": "nucleus",
    }
    sequences = {one.id: one.sequence.decode() for one in read_transcripts(folder / "genes.fa.gz")}
    for pattern, place in classes.items():
        locations = predict([sequences[name] for name in genes.index[genes.str.fullmatch(pattern)]])[
            "location"
        ]
        assert (locations == place).mean() >= 0.75, pattern


def test_a_contig_of_another_name_does_not_hide_a_mitochondrial_rna(shared_data, tmp_path):
    rnas = read_transcripts(shared_data / "localization/genome_wide/genes.fa.gz")
    nd4 = next(one.sequence.decode() for one in rnas if one.id == "ENSG00000198886")
    (genome := tmp_path / "genome.fa").write_text(f">J01415.2\n{nd4}\n>chr1\n{nd4}\n")
    row = '{0}\t.\texon\t1\t1300\t.\t+\t.\tgene_id "{0}"; transcript_id "{0}";\n'
    (gtf := tmp_path / "in.gtf").write_text(row.format("J01415.2") + row.format("chr1"))
    assert list(api.predict(gtf, genome=genome)["location"] == "mitochondrion") == [True, False]


def test_an_explanation_does_not_depend_on_the_threads_of_linear_algebra(given):
    def features(threads):
        with threadpool_limits(threads, "blas"):
            return api.explain(given["transcripts"], genome=given["genome"], label="nuclear")["features"]

    pd.testing.assert_frame_equal(features(1), features(2), check_exact=True)
