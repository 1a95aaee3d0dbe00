import os
from pathlib import Path

import pytest
from hypothesis import settings

from rnafate.cli.dispatch import main

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def test_data():
    return Path(__file__).parent.parent / "test-data"


@pytest.fixture(scope="session")
def shared_data():
    if not os.environ.get("RNAFATE_DATA"):
        pytest.skip("RNAFATE_DATA does not name the reference data")
    return Path(os.environ["RNAFATE_DATA"]).resolve()


@pytest.fixture
def rnafate(capsys):
    """Run a command in process, check its exit code, and return what it printed (`out`, `err`)."""

    def run(*arguments, code=0):
        try:
            actual = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            actual = stop.code
        printed = capsys.readouterr()
        assert actual == code, printed.err
        return printed

    return run
