"""Both images, as a stranger on a locked-down node runs them: no home, no network, a read-only root."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from rnafate import __version__
from rnafate.cli.dispatch import NAMES

STRANGER = 54321


@pytest.fixture(params=["podman", "apptainer"])
def inside(request, sif, test_data):
    """Run a shell script in the image, in a folder with the test data; return what it printed."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(test_data / "transcripts.fa", folder)
        Path(folder, "transcripts.fa").chmod(0o644)
        Path(folder).chmod(0o777)
        engines = {
            "podman": f"podman run --rm --read-only --read-only-tmpfs=false --network none --user {STRANGER} "
            f"--env HOME=/nonexistent -v {folder}:/mnt -w /mnt localhost/rnafate:{__version__}".split(),
            "apptainer": [
                *f"apptainer exec --no-home --cleanenv --bind {folder}:/mnt --pwd /mnt".split(),
                sif,
            ],
        }

        def run(script):
            done = subprocess.run(
                [*engines[request.param], "sh", "-ec", script], capture_output=True, text=True
            )
            assert done.returncode == 0, done.stderr
            return done

        yield run


def test_every_command_is_there_with_its_bytecode_and_no_compiler(inside):
    versions = inside("; ".join(f"rnafate-{name} --version" for name in NAMES)).stdout
    assert versions.splitlines() == [f"rnafate {__version__}"] * len(NAMES)
    assert inside("for tool in cc gcc as ld ps; do command -v $tool || true; done").stdout == "/usr/bin/ps\n"
    loading = inside("/opt/rnafate/bin/python -v -c 'import rnafate.localization.train, mappy, RNA'").stderr
    sources = [
        line for line in loading.splitlines() if line.startswith("# code object from") and "/opt/" in line
    ]
    assert len(sources) > 100
    assert all(line.endswith(".pyc'") for line in sources)


def test_the_bundled_models_predict_as_outside(inside, rnafate, test_data):
    assert (
        inside("rnafate predict transcripts.fa").stdout
        == rnafate("predict", test_data / "transcripts.fa").out
    )


def test_plots_find_their_fonts_and_leave_no_cache(inside):
    done = inside(
        "rnafate explain transcripts.fa --threads 2 --quiet -o why; "
        "rnafate motifs transcripts.fa --features why/features.tsv --logos 1 -o found; "
        "ls -A . why/plots found/logos"
    )
    assert ".png" in done.stdout
    assert "\nrnafate-caches" not in done.stdout
    assert "matplotlib" not in done.stderr.lower()
