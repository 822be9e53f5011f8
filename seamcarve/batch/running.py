"""Run jobs on any Executor, no more at once than there is memory for."""

import contextlib
import functools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait

from seamcarve.batch.planning import Failed
from seamcarve.errors import SeamcarveError
from seamcarve.job import Job, Written, run

Outcome = list[Written] | Failed

_ALWAYS_FITS = 256 << 20


def run_all(
    jobs: Iterable[Job],
    executor: Executor,
    *,
    at_once: int,
    memory: float | None = None,
    work: Callable[[Job], list[Written]] = run,
) -> Iterator[Outcome]:
    """Each job's outputs, or why it failed, in the order of the jobs.

    Up to `at_once` jobs are handed over at a time, within `memory` bytes: by default, what this
    machine has to spare. A job that needs more than that runs alone.
    """
    pending: deque[tuple[str, Future[list[Written]]]] = deque()
    running: dict[Future[list[Written]], int] = {}

    def fits(need: int) -> bool:
        total = need + sum(running.values())
        if memory is None:
            return total <= _ALWAYS_FITS or total <= _spare_memory()
        return total <= memory

    def collect() -> Iterator[Outcome]:
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            del running[future]
        while pending and pending[0][1] not in running:
            yield _outcome(*pending.popleft())

    for job in jobs:
        need = peak_memory(job)
        while running and (len(running) >= at_once or not fits(need)):
            yield from collect()
        future = executor.submit(work, job)
        running[future] = need
        pending.append((job.source.path, future))
    while running:
        yield from collect()


def peak_memory(job: Job) -> int:
    """Bytes: a few copies of the pixels, and the search's tables, at the largest size."""
    header = job.source.header
    pixels = header.width * header.height
    largest = max(pixels, *(output.size.width * output.size.height for output in job.outputs))
    return (4 * header.nbytes + (12 + 4 * header.frames) * pixels) * largest // pixels


def _outcome(path: str, future: Future[list[Written]]) -> Outcome:
    try:
        return future.result()
    except SeamcarveError as error:
        return Failed(path, str(error))
    except MemoryError:
        return Failed(path, f"{path}: there is not enough memory for it. Free some, or use -j 1.")
    except Exception as error:  # A lost worker, or a fault of ours: the other files still matter.
        return Failed(path, f"{path}: failed unexpectedly, with {error!r}.")


@functools.cache
def _spare_memory() -> float:
    import psutil

    spare = psutil.virtual_memory().available
    # psutil reports the host's memory, even in a container that may use less.
    with contextlib.suppress(OSError, ValueError), open("/sys/fs/cgroup/memory.max") as limit:
        spare = min(spare, int(limit.read()))
    return 0.8 * float(spare)
