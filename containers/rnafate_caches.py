"""The image's caches of compiled Tomtom code and of fonts.

numba and matplotlib refuse a cache that they cannot write to, and the image may be read-only. So each Python
process gets a temporary folder of links to the caches that were filled when the image was built.
"""

import atexit
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

FILLED = Path(sys.prefix) / "cache"


def _use(folder: Path) -> None:
    os.environ["NUMBA_CACHE_DIR"] = str(folder / "numba")
    os.environ["MPLCONFIGDIR"] = str(folder / "matplotlib")
    os.environ["NUMBA_CPU_NAME"] = "generic"  # else the code would fit only the processor that built it


def fill() -> None:
    _use(FILLED)
    import matplotlib.font_manager  # noqa: F401
    import numpy as np
    from memelite import tomtom

    random = np.random.default_rng(0)
    motifs = [random.dirichlet(np.ones(4), width).T for width in range(5, 65)]
    tomtom(motifs[:9], motifs, reverse_complement=False, n_jobs=1)


def lend() -> None:
    with suppress(OSError):  # with nowhere to write, the commands that need neither cache still run
        folder = tempfile.mkdtemp(prefix="rnafate-caches-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        for cache in FILLED.iterdir():
            shutil.copytree(cache, Path(folder) / cache.name, copy_function=os.symlink)
        _use(Path(folder))
