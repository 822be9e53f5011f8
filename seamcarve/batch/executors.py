"""Run the command's jobs on this machine's cores."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator, Sequence

from seamcarve.base import cores
from seamcarve.base.machine import usable_cores
from seamcarve.batch.job import Job
from seamcarve.batch.running import WAKE_SECONDS, Outcome, run_all

_MANY, _LARGE = 16, 6_000_000  # Files, and pixels.


def on_this_machine(
    jobs: Sequence[Job], workers: int, watched: Callable[[Job], Outcome]
) -> Iterator[Outcome]:
    """Run jobs on threads, through `watched`, or on processes where the GIL would idle a core.

    Threads take less memory. But a large picture holds the GIL for an eighth of its time, and a
    small one for a quarter.
    """
    spare = min(workers, usable_cores())
    if len(jobs) <= 1:
        yield from (_alone(job, spare, watched) for job in jobs)
        return
    from concurrent.futures import ThreadPoolExecutor

    many, workers = len(jobs) >= _MANY and sys.platform == "linux", min(workers, len(jobs))
    share = spare // workers
    with contextlib.ExitStack() as stack:
        if many and workers > _enough_threads(jobs):
            from seamcarve.batch.forking import Workers

            watched = stack.enter_context(contextlib.closing(Workers(jobs, workers, share))).run
        executor = stack.enter_context(ThreadPoolExecutor(workers, "", cores.grant, (share,)))
        # With a job in waiting, a worker need not idle while the last one is reported.
        yield from run_all(jobs, executor, at_once=2 * workers, work=watched)


def _alone(job: Job, share: int, watched: Callable[[Job], Outcome]) -> Outcome:
    """Even one job has a thread, which leaves the main one free to answer Ctrl-C."""
    outcome: Outcome = []

    def work() -> None:
        cores.grant(share)
        outcome.extend(watched(job))

    thread = threading.Thread(target=work)
    thread.start()
    while thread.is_alive():
        thread.join(WAKE_SECONDS)
    return outcome


def _enough_threads(jobs: Sequence[Job]) -> float:
    """How many threads these jobs can keep busy."""
    if jobs[0].task.options.uses_model:
        return float("inf")  # Its time goes on matrix products, and threads share its weights.
    pixels = sum(job.source.header.width * job.source.header.height for job in jobs) / len(jobs)
    return 4 if pixels >= _LARGE else 1
