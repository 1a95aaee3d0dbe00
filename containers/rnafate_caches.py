"""The image's list of fonts.

matplotlib refuses a cache that it cannot write to, and the image may be read-only. So each Python process
gets a temporary copy of the one that was filled when the image was built.
"""

import atexit
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

FILLED = Path(sys.prefix) / "cache"


def fill() -> None:
    os.environ["MPLCONFIGDIR"] = str(FILLED)
    import matplotlib.font_manager  # noqa: F401


def lend() -> None:
    with suppress(OSError):  # with nowhere to write, the commands that draw nothing still run
        folder = tempfile.mkdtemp(prefix="rnafate-caches-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        for file in FILLED.iterdir():
            shutil.copyfile(file, Path(folder) / file.name)
        os.environ["MPLCONFIGDIR"] = folder
