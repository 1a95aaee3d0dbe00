import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnafate.errors import InputError
from rnafate.formats.tables.read import find_column, numeric_column, read_table
from rnafate.formats.tables.tsv import write_tsv

CLEAN = "id\tscore\tnote\n001\t0.5\tx\nNA\tNA\ty\nc\t2\tz\n"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("tables") / "table.dat"


@pytest.fixture
def read(path):
    def read(text):
        path.write_bytes(text.encode())
        return read_table(path)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        "#" + CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\t", ","),
        CLEAN.replace("\t", " , "),
        CLEAN.replace("\t", ";").replace("0.5", "0,5"),
        CLEAN.replace("\n", "\n\n\t\t\n"),
        CLEAN.replace("\n", "\t\n"),
        CLEAN.upper().replace("X", "x").replace("Y", "y").replace("Z", "z").replace("\nC", "\nc"),
        "My results\n\n" + CLEAN + "# the end\n",
        "Results, second run\n" + CLEAN.replace("\t", ","),
        "```tsv\n" + CLEAN + "```\n",
        "```\r\n" + CLEAN.replace("\t", ",") + "```",
        CLEAN.replace("\nc", "\nid\tscore\tnote\nc"),
        "Table S1;;\n;;\n" + CLEAN.replace("\t", ";"),
        "# made by a, b, c\n" + CLEAN.replace("\t", ","),
        '"","id","score","note"\n"1","001",0.5,"x"\n"2","NA",NA,"y"\n"3","c",2,"z"\n',
        '"id" "score" "note"\n"1" "001" 0.5 "x"\n"2" "NA" NA "y"\n"3" "c" 2 "z"\n',
    ],
)
def test_saved_forms_read_the_same(read, text):
    table = read(text)
    assert table[find_column(table, "id")].tolist() == ["001", "NA", "c"]
    assert table[find_column(table, "note")].tolist() == ["x", "y", "z"]
    np.testing.assert_array_equal(numeric_column(table, "score"), [0.5, np.nan, 2])


def test_a_header_alone_is_an_empty_table(read):
    table = read("id\tscore\n")
    assert (list(table.columns), len(numeric_column(table, "score"))) == (["id", "score"], 0)


def test_a_comma_is_a_decimal_mark_only_where_that_is_sure(read):
    assert numeric_column(read("id\tx\na\t0,5\nb\t1,234\n"), "x").tolist() == [0.5, 1.234]
    with pytest.raises(InputError, match=r"line 2: x should be a number.*'1,234'"):
        numeric_column(read("id\tx\na\t1,234\n"), "x")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\nid,x\na,1\n\nb,high\n", "line 6: x should be a number.*'high'"),
        ("id,y\na,1\n", "no column 'x'; its columns are id, y"),
        ("id,x,x\na,1,2\n", "two columns named 'x'"),
        ("id,x\na,1\nb,1,2\nc,1\nd,1\n", "line 3: has 3 cells"),
        ('id,x\na,1\nb,1\nc,1\n"d,1\ne,1\n', "line 5: a quote"),
        ("id,y,x\na,1,2\nb,1", "line 3: .*cut short"),
        ("PK\3\4\0", "workbook"),
        ("\n", "is empty"),
    ],
)
def test_bad_tables_name_the_line_and_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        numeric_column(read(text), "x")


@given(st.lists(st.tuples(st.text("NA01#\"',;=x", min_size=1), st.integers(-9, 9)), max_size=8))
def test_our_own_tables_read_back(path, rows):
    ids, values = [row[0] for row in rows], [row[1] / 4 for row in rows]
    write_tsv([{"id": ids, "status": ["ok"] * len(rows), "p": values}], path)
    table = read_table(path)
    assert (table["id"].tolist(), numeric_column(table, "p").tolist()) == (ids, values)


def test_a_typeset_minus_sign_is_a_minus(read):
    assert numeric_column(read("id\tx\na\t\N{MINUS SIGN}1.5\n"), "x").tolist() == [-1.5]


def test_commas_in_quoted_cells_do_not_separate_those_of_write_table(read):
    assert read('"id" "x"\n"1" "a" "b,c"\n"2" "d" "e,f"\n')["x"].tolist() == ["b,c", "e,f"]
