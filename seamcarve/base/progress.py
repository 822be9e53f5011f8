"""Progress is a callback that takes the fraction done. Raising from it cancels the work."""

from collections.abc import Callable

Progress = Callable[[float], object]


def ignore(fraction: float) -> None:
    """The callback for when nobody is watching."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """The callback for a part of the work that takes the whole from `start` to `end`."""
    return lambda fraction: progress(start + (end - start) * fraction)


def share(progress: Progress, part: int, parts: int) -> Progress:
    """The callback for one of several equal parts."""
    return portion(progress, part / parts, (part + 1) / parts)
