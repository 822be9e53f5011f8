"""Where the command runs its jobs: on this machine's cores, or on a Dask cluster."""

import functools
import logging
import math
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor

from seamcarve.base.atomic import abandon_writes
from seamcarve.base.errors import SeamcarveError
from seamcarve.base.paths import STREAM
from seamcarve.batch.job import Job, Written
from seamcarve.batch.running import Outcome, attempt, run_all

_CONNECT_SECONDS = 10
_MANY = 16


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_this_machine(
    jobs: Sequence[Job], workers: int, watched: Callable[[Job], Outcome]
) -> Iterator[Outcome]:
    """Run jobs on threads, through `watched`, or on processes where the GIL would idle a core.

    Threads cost less for each job. But a small picture holds the GIL for an eighth of its time with
    seams alone, and for over a third with `auto`.
    """
    executor: Executor
    many = len(jobs) >= _MANY and sys.platform == "linux"
    if many and workers > (1 if jobs[0].task.options.method == "auto" else 4):
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        workers = min(workers, len(jobs))
        executor = ProcessPoolExecutor(workers, get_context("fork"), _end_with_parent)
        watched = attempt
    else:
        executor = ThreadPoolExecutor(workers)
    with executor:
        # With a job in waiting, a worker need not idle while the last one is reported.
        yield from run_all(jobs, executor, at_once=2 * workers, work=watched)


def _end_with_parent() -> None:
    """However the command ends, no worker goes on writing."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
        abandon_writes()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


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
    outcome = attempt(job._replace(source=source, outputs=outputs))
    for number, (result, output) in enumerate(zip(outcome, job.outputs, strict=False)):
        result = result._replace(output=output.path) if isinstance(result, Written) else result
        outcome[number] = result._replace(input=job.source.path)
    return outcome
