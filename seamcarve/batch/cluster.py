"""Run jobs on a Dask cluster, whose workers see the files at the same paths as we do."""

import asyncio
import contextlib
import functools
import logging
import math
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from seamcarve.base import cores
from seamcarve.base.errors import SeamcarveError
from seamcarve.base.options import STEM
from seamcarve.base.paths import STREAM
from seamcarve.batch.job import Job, Written
from seamcarve.batch.running import Outcome, attempt, run_all

_CONNECT_SECONDS, _POLL_SECONDS = 10, 1
_LEAST_QUEUED = 32  # For the workers that join later, and to make an adaptive cluster grow.


def on_cluster(
    jobs: Sequence[Job], address: str, at_once: int | None, note: Callable[[str], None]
) -> Iterator[Outcome]:
    try:
        from distributed import Client
    except ImportError:
        raise SeamcarveError("--scheduler needs Dask. Run pip install 'seamcarve[dask]'.") from None
    for name in "distributed", "distributed.client":
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        asyncio.run(_try_connecting(address))
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # Each transport has errors of its own.
        raise SeamcarveError(f"{address}: {_why_not(address, error)}") from error
    waiting = f"{address} has no workers, so the jobs wait. Start one with: dask worker {address}"
    with client, _watching(client, lambda: note(waiting)):
        at_once = at_once or max(2 * sum(client.nthreads().values()), _LEAST_QUEUED)
        work = functools.partial(_run_from, os.getcwd())
        executor = client.get_executor(pure=False)
        yield from run_all(jobs, executor, at_once=at_once, memory=math.inf, work=work)


async def _try_connecting(address: str) -> None:
    """A Client that fails on its settings hangs when it is collected, and then prints a trace."""
    from distributed import Security
    from distributed.comm.core import connect

    connection = await connect(
        address, _CONNECT_SECONDS, **Security().get_connection_args("client")
    )
    await connection.close()


def _why_not(address: str, error: Exception) -> str:
    if address.startswith(("tls:", "wss:")):
        return (
            "no Dask scheduler answers there over TLS. Start one, and name your certificates "
            "under distributed.comm.tls in Dask's configuration."
        )
    if isinstance(error, OSError | ValueError):
        return "no Dask scheduler answers there. Start one."
    return f"Dask cannot connect ({' '.join(str(error).split())}). Check its configuration."


@contextlib.contextmanager
def _watching(client: Any, on_deserted: Callable[[], None]) -> Iterator[None]:
    """Say so each time that the cluster is found to have no workers, and had some before."""
    over = threading.Event()

    def watch() -> None:
        staffed = True
        with contextlib.suppress(Exception):  # A scheduler that is gone fails the jobs themselves.
            while not over.is_set():
                was_staffed, staffed = staffed, bool(client.nthreads())
                if was_staffed and not staffed:
                    on_deserted()
                over.wait(_POLL_SECONDS)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        over.set()


def _run_from(folder: str, job: Job) -> Outcome:
    """Run a job whose paths are relative to `folder`, in a worker whose own may be another."""

    def anchored(path: str) -> str:
        return path if path == STREAM else os.path.join(folder, path)

    def mask(value: Any) -> Any:
        own = isinstance(value, str | os.PathLike) and STEM in os.fspath(value)
        return anchored(os.fspath(value)) if own else value

    cores.grant(1)
    outcome = attempt(
        job._replace(
            source=job.source._replace(path=anchored(job.source.path)),
            task=job.task._replace(options=job.task.options.with_masks(mask)),
            outputs=tuple(each._replace(path=anchored(each.path)) for each in job.outputs),
        )
    )
    for number, (result, output) in enumerate(zip(outcome, job.outputs, strict=False)):
        result = result._replace(output=output.path) if isinstance(result, Written) else result
        outcome[number] = result._replace(input=job.source.path)
    return outcome
