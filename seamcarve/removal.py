"""Take an object out of a picture by sending every seam through it."""

import math
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from seamcarve.canvas import Canvas
from seamcarve.carve import Side
from seamcarve.errors import MaskError, OptionError, ProtectionError
from seamcarve.options import Options, RemoveKeywords, from_keywords
from seamcarve.pixels import Array
from seamcarve.progress import Progress, ignore, portion, share
from seamcarve.seams import Seams
from seamcarve.search import Search

_BATCH = 8  # Seams between looks at how much is left.


def remove_object(
    image: Any,
    mask: Any = None,
    *,
    progress: Progress | None = None,
    **options: Unpack[RemoveKeywords],
) -> Array:
    """Return a new array: `image` without any pixel that `mask` or `box` marks.

    The seams run in the `direction` that costs least, unless one is given. As many are then added
    to restore the size, unless `shrink` is true.
    """
    settings = from_keywords(options, RemoveKeywords, mask=mask)
    return remove(Canvas.of([image], settings), settings, progress or ignore).frames[0]


def remove(canvas: Canvas, options: Options, progress: Progress = ignore) -> Canvas:
    """The canvas without its doomed pixels."""
    if canvas.doomed is None:
        raise OptionError("nothing is marked for removal. Give a mask or a box.")
    # No fewer seams will do than the most marked pixels in any line.
    fewest = {
        axis: int(canvas.doomed.sum(axis=axis, dtype=np.uint16).max())
        for axis in ([options.axis] if options.direction else [1, 0])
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

    result = replace(canvas, doomed=None).then(best)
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
    canvas: Canvas, axis: int, options: Options, budget: float, progress: Progress
) -> tuple[Seams, float] | None:
    """The seams that take every doomed pixel and their cost, if there are any within `budget`."""
    assert canvas.doomed is not None
    marked = np.count_nonzero(canvas.doomed)
    search = Search(canvas, axis, options, canvas.length(axis) - 1)
    while (goal := search.found + _BATCH) and search.advance(goal):
        # Seams come in order of how much they take, so the useful ones are the first.
        count = int(np.count_nonzero(search.doomed_taken))
        taken, cost = int(search.doomed_taken.sum()), float(search.costs[:count].sum())
        progress(taken / marked)
        if taken == marked and cost < budget:
            return Seams(search.order(), axis, -count), cost
        if cost >= budget or count < goal:
            break
    return None
