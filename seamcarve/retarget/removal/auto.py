"""Remove an object by whichever leaves the least trace: a fill, or seams with their join hidden."""

import numpy as np

from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, ignore, portion
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import spread
from seamcarve.retarget.removal.carving import checked_axes, cut_through, shares_taken
from seamcarve.retarget.removal.features import colours_of
from seamcarve.retarget.removal.filling import filled
from seamcarve.retarget.removal.joins import Joins
from seamcarve.retarget.removal.regions import dilated, touched
from seamcarve.retarget.removal.seaming import by_seams, origins_of, steered
from seamcarve.retarget.removal.things import Things

_TRIAL_SIDE = 320  # Seams are tried on a copy of this size, to learn what trace they would leave.
# Their trace has more than their joins: for moving the rest of the picture at all, for each share
# of the picture and of the subject that they take unmarked, and of the mask that they miss.
_MOVING, _PICTURE_TAKEN, _SUBJECT_TAKEN, _MISSED = 0.01, 1.0, 1.0, 1.0
_RUINOUS = 0.3  # With this trace, seams spoil the whole picture. A fill spoils only its hole.


def retouched(canvas: Canvas, options: RetargetOptions, progress: Progress) -> Canvas:
    things = Things.of(canvas, options)
    if options.shrink or options.direction:
        axes = checked_axes(canvas, options)
        if len(axes) > 1:
            axes.sort(key=lambda axis: _trace_of_seams(canvas, things, axis, options))
        return by_seams(canvas, things, axes[0], options, progress)

    fill, trace = filled(canvas, things, portion(progress, 0, 0.8))
    if options.method == "auto":
        trace = min(trace, _RUINOUS)
        # Restoring the size leaves as much of a trace again.
        traces = {
            axis: 2 * _trace_of_seams(canvas, things, axis, options)
            for axis, taken in shares_taken(canvas, options).items()
            if taken < 0.5 and 2 * _trace_of_moving(canvas, taken) < trace
        }
        if traces and min(traces.values()) < trace:
            axis = min(traces, key=traces.__getitem__)
            return by_seams(canvas, things, axis, options, portion(progress, 0.8, 1))
    return canvas.bare().then(fill)


def _trace_of_moving(canvas: Canvas, taken: float) -> float:
    """The least that seams leave if they take this share of a side."""
    assert canvas.remove is not None
    marked = int(np.count_nonzero(canvas.remove)) / canvas.remove.size
    return _MOVING + _PICTURE_TAKEN * max(taken - marked, 0)


def _trace_of_seams(canvas: Canvas, things: Things, axis: Axis, options: RetargetOptions) -> float:
    assert canvas.remove is not None
    scale = -(-max(canvas.size) // _TRIAL_SIDE)
    pixels = np.ascontiguousarray(np.moveaxis(colours_of(canvas, scale), 0, 2).astype(np.uint8))
    marked = touched(canvas.remove, scale)
    protect = None if canvas.protect is None else touched(canvas.protect, scale) & ~marked
    weight = None if canvas.weight is None else spread(canvas.weight, marked.shape)
    small = Canvas([pixels], protect=protect, remove=marked, weight=weight)
    cut = cut_through(steered(small, things), axis, options, ignore)
    assert cut is not None
    joins = Joins.of(origins_of(cut.seams), marked)
    steps = joins.steps(pixels.reshape(-1, 3)[joins.sources] / 255)
    subject = spread(things.numbers > 0, marked.shape) & ~dilated(marked, _TRIAL_SIDE // 50)
    lost = np.count_nonzero(subject & (cut.seams.ranks() > 0)) / (np.count_nonzero(subject) + 1)
    return float(
        joins.trace(steps, max(small.size))
        + _trace_of_moving(canvas, -cut.seams.change / small.length(axis))
        + _SUBJECT_TAKEN * lost
        + _MISSED * cut.missed / np.count_nonzero(marked)
    )
