"""These tests need the engines and images that tests/platforms/nextflow/run sets up."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def sif():
    return Path(os.environ["RNAFATE_PLATFORMS"]) / "rnafate.sif"
