"""The first pass: find the cuts, and analyse a few frames a second. No pixels are kept."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from seamcarve.base.options import RetargetOptions
from seamcarve.base.sizes import Axis, Shares
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array
from seamcarve.retarget.planner.bars import inside_bars
from seamcarve.retarget.planner.framing import Framing
from seamcarve.retarget.planner.scene import Scene

INTERVAL = 0.25  # seconds between samples
# A cut changes the mean cell by this many grey levels, and by this many times what the frames
# within `_NEARBY` seconds do.
_CHANGE, _STANDS_OUT, _NEARBY = 14, 2.0, 0.3
_ALIKE = 0.7  # Frames whose luma correlates this well are of one shot, jolted or lit anew.
_WHOLE: Shares = 0, 0, 1, 1


class Frame(NamedTuple):
    time: float
    colours: Array  # Three small planes: see `thumbnail.opponent`.
    canvas: Callable[[], Canvas]  # Most frames are never converted.


class Sample(NamedTuple):
    """All that the planner needs to price any window on one frame."""

    number: int
    inside: Shares  # What is within its bars.
    framings: tuple[Framing, ...]  # By axis.

    @classmethod
    def of(cls, number: int, canvas: Canvas, options: RetargetOptions) -> "Sample":
        scene = Scene.of(canvas, options)
        # Pricing reads no labels, and they are nearly all of a sample's memory.
        parts = replace(scene.parts, labels=np.empty(0))
        framings = (Framing.of(scene.along(axis), axis) for axis in Axis)
        small = (each._replace(parts=parts, gone=each.gone.astype(np.float32)) for each in framings)
        inside = inside_bars(canvas) if options.crop else None
        return cls(number, inside or _WHOLE, tuple(small))


class Shot(NamedTuple):
    times: Array  # Of every frame.
    samples: list[Sample]  # One is of its first frame.
    pace: float = 1  # How many seconds one of its own is priced as.

    @property
    def sampled(self) -> Array:
        """The frames that have a sample, counted from its first."""
        return np.array([each.number - self.samples[0].number for each in self.samples])


def survey(
    frames: Iterable[Frame], options: RetargetOptions, interval: float = INTERVAL
) -> list[Shot]:
    times: list[float] = []
    changes: list[list[float]] = []  # From the frame before, and from the one before that.
    samples: dict[int, Sample] = {}
    recent: list[Frame] = []
    unlike: set[int] = set()

    def sample(number: int, frame: Frame) -> None:
        if number not in samples:
            samples[number] = Sample.of(number, frame.canvas(), options)

    due = -np.inf
    for number, frame in enumerate(frames):
        recent = recent or [frame, frame]
        change = [3 * float(abs(frame.colours - each.colours).mean()) for each in recent]
        if change[0] > _CHANGE and _correlation(frame.colours[0], recent[0].colours[0]) < _ALIKE:
            unlike.add(number)
            # Only later frames can tell whether this is a cut, and by then its pixels are gone.
            if change[0] > _STANDS_OUT * changes[-1][0]:
                sample(number - 1, recent[0])
                due = frame.time
        if frame.time >= due:
            sample(number, frame)
            due = frame.time + 0.99 * interval
        times.append(frame.time)
        changes.append(change)
        recent = [frame, recent[0]]
    sample(len(times) - 1, recent[0])

    clock, table = np.array(times), np.array(changes)
    cuts = [number for number in unlike & samples.keys() if _is_cut(number, clock, table)]
    return [
        Shot(clock[start:end], [samples[n] for n in range(start, end) if n in samples])
        for start, end in pairwise([0, *sorted(cuts), len(times)])
    ]


def _correlation(one: Array, other: Array) -> float:
    """It is 0 where either is flat."""
    covariance = ((one - one.mean()) * (other - other.mean())).mean()
    return float(covariance / max(one.std() * other.std(), 1))


def _is_cut(number: int, times: Array, changes: Array) -> bool:
    """Fast motion changes the frames nearby as much, and after a flash the picture comes back."""
    lasting = min(changes[number, 0], changes[number : number + 2, 1].min())
    start, end = times.searchsorted(times[number] + np.array([-_NEARBY, _NEARBY]))
    nearby = np.sort(np.delete(changes[start:end, 0], number - start))
    # The greatest of many may be another cut.
    usual = nearby[: -1 if len(nearby) > 4 else None].max(initial=0)
    return bool(lasting > max(_CHANGE, _STANDS_OUT * usual))
