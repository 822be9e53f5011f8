"""Run jobs on any Executor, no more at once than there is memory for."""

import functools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from seamcarve.base.errors import SeamcarveError, describe
from seamcarve.base.machine import container_memory, host_memory
from seamcarve.base.paths import STREAM
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.sizes import Size
from seamcarve.batch.job import Failed, Job, Written
from seamcarve.batch.reducing import reduction
from seamcarve.batch.storing import store
from seamcarve.batch.working import run

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Outcome = list[Written | Failed]

WAKE_SECONDS = 0.05  # A signal that lands on another thread waits until the main one wakes.
_ANY_HOST_HAS = 256 << 20
_SHARE_OF_MEMORY = 0.8


def attempt(job: Job, progress: Progress = ignore) -> Outcome:
    """What a job wrote, and then why it stopped, if it did."""
    outcome: Outcome = []
    try:
        outcome.extend(run(job, progress))
    except Exception as error:  # Even a fault of ours: the other files still matter.
        outcome.append(Failed(job.source.path, describe(error, job.source.path)))
    return outcome


def withheld(job: Job) -> Job:
    """The job for another process. If it replaces its input, it only hands the result back.

    That process may die just after a write, and the job be run again. So only we write.
    A video is too large to hand back. A second run finds that it has changed, and leaves it.
    """
    if not _replaces_input(job) or job.source.header.format.is_video:
        return job
    return job._replace(outputs=(job.outputs[0]._replace(path=STREAM),))


def committed(job: Job, outcome: Outcome) -> Outcome:
    """The outcome of a job that was `withheld`, once its result is stored."""
    if not _replaces_input(job) or isinstance(result := outcome[0], Failed) or not result.data:
        return outcome
    try:
        store(job.outputs[0], result.data, job.source)
    except SeamcarveError as error:
        return [Failed(job.source.path, str(error))]
    return [result._replace(output=job.source.path, data=None)]


def _replaces_input(job: Job) -> bool:
    return [output.path for output in job.outputs] == [job.source.path] != [STREAM]


def run_all(
    jobs: Iterable[Job],
    executor: "Executor",
    *,
    at_once: int,
    memory: float | None = None,
    work: Callable[[Job], Outcome] = attempt,
) -> Iterator[Outcome]:
    """Each job's outcome, in the order of the jobs.

    Up to `at_once` jobs are handed over at a time, within `memory` bytes: by default, what this
    machine has to spare. A job that needs more than that runs alone.
    """
    from concurrent import futures  # It takes 5 ms, which a single job is spared.

    pending: deque[tuple[Job, Future[Outcome]]] = deque()
    running: dict[Future[Outcome], int] = {}
    elsewhere = not isinstance(executor, futures.ThreadPoolExecutor)
    in_container, on_host = functools.cache(container_memory), functools.cache(host_memory)

    def fits(need: int) -> bool:
        total = need + sum(running.values())
        if memory is not None:
            return total <= memory
        wanted = total / _SHARE_OF_MEMORY
        return wanted <= in_container() and (total <= _ANY_HOST_HAS or wanted <= on_host())

    def collect() -> Iterator[Outcome]:
        for future in futures.wait(running, WAKE_SECONDS, futures.FIRST_COMPLETED).done:
            del running[future]
        while pending and pending[0][1] not in running:
            yield _outcome(*pending.popleft())

    for job in jobs:
        need = peak_memory(job)
        while running and (len(running) >= at_once or not fits(need)):
            yield from collect()
        try:
            future = executor.submit(work, withheld(job) if elsewhere else job)
        except Exception as error:  # As when its workers or scheduler are gone: each job says so.
            future = futures.Future()
            future.set_exception(error)
        running[future] = need
        pending.append((job, future))
    while running:
        yield from collect()


def peak_memory(job: Job) -> int:
    """Bytes: the file, a few copies of the pixels, and the search's tables, at the largest size."""
    header = job.source.header
    pixels = header.width * header.height
    factor = min((reduction(header, job.task, each.size) for each in job.outputs), default=1)
    factor = 1 if job.task.is_drawing else factor
    decoded = Size(header.width // factor, header.height // factor)
    sizes = [decoded, *(output.size for output in job.outputs)]
    largest = max(size.width for size in sizes) * max(size.height for size in sizes)
    stored = job.source.stamp[0] if job.source.stamp else 0
    return stored + (4 * header.nbytes + (12 + 4 * header.frames) * pixels) * largest // pixels


def _outcome(job: Job, future: "Future[Outcome]") -> Outcome:
    try:
        outcome = future.result()
    except Exception as error:
        cause = f"its worker or scheduler was lost ({type(error).__name__}). Restart that first."
        return [Failed(job.source.path, f"{job.source.path}: {cause}")]
    return committed(job, outcome)
