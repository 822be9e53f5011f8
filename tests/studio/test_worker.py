"""What a waiting request is told."""

import asyncio
import contextlib
import json
import threading

import numpy as np

from seamcarve.native import Constant, Kernel
from seamcarve.studio.worker import Reply, Worker


def test_a_request_hears_that_kernels_are_compiling(tmp_path, monkeypatch):
    monkeypatch.setenv("SEAMCARVE_CACHE", str(tmp_path))
    monkeypatch.setattr("seamcarve.native.kernel._entries", {})
    monkeypatch.delenv("NUMBA_BOUNDSCHECK", raising=False)
    heard = {True: threading.Event(), False: threading.Event()}

    def work(progress):
        pixel = np.zeros((1, 1, 1), np.uint8)
        Kernel("image.transpose", "transpose")(pixel, Constant(1), pixel.copy())
        told = heard[True].wait(60)
        heard[False].clear()
        progress(0.5)
        return Reply({"told": told and heard[False].wait(60)}, b"")

    async def listen(worker):
        async for line in worker.stream(work, lambda: asyncio.sleep(0, False)):
            if "facts" in (report := json.loads(line)):
                return report["facts"]
            heard[report["compiling"]].set()
        return None

    with contextlib.closing(Worker()) as worker:
        assert asyncio.run(listen(worker)) == {"told": True}
