"""Where the command runs its jobs: on this machine's cores, or on a Dask cluster."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from seamcarve.base import cores
from seamcarve.base.machine import usable_cores
from seamcarve.batch.job import Job
from seamcarve.batch.running import Outcome, run_all

_MANY = 16


def on_this_machine(
    jobs: Sequence[Job], workers: int, watched: Callable[[Job], Outcome]
) -> Iterator[Outcome]:
    """Run jobs on threads, through `watched`, or on processes where the GIL would idle a core.

    Threads cost less for each job. But a small picture holds the GIL for an eighth of its time with
    seams alone, and for over a third with `auto`.
    """
    many = len(jobs) >= _MANY and sys.platform == "linux"
    share = min(workers, usable_cores()) // max(min(workers, len(jobs)), 1)
    with contextlib.ExitStack() as stack:
        if many and workers > _enough_threads(jobs[0]):
            from seamcarve.batch.forking import Workers

            workers = min(workers, len(jobs))
            watched = stack.enter_context(contextlib.closing(Workers(jobs, workers, share))).run
        executor = stack.enter_context(ThreadPoolExecutor(workers, "", cores.grant, (share,)))
        # With a job in waiting, a worker need not idle while the last one is reported.
        yield from run_all(jobs, executor, at_once=2 * workers, work=watched)


def _enough_threads(job: Job) -> float:
    """How many threads such jobs can keep busy."""
    if job.task.options.uses_model:
        return float("inf")  # Its time goes on matrix products, and threads share its weights.
    return 4 if job.task.options.method == "carve" else 1


def on_cluster(
    jobs: Sequence[Job],
    address: str,
    at_once: int | None,
    note: Callable[[str], None],
) -> Iterator[Outcome]:
    from seamcarve.batch.cluster import run_on

    return run_on(jobs, address, at_once, note)
