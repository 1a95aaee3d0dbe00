"""Install a list of requirements, once, into an environment of its own outside the checkout."""

import fcntl
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

INSTALLER = "uv==0.14.0"  # pip takes many minutes over Galaxy's 340 packages


def installed(requirements: Path) -> Path:
    """The environment's folder. Other requirements or another Python get another folder."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rnafate"
    digest = hashlib.sha256(requirements.read_bytes() + (sys.version + sys.base_prefix).encode()).hexdigest()
    folder = cache / f"{requirements.stem}-{digest[:12]}"
    python, complete = folder / "bin/python", folder / "complete"
    cache.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (complete.exists() and python.exists()):
            print(f"Installing {requirements.stem} into {folder}", file=sys.stderr)
            venv.create(folder, clear=True, symlinks=True, with_pip=True)
            for step in (
                ["pip", "install", "--quiet", INSTALLER],
                ["uv", "pip", "install", "--quiet", "--python", python, "--requirements", requirements],
            ):
                if subprocess.run([python, "-m", *step], stdout=sys.stderr).returncode:
                    sys.exit(f"could not install {requirements.stem}; the installer's message is above")
            complete.touch()
    return folder
