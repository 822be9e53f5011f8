"""Worker processes that can die one at a time.

In a ProcessPoolExecutor, one death fails every job, and a death in mid-reply hangs the pool.
Here each worker has a pipe of its own. It has the jobs from the fork, so only a number is sent.
"""

import contextlib
import multiprocessing
import os
import queue
import threading
from collections.abc import Iterator, Sequence
from multiprocessing.connection import Connection

from seamcarve.base import cores
from seamcarve.base.atomic import abandon_writes
from seamcarve.batch.job import Failed, Job
from seamcarve.batch.running import Outcome, attempt, committed, withheld

# Without this, one worker could inherit another's end of a pipe, and so hide its death.
_forking = threading.Lock()


class Workers:
    """`run` is for as many threads as there are workers."""

    def __init__(self, jobs: Sequence[Job], count: int, cores_each: int) -> None:
        self._numbers = {id(job): number for number, job in enumerate(jobs)}
        self._all = [_Worker(jobs, cores_each) for _ in range(count)]
        self._idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
        self._turn = threading.Lock()
        for worker in self._all:
            self._idle.put(worker)

    def run(self, job: Job) -> Outcome:
        # A worker is mostly killed for want of memory, so the second try has the machine to itself.
        for count in (1, len(self._all)):
            with self._borrow(count) as worker, contextlib.suppress(EOFError, OSError):
                return committed(job, worker.run(self._numbers[id(job)]))
        cause = "its worker was killed twice, perhaps for want of memory. Free some."
        return [Failed(job.source.path, f"{job.source.path}: {cause}")]

    def close(self) -> None:
        for worker in self._all:
            worker.stop()

    @contextlib.contextmanager
    def _borrow(self, count: int) -> Iterator["_Worker"]:
        with self._turn:
            workers = [self._idle.get() for _ in range(count)]
        try:
            yield workers[0]
        finally:
            for worker in workers:
                self._idle.put(worker)


class _Worker:
    def __init__(self, jobs: Sequence[Job], share: int) -> None:
        self._jobs, self._share = jobs, share
        self._start()

    def _start(self) -> None:
        with _forking:
            self._pipe, theirs = multiprocessing.Pipe()
            context = multiprocessing.get_context("fork")
            self._process = context.Process(target=_serve, args=(self._jobs, self._share, theirs))
            self._process.start()
            theirs.close()

    def run(self, number: int) -> Outcome:
        if self._pipe.closed or self._pipe.poll():  # An idle worker has only its end to report.
            self.stop()
            self._start()
        try:
            self._pipe.send(number)
            outcome: Outcome = self._pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise
        return outcome

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(jobs: Sequence[Job], share: int, pipe: Connection) -> None:
    cores.grant(share)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(attempt(withheld(jobs[pipe.recv()])))


def _end_with_parent() -> None:
    """However the command ends, no worker goes on writing."""
    if parent := multiprocessing.parent_process():
        parent.join()
    abandon_writes()
    os._exit(1)
