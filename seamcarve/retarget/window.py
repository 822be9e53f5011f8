"""The part of the original that a result shows."""

import numpy as np

from seamcarve.base.sizes import Axis, Box
from seamcarve.image.canvas import Step
from seamcarve.image.steps import Crop, Scale
from seamcarve.seams.order import Seams


def window_of(steps: tuple[Step, ...]) -> Box:
    """The smallest box of the original that holds all that is shown, traced back from the crops."""
    size = steps[0].before
    (top, bottom), (left, right) = (_shown(steps, axis, size.length(axis)) for axis in Axis)
    return Box(left, top, right - left, bottom - top)


def _shown(steps: tuple[Step, ...], axis: Axis, whole: int) -> tuple[int, int]:
    span: tuple[int, int] | None = None
    for step in reversed(steps):
        length = step.before.length(axis)
        if isinstance(step, Crop):
            inside = step.box.slices[axis]
            start, end = span or (0, inside.stop - inside.start)
            span = inside.start + start, inside.start + end
        elif span and isinstance(step, Scale):
            start, end = map(round, np.interp(span, step.edges(axis), np.arange(length + 1)))
            span = min(start, length - 1), min(max(end, start + 1), length)
        elif span and isinstance(step, Seams) and step.axis == axis:
            taken = step.order[:: 1 + len(step.order) // 64] < abs(step.change)
            ends = (1 + np.sign(step.change) * taken.astype(np.int32)).cumsum(axis=1)
            start, end = (ends <= span[0]).sum(axis=1).min(), (ends < span[1]).sum(axis=1).max() + 1
            span = int(start), int(end)
        span = None if span == (0, length) else span
    return span or (0, whole)
