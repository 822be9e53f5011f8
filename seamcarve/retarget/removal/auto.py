"""Remove an object by whichever leaves the least trace: a fill, or seams with their join hidden."""

from dataclasses import replace

import numpy as np

from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, ignore, portion
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.image.luma import WHITE
from seamcarve.image.masks import sealed
from seamcarve.image.pixels import Array, spread
from seamcarve.retarget.methods import retarget
from seamcarve.retarget.removal.carving import checked_axes, cut_through, shares_taken
from seamcarve.retarget.removal.features import colours_of
from seamcarve.retarget.removal.filling import filled
from seamcarve.retarget.removal.joins import Joins
from seamcarve.retarget.removal.levelling import Roles, levelled
from seamcarve.retarget.removal.regions import bounds, dilated, touched
from seamcarve.retarget.removal.retouch import Retouch
from seamcarve.retarget.removal.things import Things
from seamcarve.seams.order import Seams

_TRIAL_SIDE = 320  # Seams are tried on a copy of this size, to learn what trace they would leave.
# Their trace has more than their joins: for moving the rest of the picture at all, for each share
# of the picture and of the subject that they take unmarked, and of the mask that they miss.
_MOVING, _PICTURE_TAKEN, _SUBJECT_TAKEN, _MISSED = 0.01, 1.0, 1.0, 1.0
_RUINOUS = 0.3  # With this trace, seams spoil the whole picture. A fill spoils only its hole.
# Shares of the side: a join is levelled where this much went, by a change that fades over that.
_WIDE_JOIN, _FADE = 1 / 150, 1 / 30
_LEEWAY = 1.7  # Seams had little choice of where to meet, so larger steps are levelled too.


def retouched(canvas: Canvas, options: RetargetOptions, progress: Progress) -> Canvas:
    things = Things.of(canvas, options)
    if options.shrink or options.direction:
        axes = checked_axes(canvas, options)
        if len(axes) > 1:
            axes.sort(key=lambda axis: _trace_of_seams(canvas, things, axis, options))
        return _by_seams(canvas, things, axes[0], options, progress)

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
            return _by_seams(canvas, things, axis, options, portion(progress, 0.8, 1))
    return canvas.bare().then(fill)


def _steered(canvas: Canvas, things: Things) -> Canvas:
    """The canvas with its subject dear to seams, and protected where it is sure."""
    assert canvas.remove is not None
    shape = canvas.size.shape
    protect = spread(things.subject(canvas.remove, bounds(canvas.remove)).sure, shape)
    protect &= ~canvas.remove
    if canvas.protect is not None:
        protect |= canvas.protect
    weight = spread((things.numbers > 0) * np.int16(WHITE // 4), shape)
    if canvas.weight is not None:
        weight = np.minimum(weight + canvas.weight, WHITE)
    return replace(canvas, protect=sealed(protect, canvas.remove), weight=weight)


def _origins(seams: Seams) -> Array:
    width, height = seams.before
    return seams.carry(np.arange(width * height, dtype=np.int32).reshape(height, width))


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
    cut = cut_through(_steered(small, things), axis, options, ignore)
    assert cut is not None
    joins = Joins.of(_origins(cut.seams), marked)
    steps = joins.steps(pixels.reshape(-1, 3)[joins.sources] / 255)
    subject = spread(things.numbers > 0, marked.shape) & ~dilated(marked, _TRIAL_SIDE // 50)
    lost = np.count_nonzero(subject & (cut.seams.ranks() > 0)) / (np.count_nonzero(subject) + 1)
    return float(
        joins.trace(steps, max(small.size))
        + _trace_of_moving(canvas, -cut.seams.change / small.length(axis))
        + _SUBJECT_TAKEN * lost
        + _MISSED * cut.missed / np.count_nonzero(marked)
    )


def _by_seams(
    canvas: Canvas, things: Things, axis: Axis, options: RetargetOptions, progress: Progress
) -> Canvas:
    steered = _steered(canvas, things)
    cut = cut_through(steered, axis, options, portion(progress, 0, 0.4))
    assert cut is not None
    result = replace(steered, weight=canvas.weight).then(cut.seams)
    result = _with_join_levelled(canvas, result, cut.seams, things, portion(progress, 0.4, 0.6))
    if cut.missed:
        # Only what the user protects may keep a fill's rim away, or its tone.
        own = None if canvas.protect is None else cut.seams.carry(canvas.protect)
        rest = replace(result, protect=own)
        result = result.then(filled(rest, Things.of(rest, options), portion(progress, 0.6, 0.7))[0])
    if options.shrink or not cut.seams.change:
        return result.bare()
    restoring = replace(options, direction=None, crop=False)
    result = replace(result, remove=None)
    return next(retarget(result, [canvas.size], restoring, portion(progress, 0.7, 1)))


def _with_join_levelled(
    before: Canvas, after: Canvas, seams: Seams, things: Things, progress: Progress
) -> Canvas:
    """Where many seams went side by side, unlike tones meet in a hard line."""
    assert before.remove is not None
    assert after.remove is not None
    assert after.protect is not None
    origins, stride = _origins(seams), 1 if seams.axis == Axis.WIDTH else before.width
    gaps = np.diff(origins, axis=seams.axis, append=0) // stride
    side = before.length(seams.axis)
    reach = 1 + int(side * _FADE)
    free = dilated(gaps > 2 + side * _WIDE_JOIN, 2 * reach) & ~after.protect & ~after.remove
    if not free.any():
        return after
    near = bounds(free, 1).slices
    frames = [frame.copy() for frame in after.frames]
    roles = Roles(free[near], after.remove[near], after.protect[near])
    joins = Joins.of(origins[near], before.remove)
    parts, _ = levelled(before, joins, roles, things, reach, progress, _LEEWAY)
    for frame, part in zip(frames, parts, strict=True):
        frame[near] = part
    return after.then(Retouch("levelled", free, frames))
