"""Time a whole process, and find the reference data."""

import os
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from typing import NamedTuple

LOCALIZATION = Path(os.environ.get("RNAFATE_DATA", "RNAFATE_DATA is not set"), "localization")

# A child begins with its parent's peak memory as its own, so a small process starts and measures it.
_LAUNCHER = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def measure(*command, repeats=1):
    """The quickest of `repeats` runs. Standard output is discarded."""
    costs = []
    for _ in range(repeats):
        began = time.perf_counter()
        printed = subprocess.check_output(
            [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)], env=_environment()
        )
        status, *used = map(float, printed.split())
        if status:
            sys.exit(f"failed: {' '.join(map(str, command))}")
        costs.append(Cost(time.perf_counter() - began, *used))
    return min(costs)


def _environment():
    """With this Python's commands first, and with bytecode cached as after any installation."""
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return kept | {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}
