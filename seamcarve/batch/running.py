"""Run jobs on any Executor, no more at once than there is memory for."""

import contextlib
import functools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait

from seamcarve.base.errors import describe
from seamcarve.base.progress import Progress, ignore
from seamcarve.batch.job import Failed, Job, Written
from seamcarve.batch.working import run

Outcome = list[Written | Failed]

_WAKE_SECONDS = 0.05
_ALWAYS_FITS = 256 << 20


def attempt(job: Job, progress: Progress = ignore) -> Outcome:
    """What a job wrote, and then why it stopped, if it did."""
    outcome: Outcome = []
    try:
        outcome.extend(run(job, progress))
    except Exception as error:  # Even a fault of ours: the other files still matter.
        outcome.append(Failed(job.source.path, describe(error, job.source.path)))
    return outcome


def run_all(
    jobs: Iterable[Job],
    executor: Executor,
    *,
    at_once: int,
    memory: float | None = None,
    work: Callable[[Job], Outcome] = attempt,
) -> Iterator[Outcome]:
    """Each job's outcome, in the order of the jobs.

    Up to `at_once` jobs are handed over at a time, within `memory` bytes: by default, what this
    machine has to spare. A job that needs more than that runs alone.
    """
    pending: deque[tuple[str, Future[Outcome]]] = deque()
    running: dict[Future[Outcome], int] = {}

    def fits(need: int) -> bool:
        total = need + sum(running.values())
        if memory is None:
            return total <= _ALWAYS_FITS or total <= _spare_memory()
        return total <= memory

    def collect() -> Iterator[Outcome]:
        # A signal that lands on another thread is handled only when this one wakes.
        for future in wait(running, _WAKE_SECONDS, FIRST_COMPLETED).done:
            del running[future]
        while pending and pending[0][1] not in running:
            yield _outcome(*pending.popleft())

    for job in jobs:
        need = peak_memory(job)
        while running and (len(running) >= at_once or not fits(need)):
            yield from collect()
        try:
            future = executor.submit(work, job)
        except BrokenExecutor as error:  # As when a worker was killed: each job says so.
            future = Future()
            future.set_exception(error)
        running[future] = need
        pending.append((job.source.path, future))
    while running:
        yield from collect()


def peak_memory(job: Job) -> int:
    """Bytes: a few copies of the pixels, and the search's tables, at the largest size."""
    header = job.source.header
    pixels = header.width * header.height
    sizes = [job.source.size, *(output.size for output in job.outputs)]
    largest = max(size.width for size in sizes) * max(size.height for size in sizes)
    return (4 * header.nbytes + (12 + 4 * header.frames) * pixels) * largest // pixels


def _outcome(path: str, future: Future[Outcome]) -> Outcome:
    try:
        return future.result()
    except Exception as error:  # The executor lost it.
        return [Failed(path, describe(error, path))]


@functools.cache
def _spare_memory() -> float:
    import psutil

    spare = psutil.virtual_memory().available
    # psutil reports the host's memory, even in a container that may use less.
    with contextlib.suppress(OSError, ValueError), open("/sys/fs/cgroup/memory.max") as limit:
        spare = min(spare, int(limit.read()))
    return 0.8 * float(spare)
