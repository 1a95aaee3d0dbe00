import inspect
import os
import re
import signal
import subprocess
import sys
import time
from importlib.metadata import entry_points
from pathlib import Path

import pytest

import rnafate as api
from rnafate.batches import granted_cpus
from rnafate.cli.dispatch import NAMES, command
from rnafate.interpret.explain.settings import ExplainSettings
from rnafate.localization.inputs import Reading

PREDICT = [sys.executable, "-c", "import sys; from rnafate.cli.predict import main; sys.exit(main())"]


@pytest.mark.parametrize("name", NAMES)
def test_each_command_is_installed_and_listed_and_shows_an_example(rnafate, name):
    assert entry_points(group="console_scripts")[f"rnafate-{name}"].load() is command(name)
    assert name in rnafate().out
    assert f"example:\n  rnafate {name} " in rnafate(name, "--help").out
    assert rnafate(name, "--version").out == f"rnafate {api.__version__}\n"
    rnafate(name, "--no-such-option", code=2)


@pytest.mark.parametrize("name", NAMES)
def test_help_describes_the_command_and_gives_each_of_its_own_options_a_sentence(name):
    parser = command(name).parser()
    summary, description = parser.description.split("\n\n")
    assert summary.split() == command(name).summary.split()
    assert description
    own = [action for group in parser._action_groups[:-1] for action in group._group_actions]
    helps = [action.help for action in own if action.dest != "help"]
    assert [text for text in helps if not re.fullmatch(r"[A-Z].*\.", text)] == []


@pytest.mark.parametrize("name", [name for name in dir(api) if not name.endswith(("Error", "__"))])
def test_every_argument_of_the_python_interface_is_documented(name):
    public = getattr(api, name)
    documented = ", ".join(re.findall(r"(?m)^ *([\w, ]+):", public.__doc__)).split(", ")
    arguments = set(inspect.signature(public).parameters)
    for keywords, fields in ("reading", Reading.__annotations__), ("options", vars(ExplainSettings())):
        arguments = arguments - {keywords} | set(fields) if keywords in arguments else arguments
    assert arguments <= set(documented)


def test_bad_input_gives_one_line_and_keeps_the_earlier_result(rnafate, tmp_path, test_data):
    (bad := tmp_path / "bad.fa").write_text((test_data / "transcripts.fa").read_text() + ">p\nMEEPQSDPSV\n")
    (output := tmp_path / "out.tsv").write_text("earlier")
    (message,) = rnafate("predict", bad, "-o", output, code=1).err.splitlines()
    assert "bad.fa, line" in message
    assert output.read_text() == "earlier"
    assert sorted(tmp_path.iterdir()) == [bad, output]


def test_an_output_never_replaces_an_input(rnafate, tmp_path):
    (path := tmp_path / "in.fa").write_text(">a\nACGT\n")
    assert "also an input" in rnafate("predict", path, "-o", path, code=2).err
    assert path.read_text() == ">a\nACGT\n"


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="no /dev/full")
def test_a_full_disk_is_one_line(rnafate, test_data):
    (message,) = rnafate("predict", test_data / "transcripts.fa", "-o", "/dev/full", code=1).err.splitlines()
    assert "/dev/full: cannot be written (No space left" in message


def test_a_closed_pipe_ends_quietly(test_data):
    with subprocess.Popen(
        [*PREDICT, test_data / "transcripts.fa"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        run.stdout.close()
        assert run.stderr.read() == b""
    assert run.returncode == 141


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_run_leaves_nothing_behind(tmp_path, stop):
    arguments = [*PREDICT, "-", "-o", tmp_path / "out.tsv"]
    with subprocess.Popen(
        arguments, stdin=subprocess.PIPE, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL)
    ) as run:
        while not list(tmp_path.glob("*/output")) and run.poll() is None:
            time.sleep(0.02)
        run.send_signal(stop)
    assert run.returncode == 128 + stop
    assert not list(tmp_path.iterdir())


def test_predict_imports_no_slow_library(test_data):
    run = subprocess.run(
        [PREDICT[0], "-X", "importtime", *PREDICT[1:], test_data / "transcripts.fa"],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"pandas", "scipy", "sklearn", "lightgbm", "pyarrow"}


def test_the_default_thread_count_is_what_the_scheduler_granted(monkeypatch):
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "1")
    assert granted_cpus() == 1


def test_a_table_given_as_transcripts_asks_for_fasta(rnafate, tmp_path):
    (tmp_path / "table").write_text("id\tsequence\na\tACGU\n")
    assert "as FASTA" in rnafate("predict", tmp_path / "table", code=1).err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ln -s loop loop; RUN -o loop", "loop: is a link that leads back to itself"),
        ("RUN >&-", "standard output is closed"),
        ("rnafate featurize - <&-", "standard input: is closed"),
        ("RUN -o new/", "new/: names a folder"),
        ("ulimit -f 1; RUN -o big.tsv", "big.tsv: cannot be written (File too large)"),
    ],
)
def test_a_shell_s_mishaps_get_one_line(line, cause, test_data, tmp_path):
    line = line.replace("RUN", 'rnafate featurize --quiet "$0"').replace(
        "rnafate", f"{Path(sys.executable).parent}/rnafate"
    )
    run = subprocess.run(
        ["sh", "-c", line, test_data / "transcripts.fa"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert cause in run.stderr
    assert not [file for file in tmp_path.iterdir() if file.name != "loop"]


@pytest.mark.parametrize("megabytes", [600, 2000])
def test_training_fits_in_two_gigabytes_of_addresses_and_ends_cleanly_in_less(megabytes, tmp_path):
    data = Path(__file__).parents[2] / "galaxy/tools/test-data"
    train = [
        Path(sys.executable).with_name("rnafate"),
        "train",
        data / "training.fa",
        "--labels",
        data / "labels.tsv",
    ]
    line = ["sh", "-c", f'ulimit -v {megabytes}000; exec "$@" --threads 2 -o model', "sh", *train]
    run = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, timeout=100)
    assert "Traceback" not in run.stderr
    assert run.returncode == 0 or (megabytes < 2000 and "memory" in run.stderr.lower())


def test_the_bundled_models_need_no_library_that_needs_openmp(test_data, tmp_path):
    """On macOS these three cannot be relied on to load without libomp."""
    script = (
        "import sys; sys.modules.update(lightgbm=None, xgboost=None, sklearn=None); import rnafate; "
        "gtf, genome = sys.argv[1:]; rnafate.score_introns(gtf, genome); "
        "rnafate.predict(gtf, genome=genome); rnafate.explain(gtf, genome=genome, label='nuclear')"
    )
    subprocess.run(
        [sys.executable, "-c", script, test_data / "assembly.gtf", test_data / "genome.fa.gz"], check=True
    )
