import gzip
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnafate.bundled import RBP_MOTIFS
from rnafate.errors import InputError
from rnafate.formats.motifs.databases import read_motifs
from rnafate.formats.motifs.gmt import read_gene_sets
from rnafate.formats.motifs.motif import Motif, meme_text
from rnafate.sequence.iupac import IUPAC, consensus_of, matrix_of

MEME = """MEME version 4
ALPHABET= ACGU
MOTIF m1 QKI
letter-probability matrix: alength= 4 w= 3 nsites= 20 E= 0
 1 0 0 0
 0 0.5 0 0.5
 0 0 0 1
URL none
"""


def written(tmp_path, text, name="motifs.dat"):
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def summary(motifs):
    return [(motif.id, motif.proteins, motif.consensus) for motif in motifs]


@given(st.text(list(IUPAC), min_size=1, max_size=20))
def test_a_word_is_the_consensus_of_its_own_matrix(word):
    assert consensus_of(matrix_of(word)) == word
    assert np.allclose(matrix_of(word).sum(axis=1), 1)


@pytest.mark.parametrize(
    "text",
    [
        MEME,
        "\ufeff" + MEME.replace("\n", "\r\n\r\n"),
        gzip.compress(MEME.encode()),
        MEME.replace("QKI", "(QKI)_(Mus_musculus)_(RBD_1.00)"),
        "RBP\tT1\nRBP Name\tQKI\nMotif\tm1\nPos\tA\tC\tG\tU\n1\t9\t0\t0\t0\n2\t0\t4\t0\t4\n3\t0\t0\t0\t8\n",
        "ID,Protein,Consensus\nm1,QKI,ayu\n",
    ],
)
def test_every_form_of_one_motif_reads_the_same(tmp_path, text):
    assert summary(read_motifs(written(tmp_path, text))) == [("m1", ("QKI",), "AYT")]


def test_written_meme_reads_back_here_and_in_memelite(tmp_path):
    from memelite.io import read_meme

    motifs = [Motif("a", matrix_of("TGTANATA"), ("PUM1", "PUM2"), 12), Motif("b", matrix_of("ACG"))]
    path = written(tmp_path, meme_text(motifs))
    assert summary(read_motifs(path)) == summary(motifs)
    for theirs, ours in zip(read_meme(str(path)).values(), motifs, strict=True):
        assert np.allclose(theirs.T, ours.matrix)
    assert read_motifs(written(tmp_path, meme_text([]))) == []


def test_attract_reads_from_a_folder_a_zip_or_either_file(tmp_path):
    matrices = written(tmp_path, ">7\t2\n1\t0\t0\t0\n0\t0\t1\t0\n>8\t1\n0\t1\t0\t0\n", "db/pwm.txt")
    rows = [
        "Gene_name Mutated Organism Matrix_id",
        "TIA1 no Homo_sapiens 7",
        "X yes Homo_sapiens 7",
        "Sxl no Fly 8",
    ]
    records = written(tmp_path, "\n".join(rows).replace(" ", "\t"), "db/ATtRACT_db.txt")
    for path in (
        matrices,
        records,
        matrices.parent,
        shutil.make_archive(tmp_path / "z", "zip", matrices.parent),
    ):
        assert summary(read_motifs(path)) == [("7", ("TIA1",), "AG"), ("8", ("Sxl",), "C")]
    assert [motif.id for motif in read_motifs(matrices, "homo sapiens")] == ["7"]
    with pytest.raises(InputError, match="its species are Fly, Homo_sapiens"):
        read_motifs(matrices, "human")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MEME.replace(" 0 0 0 1\n", ""), "line 3: motif m1 has 2 positions, not 3"),
        (MEME.replace("0.5 0 0.5", "0.5 x 0.5"), "line 6: expected the shares"),
        (MEME.replace("ACGU", "ACDEFGHIKLMNPQRSTVWY"), "must be RNA or DNA"),
        (MEME + MEME.replace(" 1 0 0 0", " 0 1 0 0"), "two different motifs named m1"),
        ("id\tconsensus\nm\tAC-G\n", "line 2: a consensus is 1 to 100 IUPAC letters"),
        (">rna\nACGU\n", "holds no motifs"),
        ("", "holds no motifs"),
        (b"PK\3\4broken", "cut short or damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_motifs(written(tmp_path, text))


def test_the_public_databases_give_all_their_matrices(shared_data):
    folder = shared_data / "localization" / "motifs"
    ray = read_motifs(folder / "Ray2013_rbp_Homo_sapiens.meme.gz")
    cisbp = read_motifs(folder / "cisbp_rna_homo_sapiens.tar.gz")
    assert (len(ray), len(cisbp), len(read_motifs(folder / "attract"))) == (102, 237 - 44, 1583)
    assert cisbp[0].proteins == ray[0].proteins == ("A1CF",)
    assert np.allclose(cisbp[0].matrix, ray[0].matrix, atol=1e-5)


def test_the_bundled_table_is_what_its_script_derives(shared_data):
    script = Path(__file__).parents[3] / "models" / "build_motif_table.py"
    assert (
        subprocess.run([sys.executable, script], capture_output=True, check=True).stdout
        == RBP_MOTIFS.read_bytes()
    )


def test_the_bundled_table_has_rbfox1s_known_site():
    assert "GCATG" in next(motif.consensus for motif in read_motifs() if motif.proteins == ("RBFOX1",))


def test_gene_sets_read_with_padding_weights_and_any_case(tmp_path):
    path = written(tmp_path, "splicing\t\tTia1\tPTBP1,1.0\t\r\n\nexport\turl\tNXF1")
    assert read_gene_sets(path) == {"splicing": {"TIA1", "PTBP1"}, "export": {"NXF1"}}
    with pytest.raises(InputError, match="line 1: expected a gene set"):
        read_gene_sets(written(tmp_path, "splicing,x,TIA1\n"))


@pytest.mark.parametrize("title", ["MOTIF a\nletter-probability matrix: w= ", ">a\t"])
def test_an_absurd_width_is_refused(tmp_path, title):
    (tmp_path / "motifs").write_text(title + "9" * 5000 + "\n1 0 0 0\n")
    with pytest.raises(InputError, match="has 1 position,"):
        read_motifs(tmp_path / "motifs")
