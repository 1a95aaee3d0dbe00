import csv

import numpy as np
import pandas as pd
import pytest

from rnafate.errors import InputError
from rnafate.formats.streams import open_source
from rnafate.formats.tables import features
from rnafate.formats.tables.features import FeatureBatch, is_feature_table, read_feature_table

TABLE = pd.DataFrame(
    {
        "id": ["001", "b", "c"],
        "status": ["ok", "empty", "ok"],
        "rna_type": ["mrna", None, "noncoding"],
        "length": [100000, 0, 50],
        "gene": ["g", None, None],
        "recipe": "default",
        "sketch": "0f" * 128,
        "gc": [0.5, np.nan, -0.25],
        "rna:ACG": [0.125, np.nan, 0.375],
    }
)
CLEAN = TABLE.to_csv(sep="\t", index=False, na_rep="NA")
HEADER, *ROWS = CLEAN.splitlines(keepends=True)
FORMS = {
    "clean": CLEAN,
    "pandas": TABLE.to_csv(),
    "pandas twice": TABLE.reset_index(names="Unnamed: 0").to_csv(),
    "reordered": TABLE.iloc[:, ::-1].to_csv(sep="\t", index=False),
    "write.csv": TABLE.to_csv(quoting=csv.QUOTE_NONNUMERIC).replace(":", ".").replace("100000", "1e+05"),
    "write.table": TABLE.to_csv(sep=" ", quoting=csv.QUOTE_NONNUMERIC, index_label=False),
    "ids as row names": TABLE.set_index("id").rename_axis(None).to_csv(),
    "spreadsheet": "\ufeff" + TABLE.to_csv(sep=";", decimal=",", index=False, lineterminator="\r\n").rstrip(),
    "title and empty rows": "My features\n\n" + CLEAN + "\t\t\n  \n",
    "a column of notes": TABLE.assign(note="checked").to_csv(index=False),
    "joined with cat": "".join(HEADER + row for row in ROWS),
    "other case": CLEAN.replace("\tok", "\t OK").replace("mrna", "mRNA").replace("status", "Status"),
    "parquet with row numbers": TABLE.set_axis([7, 1, 3]).to_parquet(),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "input").write_bytes(content if isinstance(content, bytes) else content.encode())
        with open_source(tmp_path / "input") as source:
            assert is_feature_table(source)
            return FeatureBatch.join(list(read_feature_table(source)))

    return read


@pytest.mark.parametrize("form", FORMS)
def test_saved_forms_give_the_same_features_and_no_others(read, form):
    batch = read(FORMS[form])
    found = pd.DataFrame(batch.matrix, columns=batch.names).assign(**batch.records)
    pd.testing.assert_frame_equal(found, TABLE.assign(gene_name=None), check_dtype=False, check_like=True)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("noncoding", "lncRNA", "rna_type of 'c' should be mrna or noncoding, not 'lncrna'"),
        ("\t50\t", "\tNA\t", "length of 'c'"),
        ("\t50\t", "\t-50\t", "length of 'c'"),
        ("0f\t-0.25", "\t-0.25", "sketch of 'c'"),
        ("c\tok", "c\t", "status of 'c'"),
        ("-0.25", "#DIV/0!", "line 4: gc should be a number"),
        ("-0.25", "inf", "gc is infinite"),
        ("0.375\n", "0.3", "line 4: .*cut short"),
        ("\t0.375\n", "\n", "line 4: has 8 cells, but the header has 9"),
    ],
)
def test_a_bad_cell_is_named(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(CLEAN.replace(old, new))


def test_rows_and_line_numbers_run_on_across_blocks(read, monkeypatch):
    monkeypatch.setattr(features, "BLOCK_BYTES", 1000)
    assert read(CLEAN + "".join(ROWS) * 9).records["id"].tolist() == ["001", "b", "c"] * 10
    with pytest.raises(InputError, match="line 33: gc"):
        read(CLEAN + "".join(ROWS) * 9 + "\n" + ROWS[0].replace("0.5", "x"))
