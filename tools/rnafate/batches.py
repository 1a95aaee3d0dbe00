"""Work through a stream of batches on several threads, in order and in bounded memory."""

import logging
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

Batch = TypeVar("Batch")
Result = TypeVar("Result")

# Set by Galaxy, Slurm, Grid Engine, PBS and LSF, which need not confine a job to the CPUs they grant.
GRANT_VARIABLES = ("GALAXY_SLOTS", "SLURM_CPUS_PER_TASK", "NSLOTS", "NCPUS", "LSB_DJOB_NUMPROC")
CONTAINER_QUOTA = Path("/sys/fs/cgroup/cpu.max")
# Each thread holds a batch, which takes up to 100 MB, and more of them would mostly wait for Python's lock.
MAX_THREADS = 8


def granted_cpus() -> int:
    """The CPUs that this job may use: the least of its affinity, its scheduler's grant and its quota."""
    limits = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    limits += [int(grant) for name in GRANT_VARIABLES if (grant := os.environ.get(name, "")).isdecimal()]
    if os.access(CONTAINER_QUOTA, os.R_OK):
        quota, period = CONTAINER_QUOTA.read_text().split()
        if quota != "max":
            limits.append(-(-int(quota) // int(period)))
    return max(1, min(limits))


def map_batches(
    function: Callable[[Batch], Result],
    batches: Iterable[Batch],
    threads: int | None = None,
    *,
    capped: bool = True,
) -> Iterator[Result]:
    """`map`, with at most one batch more than `threads` (default: the granted CPUs) in flight.

    Work that is nearly all outside Python, and whose memory is not budgeted, need not be `capped`.
    """
    threads = threads or granted_cpus()
    if capped:
        threads = min(threads, MAX_THREADS)
    if threads == 1:
        yield from map(function, batches)
        return
    pool = ThreadPoolExecutor(threads)
    running: deque[Future[Result]] = deque()
    try:
        for batch in batches:
            running.append(pool.submit(function, batch))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def progress(unit: str, total: int | None = None) -> Iterator[Callable[[int], object]]:
    """Yield a function that counts finished work, shown on a terminal unless the run is quiet."""
    if not (sys.stderr.isatty() and logging.getLogger("rnafate").isEnabledFor(logging.INFO)):
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=f" {unit}", delay=2, leave=False) as bar:
        yield bar.update


def passed_over(statuses: Mapping[Any, int], verb: str) -> str:
    """The end of a summary line, with how many records have each status but `ok`."""
    return "".join(f"; {count:,} not {verb} ({why})" for why, count in statuses.items() if why != "ok")
