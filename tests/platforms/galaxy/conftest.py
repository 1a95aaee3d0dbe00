import gzip
import json
import os
import secrets
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
sys.path[:0] = [str(ROOT / "galaxy"), str(HERE)]

from galaxy_history import ODD_NAME, History  # noqa: E402
from local.environment import installed  # noqa: E402
from local.server import site_in, user_key  # noqa: E402

# Galaxy misreads an id that happens to be all digits when planemo posts it in a form, and one random secret
# in a hundred gives such an id early on. With this one, the first is number 3,664.
ID_SECRET = "rnafate-tests-0"
GENOME = ROOT / "test-data/genome.fa.gz"
TYPES = {
    "held_out.fa": "fasta",
    "transcripts.fa": "fasta",
    "genome.fa.gz": "fasta.gz",
    "labels.tsv": "tabular",
    "deseq2.tsv": "tabular",
    "predictions.tsv": "tabular",
    "scores.tsv": "tabular",
    "introns.bed": "bed",
    "annotation.gff3.gz": "gff3.gz",
    "junctions.SJ.out.tab": "tabular",
}


@pytest.fixture(scope="session")
def planemo(tmp_path_factory):
    """The start of a planemo command line."""
    return [
        installed(HERE / "planemo.txt") / "bin/planemo",
        "--directory",
        tmp_path_factory.mktemp("planemo"),
    ]


class Server:
    """A Galaxy on a free port, started as a user starts it."""

    def __init__(self, folder):
        self.folder, self.port = folder, 0

    def start(self):
        options = ["--port", str(self.port), "--data", self.folder, "--genome", f"slice={GENOME}"]
        # Galaxy does not follow links out of the tools' test-data, so it is told where they lead.
        variables = {**os.environ, "GALAXY_TEST_FILE_DIR": str(ROOT / "test-data")}
        self.process = subprocess.Popen(
            [sys.executable, ROOT / "galaxy/serve", *options],
            env=variables,
            stdout=subprocess.PIPE,
            text=True,
        )
        assert any("password" in line for line in self.process.stdout), "Galaxy did not start"
        self.site = site_in(self.folder)
        self.port = self.site.port

    def stop(self):
        with self.process:
            self.process.terminate()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("galaxy")
    (folder / "config").mkdir()
    secret = {"password": secrets.token_hex(8), "id_secret": ID_SECRET}
    (folder / "config/secrets.json").write_text(json.dumps(secret))
    server = Server(folder)
    try:
        server.start()
        yield server
    finally:
        server.stop()


@pytest.fixture(scope="module")
def site(server):
    return server.site


@pytest.fixture(scope="session")
def history(server):
    return History(server.site, user_key(server.site))


@pytest.fixture(scope="session")
def files(history):
    """Uploaded datasets, by their names."""
    data = ROOT / "galaxy/tools/test-data"
    generated = {
        ODD_NAME: (gzip.compress((data / "held_out.fa").read_bytes()), "fasta.gz"),
        "motifs.tsv": (b"label\tconsensus\nnuclear\tTGCATGCA\n", "tabular"),
    }
    return history.upload(
        {name: ((data / name).read_bytes(), kind) for name, kind in TYPES.items()} | generated
    )
