"""What a Galaxy tool adds to the plain command, for predict and intron-score on the test data.

    python benchmarks/galaxy_overhead.py

It starts a Galaxy of its own. "tool" is the command line that Galaxy built for the job, run again here.
"job" is from submission to a green dataset, so it also holds Galaxy's scheduling and metadata.
"""

import sys
import tempfile
import time
from pathlib import Path

from timing import measure

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "test-data"
sys.path[:0] = [str(ROOT / "galaxy"), str(ROOT / "tests/platforms/galaxy")]

from galaxy_history import History  # noqa: E402
from local.environment import installed  # noqa: E402
from local.server import prepare, running, user_key  # noqa: E402

REPEATS = 3
FILES = {"transcripts.fa": "fasta", "assembly.gtf": "gtf", "genome.fa.gz": "fasta.gz"}
CASES = {
    "predict": ([DATA / "transcripts.fa"], {"input|transcripts": "transcripts.fa"}),
    "intron-score": (
        [DATA / "assembly.gtf", "--genome", DATA / "genome.fa.gz"],
        {"input": "assembly.gtf", "genome|fasta": "genome.fa.gz"},
    ),
}


def timed_job(history, name, fields):
    began = time.perf_counter()
    (job,) = map(history.finished, history.start(f"rnafate_{name.replace('-', '_')}", fields))
    if job["state"] != "ok":
        sys.exit(job["stderr"])
    return time.perf_counter() - began, job["command_line"]


def main(folder):
    site = prepare(folder / "galaxy", 0, {})
    with running(site, installed(ROOT / "galaxy/local/galaxy.txt")):
        history = History(site, user_key(site))
        files = history.upload({name: ((DATA / name).read_bytes(), kind) for name, kind in FILES.items()})
        for name, (arguments, form) in CASES.items():
            fields = {field: files[file] for field, file in form.items()}
            job, line = min(timed_job(history, name, fields) for _ in range(REPEATS))
            plain = measure("rnafate", name, *arguments, "--threads", 1, "--quiet", repeats=REPEATS).seconds
            script = f'cd "$(mktemp -d -p "$1")" && {{ {line}; }} 2>/dev/null'
            tool = measure("bash", "-c", script, "bash", folder, repeats=REPEATS).seconds
            print(
                f"{name}: command {plain:.2f} s, tool {tool:.2f} s ({tool - plain:+.2f} s), job {job:.1f} s"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
