"""Remove an object by seams that avoid the subject, and hide their join."""

from dataclasses import replace

import numpy as np

from seamcarve.base.errors import MaskError, ProtectionError
from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, ignore, portion
from seamcarve.base.sizes import Axis
from seamcarve.image.blocks import block_any
from seamcarve.image.canvas import Canvas, Harm
from seamcarve.image.luma import WHITE
from seamcarve.image.masks import sealed
from seamcarve.image.pixels import Array, spread
from seamcarve.retarget.planner import auto
from seamcarve.retarget.removal.carving import NOTHING_LEFT, checked_axes, cut_through
from seamcarve.retarget.removal.features import colours_of
from seamcarve.retarget.removal.filling import inpaint
from seamcarve.retarget.removal.joins import Joins
from seamcarve.retarget.removal.levelling import Roles, levelled
from seamcarve.retarget.removal.regions import bounds, dilated
from seamcarve.retarget.removal.retouch import Retouch
from seamcarve.retarget.removal.things import Things
from seamcarve.seams.order import Seams

# Shares of the side: a join is levelled where this much went, by a change that fades over that.
_WIDE_JOIN, _FADE = 1 / 150, 1 / 30
_TRIAL_SIDE = 320  # Both ways are tried on a copy of this size.
_LEEWAY = 1.7  # Seams had little choice of where to meet, so larger steps are levelled too.


def by_seams(canvas: Canvas, options: RetargetOptions, progress: Progress) -> Canvas:
    """Seams take what they can reach, and a fill the rest."""
    things, (axis, *other) = Things.of(canvas, options), checked_axes(canvas, options)
    if other:
        axis = min(axis, *other, key=lambda each: _trace_of_seams(canvas, things, each, options))
    guided = _steered(canvas, things)
    cut = cut_through(guided, axis, options, portion(progress, 0, 0.4))
    assert cut is not None
    if cut.missed and cut.seams.after.length(axis) == 1:
        raise MaskError(NOTHING_LEFT)
    result = replace(guided, weight=canvas.weight).then(cut.seams)
    result = _with_join_levelled(canvas, result, cut.seams, things, portion(progress, 0.4, 0.6))
    if cut.missed:
        # Only what the user protects may keep a fill's rim away, or its tone.
        own = None if canvas.protect is None else cut.seams.carry(canvas.protect)
        rest = replace(result, protect=own)
        fill = inpaint(rest, Things.of(rest, options), portion(progress, 0.6, 0.7)).steps[-1]
        result = result.then(fill)
    if options.shrink and not cut.seams.change:
        note = "seams would cross the subject or the protected area, so the object was filled in."
        return replace(result.bare(), harm=Harm(1.0, 0.0, None, (note,)))
    if options.shrink or not cut.seams.change:
        return result.bare()
    restoring = replace(options, direction=None, crop=False)
    result = replace(result, remove=None)
    try:
        return next(auto(result, [canvas.size], restoring, portion(progress, 0.7, 0.9)))
    except ProtectionError:  # The seams took the only way between protected things.
        return inpaint(canvas, things, portion(progress, 0.9, 1))


def _trace_of_seams(canvas: Canvas, things: Things, axis: Axis, options: RetargetOptions) -> float:
    """Their joins, the unmarked picture and the subject that they take, and what they miss."""
    assert canvas.remove is not None
    scale = -(-max(canvas.size) // _TRIAL_SIDE)
    pixels = np.ascontiguousarray(np.moveaxis(colours_of(canvas, scale), 0, 2).astype(np.uint8))
    marked = block_any(canvas.remove, scale)
    protect = None if canvas.protect is None else block_any(canvas.protect, scale) & ~marked
    weight = None if canvas.weight is None else spread(canvas.weight, marked.shape)
    small = Canvas([pixels], protect=protect, remove=marked, weight=weight)
    cut = cut_through(_steered(small, things), axis, options, ignore)
    assert cut is not None
    joins = Joins.of(_origins_of(cut.seams), marked)
    steps = joins.steps(pixels.reshape(-1, 3)[joins.sources] / 255)
    subject = spread(things.numbers > 0, marked.shape) & ~dilated(marked, _TRIAL_SIDE // 50)
    lost = np.count_nonzero(subject & (cut.seams.ranks() > 0)) / (np.count_nonzero(subject) + 1)
    return float(
        joins.visibility(steps, max(small.size))
        + max(-cut.seams.change / small.length(axis) - marked.mean(), 0)
        + lost
        + cut.missed / np.count_nonzero(marked)
    )


def _with_join_levelled(
    before: Canvas, after: Canvas, seams: Seams, things: Things, progress: Progress
) -> Canvas:
    """Where many seams went side by side, unlike tones meet in a hard line."""
    assert before.remove is not None
    assert after.remove is not None
    assert after.protect is not None
    origins, stride = _origins_of(seams), 1 if seams.axis == Axis.WIDTH else before.width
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


def _steered(canvas: Canvas, things: Things) -> Canvas:
    """The canvas with its subject dear to seams, and protected where it is sure."""
    assert canvas.remove is not None
    shape = canvas.size.shape
    protect = spread(things.subject(canvas.remove, bounds(canvas.remove)).sure, shape)
    protect &= ~canvas.remove
    if canvas.protect is not None:
        protect |= canvas.protect
    weight = spread((things.numbers > 0) * np.int16(WHITE // 4), shape)
    return replace(canvas, protect=sealed(protect, canvas.remove)).weighted(weight)


def _origins_of(seams: Seams) -> Array:
    """For each pixel that the seams leave, the flat index that it had."""
    width, height = seams.before
    return seams.carry(np.arange(width * height, dtype=np.int32).reshape(height, width))
