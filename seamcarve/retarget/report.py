"""How a picture got to its size, and what that cost its subject."""

from typing import NamedTuple

import numpy as np

from seamcarve.base.sizes import Axis, Box
from seamcarve.image.canvas import Canvas, Step
from seamcarve.image.steps import Crop, Scale
from seamcarve.seams.order import Seams


class Report(NamedTuple):
    # Columns and rows, added together.
    seams: int
    cropped: int
    scaled: int
    padded: int
    window: Box  # The part of the input that is shown.
    # From 0 to 1, or None where no subject was looked for.
    subject_kept: float | None
    subject_distortion: float | None
    notes: list[str]  # What the user should know: that the subject was cut or bent.

    @classmethod
    def of(cls, result: Canvas) -> "Report":
        changes = [(s.means, np.abs(np.subtract(s.before, s.after)).sum()) for s in result.steps]
        amounts = {
            means: int(sum(change for each, change in changes if each == means))
            for means in ("seams", "cropped", "scaled", "padded")
        }
        kept, distortion, notes = result.harm or (None, None, ())
        return cls(
            **amounts,
            window=_window(result),
            subject_kept=kept,
            subject_distortion=distortion,
            notes=list(notes),
        )


def _window(result: Canvas) -> Box:
    """The smallest box of the original that holds all that is shown, traced back from the crops."""
    steps = result.steps
    size = steps[0].before if steps else result.size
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
            start, end = np.interp(span, step.edges(axis), np.arange(length + 1)).round()
            span = min(int(start), length - 1), max(int(end), int(start) + 1)
        elif span and isinstance(step, Seams) and step.axis == axis:
            taken = step.order[:: 1 + len(step.order) // 64] < abs(step.change)
            ends = (1 + np.sign(step.change) * taken.astype(np.int32)).cumsum(axis=1)
            start, end = (ends <= span[0]).sum(axis=1).min(), (ends < span[1]).sum(axis=1).max() + 1
            span = int(start), int(end)
        span = None if span == (0, length) else span
    return span or (0, whole)
