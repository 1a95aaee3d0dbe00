import csv

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnafate.errors import InputError
from rnafate.formats.tables.columns import find_column, numeric_column, truth_column
from rnafate.formats.tables.read import read_table
from rnafate.formats.tables.tsv import write_tsv

CLEAN = "id\tscore\tnote\n001\t0.5\tx\nNA\tNA\ty\nc\t2\tz\n"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("tables") / "table.dat"


@pytest.fixture
def read(path):
    def read(text, needed=("id", "score")):
        path.write_bytes(text.encode())
        return read_table(path, needed)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        "#" + CLEAN,
        "#sample\tHEK\n" + CLEAN,
        "#sample\tHEK\tday 2\n#id\tscore\tthe legend\n" + CLEAN,
        "sample\tHEK\t1\nreplicates\t3\t2\n\n" + CLEAN,
        CLEAN.replace("\t", "   "),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\t", ", ").replace("x", '"x"'),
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
        ("PK\3\4\0xl/", "workbook is damaged"),
        ("id\0x", "binary"),
        ("id\tx\na\t1,234\nb\t2,50\nc\t1200.75\n", "line 4: x has both commas and points"),
        ("id;x\na;2,50\nb;1.234\n", "line 3: x has both commas and points"),
        ("id,HEK\nid,x\na,1\n", "line 1: both this line and line 2 could be the header"),
        ('id,x,y\na,1,"two\nlines"\nb,high,z\n', "line 4: x should be"),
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
    table = read_table(path, ["id"])
    assert (table["id"].tolist(), numeric_column(table, "p").tolist()) == (ids, values)


def test_a_typeset_minus_sign_is_a_minus(read):
    assert numeric_column(read("id\tx\na\t\N{MINUS SIGN}1.5\n"), "x").tolist() == [-1.5]


def test_commas_in_quoted_cells_do_not_separate_those_of_write_table(read):
    assert read('"id" "x"\n"1" "a" "b,c"\n"2" "d" "e,f"\n')["x"].tolist() == ["b,c", "e,f"]


@pytest.mark.parametrize("needed", [(), ("id",)])
@pytest.mark.parametrize("first", ["id", "rna"])
def test_a_comment_as_wide_as_the_table_is_not_its_header(read, first, needed):
    assert list(read(f"#sample\tHEK\n{first}\tnuclear\na\t1\nb\t0\n", needed).columns) == [first, "nuclear"]


def test_a_comment_above_words_alone_is_ambiguous_unless_a_needed_column_decides(read):
    text = "#sample\tHEK\nrna\tplace\na\tnucleus\n"
    assert list(read(text, ["place"]).columns) == ["rna", "place"]
    with pytest.raises(InputError, match="could be the header"):
        read(text)


@pytest.mark.parametrize("cells", ["1,234.5\n2,000\n0.25", "1.234,5\n2.000\n0,25"])
def test_grouped_thousands_are_read_where_a_cell_shows_both_marks(read, cells):
    table = read("id\tx\n" + "".join(f"a\t{cell}\n" for cell in cells.split()))
    assert numeric_column(table, "x").tolist() == [1234.5, 2000, 0.25]


def test_latin_1_is_refused_at_its_line(path):
    path.write_bytes("id\tx\na\t1\ngéne\t1\ngène\t0\n".encode("latin-1"))
    with pytest.raises(InputError, match="line 3: is not UTF-8"):
        read_table(path, ["id"])


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


SHEET = [
    [None, "Table S1"],
    [],
    [None, "ID", "score", "nuclear"],
    [None, "001", 0.5, True],
    [None, "NA", None, 0],
]


def test_a_workbook_gives_the_sheet_that_has_the_needed_columns(path):
    table = read_table(workbook(path, legend=[["What the columns mean"]], data=SHEET), ["id", "score"])
    assert (table["ID"].tolist(), table.index.tolist()) == (["001", "NA"], [4, 5])
    np.testing.assert_array_equal(numeric_column(table, "score"), [0.5, np.nan])
    assert truth_column(table, "nuclear").tolist() == [1, 0]


def test_a_workbook_with_two_fitting_sheets_names_them(path):
    with pytest.raises(InputError, match=r"several sheets .*\(HEK, HeLa\)"):
        read_table(workbook(path, HEK=SHEET, HeLa=SHEET), ["id"])


@given(
    st.lists(st.lists(st.text('ab ,"\n', max_size=4).map(lambda cell: f"x{cell}x"), min_size=1, max_size=3)),
)
def test_ragged_and_quoted_rows_read_as_the_csv_module_wrote_them(path, rows):
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows([["id", "b", "c"], ["1", "2", "3"], *rows, *[["1", "2", "3"]] * 9])
    found = read_table(path, ["id"]).fillna("").to_numpy().tolist()[1:-9]
    assert found == [row + [""] * (3 - len(row)) for row in rows]
