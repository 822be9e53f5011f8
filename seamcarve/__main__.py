"""The `seamcarve` process: how it starts, stops and is interrupted."""

import contextlib
import gc
import os
import signal
import sys
from typing import NoReturn

from seamcarve.base.atomic import abandon_writes


def main() -> NoReturn:
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    # If a standard stream is closed, the next file to be opened would take its place.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)
    # Collecting while modules load would add a tenth to start-up, and find nothing.
    gc.set_threshold(200_000)
    # Once glibc has seen a block this large freed, it keeps smaller ones for the next picture.
    # Faulting them in afresh is a fifth of the time of a batch of small ones.
    bytes(8 << 20)
    # We use no linear algebra, so NumPy's BLAS would start its threads for nothing.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"

    from seamcarve.cli import run

    _exit(run())


def _stop(number: int, _: object) -> NoReturn:
    """Work goes on in other threads, so this runs at once, even in the middle of a long encode."""
    abandon_writes()
    if os.isatty(2):
        os.write(2, b"\r\x1b[K")
    os._exit(128 + number)


def _exit(status: int) -> NoReturn:
    """Leave without unloading the modules, which takes as long as carving a small picture."""
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, AttributeError):
            stream.flush()
    os._exit(status)


if __name__ == "__main__":
    main()
