"""Take an object out of a picture by sending every seam through it (Avidan and Shamir, 2007)."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from seamcarve.base.errors import MaskError, ProtectionError
from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, portion, share
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.seams.carve import Side
from seamcarve.seams.order import Seams
from seamcarve.seams.search import Search

NOTHING_LEFT = "removing the marked area would take every pixel. Mark less."
_BATCH = 8  # Seams between looks at how much is left.


class Cut(NamedTuple):
    seams: Seams
    cost: float
    missed: int  # How many marked pixels no seam reaches.


def carved(canvas: Canvas, options: RetargetOptions, progress: Progress) -> Canvas:
    """By seams alone, which then restore the size."""
    axes = checked_axes(canvas, options)
    best, least = None, math.inf
    for part, axis in enumerate(axes):
        cut = cut_through(canvas, axis, options, share(progress, part, 3), least)
        if cut and not cut.missed:
            best, least = cut.seams, cut.cost
    if best is None:
        if canvas.protect is None:
            raise MaskError(NOTHING_LEFT)
        raise ProtectionError(
            "no seam can reach all of the marked area without crossing the protected one. "
            "Use --method auto, or protect less."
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
    return result


def shares_taken(canvas: Canvas, options: RetargetOptions) -> dict[Axis, float]:
    """For each side that seams may shorten, the least share of it that they must take."""
    assert canvas.remove is not None
    return {
        axis: int(canvas.remove.sum(axis=axis, dtype=np.uint16).max()) / canvas.length(axis)
        for axis in ([options.axis] if options.direction else [Axis.WIDTH, Axis.HEIGHT])
    }


def checked_axes(canvas: Canvas, options: RetargetOptions) -> list[Axis]:
    """The sides that seams could shorten, with the likelier first."""
    shares = shares_taken(canvas, options)
    axes = [axis for axis in shares if shares[axis] < 1]
    if not axes:
        raise MaskError("the marked area spans the picture, so nothing would be left. Mark less.")
    return sorted(axes, key=shares.__getitem__)


def cut_through(
    canvas: Canvas,
    axis: Axis,
    options: RetargetOptions,
    progress: Progress,
    budget: float = math.inf,
) -> Cut | None:
    """The seams that take all the marked pixels that any can, if they cost less than `budget`."""
    assert canvas.remove is not None
    marked = int(np.count_nonzero(canvas.remove))
    search = Search(canvas, axis, options, canvas.length(axis) - 1)
    while True:
        goal = search.found + _BATCH
        search.advance(goal)
        # Seams come in order of how much they take, so the useful ones are the first.
        count = int(np.count_nonzero(search.marked_taken))
        taken, cost = int(search.marked_taken.sum()), float(search.costs[:count].sum())
        progress(taken / marked)
        if cost >= budget:
            return None
        if taken == marked or count < goal:
            return Cut(Seams(search.order(), axis, -count), cost, marked - taken)
