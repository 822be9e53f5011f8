"""Take an object out of a picture by sending every seam through it."""

import math
from dataclasses import replace

import numpy as np

from seamcarve.base.errors import MaskError, OptionError, ProtectionError
from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, ignore, portion, share
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.seams.carve import Side
from seamcarve.seams.order import Seams
from seamcarve.seams.search import Search

_BATCH = 8  # Seams between looks at how much is left.


def remove(canvas: Canvas, options: RetargetOptions, progress: Progress = ignore) -> Canvas:
    """The canvas without its marked pixels."""
    if canvas.remove is None:
        raise OptionError("nothing is marked for removal. Give a mask or a box.")
    # No fewer seams will do than the most marked pixels in any line.
    fewest = {
        axis: int(canvas.remove.sum(axis=axis, dtype=np.uint16).max())
        for axis in ([options.axis] if options.direction else [Axis.WIDTH, Axis.HEIGHT])
    }
    axes = [axis for axis in fewest if fewest[axis] < canvas.length(axis)]
    if not axes:
        raise MaskError("the marked area spans the picture, so nothing would be left. Mark less.")
    axes.sort(key=lambda axis: fewest[axis] / canvas.length(axis))

    best, least = None, math.inf
    for part, axis in enumerate(axes):
        found = _seams_through(canvas, axis, options, least, share(progress, part, 3))
        best, least = found or (best, least)
    if best is None:
        if canvas.protect is None:
            raise MaskError("removing the marked area would take every pixel. Mark less.")
        raise ProtectionError(
            "no seam can reach all of the marked area without crossing the protected one. "
            "Protect less" + (", or try the other --direction." if options.direction else ".")
        )

    result = replace(canvas, remove=None).then(best)
    if not options.shrink:
        length = canvas.length(best.axis)
        side = Side(result, best.axis, [length], options, portion(progress, len(axes) / 3, 1))
        if not side.found:
            raise ProtectionError(
                "every seam that would restore the size crosses the protected area. "
                "Add --shrink, or protect less."
            )
        result = result.bare().then(*side.steps(length))
    progress(1.0)
    return result


def _seams_through(
    canvas: Canvas, axis: Axis, options: RetargetOptions, budget: float, progress: Progress
) -> tuple[Seams, float] | None:
    """The seams that take every marked pixel and their cost, if there are any within `budget`."""
    assert canvas.remove is not None
    marked = np.count_nonzero(canvas.remove)
    search = Search(canvas, axis, options, canvas.length(axis) - 1)
    while (goal := search.found + _BATCH) and search.advance(goal):
        # Seams come in order of how much they take, so the useful ones are the first.
        count = int(np.count_nonzero(search.marked_taken))
        taken, cost = int(search.marked_taken.sum()), float(search.costs[:count].sum())
        progress(taken / marked)
        if taken == marked and cost < budget:
            return Seams(search.order(), axis, -count), cost
        if cost >= budget or count < goal:
            break
    return None
