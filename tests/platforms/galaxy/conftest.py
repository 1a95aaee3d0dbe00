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

from galaxy_history import History  # noqa: E402
from local.environment import installed  # noqa: E402
from local.server import site_in, user_key  # noqa: E402

# Galaxy misreads an id that happens to be all digits when planemo posts it in a form, and one random secret
# in a hundred gives such an id early on. With this one, the first is number 3,664.
ID_SECRET = "rnafate-tests-0"


@pytest.fixture(scope="session")
def planemo(tmp_path_factory):
    """The start of a planemo command line."""
    return [
        installed(HERE / "planemo.txt") / "bin/planemo",
        "--directory",
        tmp_path_factory.mktemp("planemo"),
    ]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A Galaxy on a free port, started as a user starts it."""
    folder = tmp_path_factory.mktemp("galaxy")
    (folder / "config").mkdir()
    secret = {"password": secrets.token_hex(8), "id_secret": ID_SECRET}
    (folder / "config/secrets.json").write_text(json.dumps(secret))
    genome = f"slice={ROOT / 'test-data/genome.fa.gz'}"
    serve = [sys.executable, ROOT / "galaxy/serve", "--port", "0", "--data", folder, "--genome", genome]
    # Galaxy does not follow the links that lead out of the tools' test-data, so it is told where they lead.
    variables = {**os.environ, "GALAXY_TEST_FILE_DIR": str(ROOT / "test-data")}
    with subprocess.Popen(serve, env=variables, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("password" in line for line in server.stdout), "Galaxy did not start"
            yield site_in(folder)
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def history(site):
    return History(site, user_key(site))
