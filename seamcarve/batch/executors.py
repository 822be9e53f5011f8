"""Where the command runs its jobs: on this machine's cores, or on a Dask cluster."""

import functools
import logging
import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from seamcarve.batch.running import Outcome, attempt, run_all
from seamcarve.errors import SeamcarveError
from seamcarve.job import Job, Written
from seamcarve.paths import STREAM

_CONNECT_SECONDS = 10


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_threads(
    jobs: Sequence[Job], threads: int, work: Callable[[Job], Outcome]
) -> Iterator[Outcome]:
    """Threads are enough, as the kernels and codecs release the GIL, and they start at once."""
    with ThreadPoolExecutor(threads) as executor:
        # With a job in waiting, a thread need not idle while the last one is reported.
        yield from run_all(jobs, executor, at_once=2 * threads, work=work)


def on_cluster(jobs: Sequence[Job], address: str, at_once: int | None) -> Iterator[Outcome]:
    try:
        from distributed import Client
    except ImportError:
        raise SeamcarveError("--scheduler needs Dask. Run pip install 'seamcarve[dask]'.") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SeamcarveError(f"{address}: no Dask scheduler answers there. Start one.") from error
    with client:
        at_once = at_once or 2 * max(sum(client.nthreads().values()), 1)
        work = functools.partial(_run_from, os.getcwd())
        executor = client.get_executor(pure=False)
        yield from run_all(jobs, executor, at_once=at_once, memory=math.inf, work=work)


def _run_from(folder: str, job: Job) -> Outcome:
    """Run a job whose paths are relative to `folder`, in a worker whose own may be another."""

    def anchored(path: str) -> str:
        return path if path == STREAM else os.path.join(folder, path)

    source = job.source._replace(path=anchored(job.source.path))
    outputs = tuple(each._replace(path=anchored(each.path)) for each in job.outputs)
    outcome = attempt(Job(source, job.task, outputs))
    for number, (result, output) in enumerate(zip(outcome, job.outputs, strict=False)):
        result = result._replace(output=output.path) if isinstance(result, Written) else result
        outcome[number] = result._replace(input=job.source.path)
    return outcome
