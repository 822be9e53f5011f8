"""Spread one job over the cores that no other job needs."""

import _thread
import contextlib
import threading
from collections.abc import Callable

from seamcarve.base.machine import usable_cores

# Memory, not arithmetic, limits these jobs beyond this.
_MOST = 4

_granted = threading.local()


def grant(count: int) -> None:
    """Let what runs on this thread use `count` cores. Whoever runs jobs side by side says so."""
    _granted.count = max(count, 1)


def available() -> int:
    """How many cores this thread may use: those granted, or else those of the process."""
    return min(getattr(_granted, "count", 0) or usable_cores(), _MOST)


def in_parts(
    work: Callable[[int, int], object],
    count: int,
    step: int,
    progress: Callable[[float], object] | None = None,
) -> None:
    """Call `work(start, end)` for each `step` of `range(count)`, on all the available cores.

    A part should take a millisecond or more, without the GIL. Each thread takes the next that is
    left, so a busy core holds up only one. `progress` is called on the caller's thread.
    """
    starts = list(reversed(range(0, count, step)))
    errors: list[BaseException] = []
    running: set[int] = set()
    changed = threading.Condition()

    def take_parts(report: Callable[[float], object] | None) -> None:
        while True:
            with changed:
                if errors or not starts:
                    return
                running.add(start := starts.pop())
            try:
                work(start, end := min(start + step, count))
                if report:
                    report(end / count)
            except BaseException as error:
                errors.append(error)
            with changed:
                running.remove(start)
                changed.notify()

    def help_out() -> None:
        grant(1)
        take_parts(None)

    # A `Thread` is waited for as it starts and ends, which takes milliseconds on busy cores.
    with contextlib.suppress(RuntimeError):  # A container may allow no more threads.
        for _ in range(min(available(), len(starts)) - 1):
            _thread.start_new_thread(help_out, ())
    take_parts(progress)
    with changed:
        changed.wait_for(lambda: not running)
    if errors:
        raise errors[0]
    if progress:
        progress(1.0)
