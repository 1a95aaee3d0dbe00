import re

import pytest


@pytest.fixture
def shifted(test_data, tmp_path):
    """The assembly moved off its splice sites, as if it belonged to another genome."""
    moved = re.sub(
        r"\t(\d+)\t(\d+)\t1000",
        lambda at: f"\t{int(at[1]) + 37}\t{int(at[2]) + 37}\t.",
        (test_data / "assembly.gtf").read_text(),
    )
    (tmp_path / "shifted.gtf").write_text(moved)
    return tmp_path / "shifted.gtf"


@pytest.mark.parametrize(
    "command", ["predict", "explain --no-plots", "ablate --segments", "motifs --features features.tsv"]
)
def test_another_genome_is_refused_unless_meant(rnafate, shifted, test_data, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "features.tsv").write_text("label\tfeature\nnuclear\tlength\n")
    arguments = (*command.split(), shifted, "--genome", test_data / "genome.fa.gz", "-o", "out")
    assert "different assemblies" in rnafate(*arguments, code=1).err
    rnafate(*arguments, "--allow-noncanonical")
    assert (tmp_path / "out").exists()
