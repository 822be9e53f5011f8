"""One thread does the long work in turn, and each request is told how its own is going."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any, NamedTuple

from seamcarve.base.progress import Progress
from seamcarve.native import on_compile
from seamcarve.studio.wording import failure

_REPORT_SECONDS = 0.05


class Reply(NamedTuple):
    facts: dict[str, Any]
    data: bytes


class Worker:
    """With one job at a time, memory is that of one job."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "studio")
        self._compiling = False
        on_compile(self._began_compiling)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def stream(
        self, work: Callable[[Progress], Reply], abandoned: Callable[[], Awaitable[bool]]
    ) -> AsyncIterator[bytes]:
        """Lines of JSON: progress, then an error, or the facts and after them the bare data.

        The page cancels a request by hanging up, and then the work stops at its next report.
        """
        done, wanted = 0.0, True

        def progress(fraction: float) -> None:
            nonlocal done
            self._not_compiling()
            if not wanted:
                raise CancelledError
            done = max(done, fraction)

        def job() -> Reply:
            self._not_compiling()
            return work(progress)

        future = asyncio.wrap_future(self._thread.submit(job))
        try:
            while not (await asyncio.wait([future], timeout=_REPORT_SECONDS))[0]:
                if await abandoned():
                    return
                yield _line(progress=done, compiling=self._compiling)
            facts, data = future.result()
            yield _line(facts=facts, bytes=len(data))
            yield data
        except Exception as error:
            yield _line(**failure(error))
        finally:
            wanted = False
            future.cancel()

    def _began_compiling(self) -> None:
        self._compiling = True

    def _not_compiling(self) -> None:
        if self._compiling:
            self._compiling = False
            on_compile(self._began_compiling)


def _line(**fields: Any) -> bytes:
    return json.dumps(fields).encode() + b"\n"
