import subprocess
import sys

import pytest

import rnafate as api
from rnafate.errors import UsageError
from rnafate.formats.output import output_folder

PREDICT = f"{sys.executable} -c 'import sys; from rnafate.cli.predict import main; sys.exit(main())'"
FASTA = ">a\n" + "ACGT" * 100 + "\n"


def run(folder, files, command="test", inputs=()):
    with output_folder(folder, command, inputs) as scratch:
        for name, text in files.items():
            (scratch / name).parent.mkdir(exist_ok=True)
            (scratch / name).write_text(text)


def held(folder):
    files = (file for file in folder.rglob("[!.]*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


def test_only_the_unchanged_files_of_an_earlier_run_go(tmp_path):
    run(tmp_path, {"plots/old": "1", "edited": "1", "input": "1", "again": "1"})
    run(tmp_path, {"of another command": "1"}, "other")
    for name in ("edited", "plots/mine"):
        (tmp_path / name).write_text("mine")
    run(tmp_path, {"again": "2"}, inputs=[tmp_path / "input"])
    expected = {"edited": "mine", "plots/mine": "mine", "input": "1", "again": "2", "of another command": "1"}
    assert held(tmp_path) == expected


def test_a_users_file_under_a_results_name_is_set_aside(tmp_path, caplog):
    for text in ("first", "second"):
        (tmp_path / "result").write_text(text)
        run(tmp_path, {"result": "new"})
    assert held(tmp_path) == {"result": "new", "earlier-1/result": "first", "earlier-2/result": "second"}
    assert "earlier-2" in caplog.text


def test_a_manifest_reaches_nothing_outside_its_folder(tmp_path):
    run(tmp_path, {"outside": "1"})
    (inner := tmp_path / "inner").mkdir()
    listed = (tmp_path / ".written-by-test").read_text()
    (inner / ".written-by-test").write_text(listed.replace("outside", "../outside"))
    run(inner, {"result": "1"})
    assert held(tmp_path) == {"outside": "1", "inner/result": "1"}


@pytest.mark.parametrize(
    ("arguments", "mine"),
    [
        (["explain", "--label", "nuclear", "-o"], "plots/bar_fig2.png"),
        (["ablate", "--segments", "-o"], "ablation_fig2.png"),
        (["split", "--size", "9", "-o"], "part-007.fa"),
    ],
)
def test_commands_leave_files_that_only_look_like_theirs(rnafate, tmp_path, arguments, mine):
    (tmp_path / "in.fa").write_text(FASTA)
    (tmp_path / "plots").mkdir()
    (tmp_path / mine).write_text("mine")
    rnafate(*arguments, tmp_path, tmp_path / "in.fa")
    assert (tmp_path / mine).read_text() == "mine"


def test_splitting_a_part_again_keeps_it(rnafate, tmp_path):
    (tmp_path / "in.fa").write_text(FASTA * 3)
    rnafate("split", tmp_path / "in.fa", "--size", 1, "-o", tmp_path)
    before = held(tmp_path)
    assert (
        "replace the input"
        in rnafate("split", tmp_path / "part-001.fa", "--size", 1, "-o", tmp_path, code=2).err
    )
    assert held(tmp_path) == before
    rnafate("split", tmp_path / "part-003.fa", "--size", 1, "-o", tmp_path)
    assert set(held(tmp_path)) == {"in.fa", "part-001.fa", "part-003.fa"}


@pytest.mark.parametrize(
    "output", ["-o /dev/stdout >> log", "-o /dev/fd/3 3>> log", "-o /dev/stderr 2>> log"]
)
def test_a_descriptor_that_appends_is_appended_to(tmp_path, output):
    (tmp_path / "log").write_text("earlier\n")
    subprocess.run(
        f"{PREDICT} - --quiet {output}", input=FASTA, text=True, shell=True, cwd=tmp_path, check=True
    )
    assert (tmp_path / "log").read_text().startswith("earlier\nid\tstatus")


@pytest.mark.parametrize("arguments", ["- -o t.fa < t.fa", "/dev/stdin -o t.fa < t.fa", "t.fa >> t.fa"])
def test_an_input_behind_a_redirection_is_not_overwritten(tmp_path, arguments):
    (tmp_path / "t.fa").write_text(FASTA)
    assert subprocess.run(f"{PREDICT} {arguments}", shell=True, cwd=tmp_path).returncode == 2
    assert held(tmp_path) == {"t.fa": FASTA}


def test_python_functions_do_not_overwrite_their_input_either(tmp_path):
    (path := tmp_path / "input").write_text(FASTA)
    for call in (api.train, api.filter_annotation):
        with pytest.raises(UsageError, match="also an input"):
            call(path, path, path)
    with pytest.raises(UsageError, match="also an input"):
        api.write_report(path, path)
    assert path.read_text() == FASTA
