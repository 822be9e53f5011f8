"""What a resize did to each pixel of the original."""

from collections.abc import Callable, Sequence
from enum import IntEnum

import numpy as np

from seamcarve.base.sizes import Axis, Size
from seamcarve.image.canvas import Step
from seamcarve.image.padding import Pad
from seamcarve.image.pixels import Array
from seamcarve.image.steps import Crop, Scale
from seamcarve.retarget.removal.retouch import Retouch
from seamcarve.seams.order import Seams


class Mark(IntEnum):
    """Where two fall on one pixel, the later in this list shows."""

    NONE = 0
    SCALED = 1
    ADDED = 2
    CROPPED = 3
    REMOVED = 4
    FILLED = 5


def pixel_marks(steps: Sequence[Step], size: Size) -> Array:
    """HxW of Marks. Scaling and padding take no pixel, so they are drawn as lines."""

    def marks(step: Step) -> Array:
        if isinstance(step, Seams):
            return (step.ranks() > 0) * np.uint8(Mark.REMOVED if step.change < 0 else Mark.ADDED)
        if isinstance(step, Retouch):
            return step.region * np.uint8(Mark.FILLED if step.means == "filled" else Mark.NONE)
        if isinstance(step, Crop):
            kept = step.trace_back(np.ones(step.after.shape, bool))
            return np.asarray(~kept * np.uint8(Mark.CROPPED))
        if isinstance(step, Scale):
            return (_dashed_outline(step.before) | _gradations(step)) * np.uint8(Mark.SCALED)
        if isinstance(step, Pad):
            return _padded_edges(step) * np.uint8(Mark.ADDED)
        return np.zeros(step.before.shape, np.uint8)

    return _traced_back(steps, size, np.uint8, marks)


def seam_numbers(steps: Sequence[Step], size: Size) -> Array:
    """HxW: the number of the seam through each pixel, from 1 up over all the steps, or 0."""
    later = sum(abs(step.change) for step in steps if isinstance(step, Seams))

    def numbers(step: Step) -> Array | int:
        nonlocal later
        if not isinstance(step, Seams):
            return 0
        later -= abs(step.change)
        ranks = step.ranks()
        return np.where(ranks, ranks + np.int32(later), 0)

    return _traced_back(steps, size, np.int32, numbers)


def _traced_back(
    steps: Sequence[Step], size: Size, dtype: type, marks: Callable[[Step], Array | int]
) -> Array:
    """Each step's marks, from the last step to the first, where they lay in the original."""
    layer: Array = np.zeros((steps[-1].before if steps else size).shape, dtype)
    for back, step in enumerate(reversed(steps)):
        layer = np.maximum(step.trace_back(layer) if back else layer, marks(step))
    return layer


def _dashed_outline(size: Size) -> Array:
    thickness = max(1, min(size) // 200)
    across, down = (np.arange(length) // (4 * thickness) % 2 == 0 for length in size)
    outline = np.zeros(size.shape, bool)
    outline[:thickness] = outline[-thickness:] = across
    outline[:, :thickness] = outline[:, -thickness:] = down[:, None]
    return outline


def _gradations(step: Scale) -> Array:
    """A dotted line for each hundredth of a side that is gained or lost against the subject."""
    lines = np.zeros(step.before.shape, bool)
    for axis in Axis if step.subject_scale else ():
        widths = np.diff(step.edges(axis)) / step.subject_scale
        hundredths = np.abs(widths - 1).cumsum() * 100 // len(widths)
        lines.swapaxes(0, axis)[np.flatnonzero(np.diff(hundredths)), ::3] = True
    return lines


def _padded_edges(step: Pad) -> Array:
    edges, thickness = np.zeros(step.before.shape, bool), max(1, min(step.before) // 100)
    for axis, inside in zip(Axis, step.box.slices, strict=True):
        edges.swapaxes(0, axis)[:thickness] |= inside.start > 0
        edges.swapaxes(0, axis)[-thickness:] |= inside.stop < step.after.length(axis)
    return edges
