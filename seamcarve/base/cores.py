"""Spread one job over the cores that no other job needs."""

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
    lock = threading.Lock()

    def take_parts(report: Callable[[float], object] | None) -> None:
        try:
            while True:
                with lock:
                    if errors or not starts:
                        return
                    start = starts.pop()
                work(start, min(start + step, count))
                if report:
                    report(min(start + step, count) / count)
        except BaseException as error:
            errors.append(error)

    def help_out() -> None:
        grant(1)
        take_parts(None)

    helpers = [threading.Thread(target=help_out) for _ in range(min(available(), len(starts)) - 1)]
    for helper in helpers:
        helper.start()
    take_parts(progress)
    for helper in helpers:
        helper.join()
    if errors:
        raise errors[0]
    if progress:
        progress(1.0)
