import logging

import numpy as np
import pandas as pd
import pytest

from rnafate.errors import InputError
from rnafate.formats.tables.labels import Labels, match_labels, read_labels


@pytest.fixture
def read(tmp_path):
    def read(text, columns=None):
        (tmp_path / "labels").write_text(text)
        return read_labels(tmp_path / "labels", columns)

    return read


def match(known, ids, genes=None):
    return match_labels(Labels(known, ["x"], np.zeros((len(known), 1))), ids, genes).tolist()


def assert_nuclear(labels):
    assert (labels.ids, labels.names) == (["a", "b", "c"], ["nuclear"])
    np.testing.assert_array_equal(labels.values, [[1], [0], [np.nan]])


@pytest.mark.parametrize(
    "text",
    [
        "id\tnuclear\tlength\na\t1\t500\nb\t0\t20\nc\tNA\t7\n",
        "Transcript ID,Nuclear\na,TRUE\nb,False\nc,\n",
        "rna;nuclear\na;yes\nb;No\nc;NA\n",
        "id,nuclear\na,1.00E+00\nb,0.00\nc,\n",
        ",id,nuclear\n,a,1\n,b,0\n,c,\n",
        "id;nuclear\na;1,0\nb;0,0\nc;\n",
        '"","nuclear"\n"a",1\n"b",0\n"c",NA\n',
        '"nuclear"\n"a" 1\n"b" 0\n"c" NA\n',
        '"","rna","nuclear"\n"1","a",1\n"2","b",0\n"3","c",NA\n',
        "My RNAs\nid,where\na,nucleus\nb,cytosol\nc,\n",
        "id,where\na,Nucleus\nb,cytoplasm\nc,NA\n",
        "id,type,Location\na,mRNA,nuclear\nb,mRNA,cytosol\nc,lncRNA,nuclear\nc,lncRNA,cytosol\n",
    ],
)
def test_ways_to_write_two_classes_read_the_same(read, text):
    assert_nuclear(read(text))


def test_pandas_tables_are_read_with_ids_in_a_column_or_the_index():
    table = pd.DataFrame({"id": ["a", "b", "c"], "nuclear": [1, 0, None]})
    for form in (table, table.set_index("id"), table.set_index("id").rename_axis(None)):
        assert_nuclear(read_labels(form))


def test_compartments_may_share_a_cell_or_take_several_rows(read):
    labels = read("id,gene,place\na,G1,Lamina; ER membrane\nb,G2,lamina\nb,G2,nucleolus\nc,NA,NA\n")
    assert (labels.names, labels.genes) == (["er_membrane", "lamina", "nucleolus"], ["G1", "G2", None])
    np.testing.assert_array_equal(labels.values, [[1, 1, 0], [0, 1, 1], [np.nan] * 3])


def test_a_named_column_may_hold_fractions(read):
    assert read("id,soft,other\na,0.25,1\nb,1,0\n", ["Soft"]).values.tolist() == [[0.25], [1]]


@pytest.mark.parametrize(
    ("text", "columns", "message"),
    [
        ("id,x\na,1\nb,0\na,1\n", None, "line 4: the id a occurs more than once"),
        ("id,x\na,1\n,0\n", None, "line 3: the id is missing"),
        ("id,x\na,0.2\nb,7\n", None, "cannot tell which columns"),
        ("id,x\na,0.2\nb,7\n", ["x"], "line 3: x should be from 0 to 1"),
        ("id,x\na,1\nb,maybe\n", ["x"], "line 3: .*'maybe'"),
        ("id,x,y\nz,1,l\n" + "".join(f"r{n},1,0\n" for n in range(20)), None, "line 2: y should be"),
        ("id,x\n", None, "no rows"),
        ("a,1\nb,0\nc,1\n", None, "no header"),
        ("a,nucleus\nb,cytosol\nc,nucleus\n", None, "no header"),
    ],
)
def test_bad_labels_name_the_cause(read, text, columns, message):
    with pytest.raises(InputError, match=message):
        read(text, columns)


def test_versions_are_matched_across_files():
    known = ["ENST01", "ENST02.3", "NM_5.1", "mine", "yours.2", "ENST09"]
    assert match(known, ["ENST01.4", "ENST02", "NM_5.2", "mine.1", "yours", "transcript:ENST09"]) == [
        *range(6)
    ]


def test_isoform_and_clone_numbers_are_not_taken_for_versions():
    known = ["STRG.1.1", "AC016026.1", "AC9", "PB.7.1", "PB.7.2"]
    assert match(known, ["STRG.1.1", "STRG.1.2", "AC016026.2", "AC9.1", "AC9.2", "PB.7"]) == [
        0,
        -1,
        -1,
        -1,
        -1,
        -1,
    ]


def test_transcripts_take_their_genes_labels_and_the_counts_are_reported(caplog):
    caplog.set_level(logging.INFO, "rnafate")
    assert match(["ENSG01", "t3"], ["t1", "t2", "t3", "t4"], ["ENSG01.5"] * 3 + [None]) == [0, 0, 1, -1]
    assert "a label for 3 of 4 records, in 2 of its 2 rows (2 matched by gene)" in caplog.text


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        (["k1", "k1"], "k1 occurs more than once"),
        (["x", "y"], "no ids in common: 0 of 2.*k0.*x"),
        (["k1", *map(str, range(99))], "few ids in common: 1 of 100"),
    ],
)
def test_a_doubtful_join_is_refused_with_its_counts(ids, message):
    with pytest.raises(InputError, match=message):
        match([f"k{number}" for number in range(100)], ids)


def test_the_published_tables_give_their_documented_counts(shared_data):
    compartments = read_labels(shared_data / "localization/rnagps/train.tsv.gz")
    assert compartments.values.sum(axis=0).tolist() == [195, 969, 251, 729, 635, 638, 675, 79]
    nuclear = read_labels(shared_data / "localization/rnalight_mrna/train.tsv.gz")
    assert (nuclear.names, nuclear.values.sum(), nuclear.genes[0]) == (["nuclear"], 2022, "ENSG00000001167")


@pytest.mark.parametrize("form", [">{}\n{}\n", ">{} CDS=1-9\n{}\n", "{}\t{}\n"])
def test_sequences_given_as_labels_are_named(form, tmp_path):
    (tmp_path / "labels").write_text("".join(form.format(name, name * 40) for name in "acg"))
    with pytest.raises(InputError, match="holds sequences, not labels"):
        read_labels(tmp_path / "labels")
