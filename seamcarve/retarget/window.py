"""Choose what a crop keeps of one side."""

import numpy as np

from seamcarve.base.sizes import Axis, Box
from seamcarve.image.pixels import Array, cells
from seamcarve.image.steps import Crop
from seamcarve.retarget.scene import Scene
from seamcarve.retarget.subject import Analysis
from seamcarve.retarget.subject.grid import Grid

# What a squeeze by some share costs, and by its square, against the share of the subject lost.
_SQUEEZE = 0.35
_SQUEEZE_SQUARED = 2.4
_RESAMPLING = 0.03  # Any squeeze at all softens every pixel, and may catch a face that was missed.
_FACE_SLACK = 0.15  # A face's box is rough, so a window may lack this much of it and hold the face.
_SEAMS_INSTEAD = 0.3  # The user has said what matters, and forced seams mangle the rest.
_PLAIN_GROUND = 3  # a certainty
_HEADROOM = 0.05  # of the height
# What it costs to put the window off its aim by the whole side, in the same shares.
_PULL = 4.0
_PULL_OF_HEADS = 8.0
_NEARLY = 1.15
_TRIALS = 48


def extent(mask: Array, axis: Axis, length: int) -> range:
    """The pixels from the first to the last that a mask or grid marks, along a side of `length`."""
    marked = np.asarray(mask.any(axis=axis.other))
    places = np.flatnonzero(marked[cells(length, len(marked))])
    return range(places[0], places[-1] + 1) if len(places) else range(0)


def with_headroom(subject: Array) -> Array:
    """A grid's subject, and a little of what lies above it."""
    roomy = subject.copy()
    for _ in range(round(_HEADROOM * len(subject))):
        roomy[:-1] |= roomy[1:]
    return roomy


def best_crop(scene: Scene, axis: Axis, wanted: int, *, exact: bool = False) -> Crop:
    """A crop to `wanted`, or to more where cutting the subject would be worse than squeezing it.

    Protected pixels are always inside. So are faces, unless the crop is `exact`: then it is longer
    than `wanted` only to hold protected pixels.
    """
    canvas, found = scene.canvas, scene.analysis
    length = canvas.length(axis)
    protected = range(0) if canvas.protect is None else extent(canvas.protect, axis, length)
    heads, faces = (extent(grid, axis, length) for grid in (found.heads, found.faces))
    shortest = max(wanted, len(protected))

    keep = np.minimum(1 + scene.preference, 1)
    subject = keep * found.subject * found.salience + np.maximum(scene.preference, 0)
    # The root: a thin bow or an outstretched arm is missed for more than its area.
    subject_sums = _running_share(
        np.sqrt((subject + 4 * found.sure_heads).sum(axis=axis.other)), length
    )
    marks = extent(found.marks & (keep > 0.5), axis, length)
    needed = _joined(faces, protected)
    if exact or (faces and len(needed) - _slack(found.faces, axis, length) <= shortest):
        size = shortest
    elif faces:
        # Nothing else is worth squeezing a face for.
        size = len(needed)
    else:
        # A busy scene may hold faces too small to find, so it is cropped and never squeezed.
        certainty = _certainty(found)
        stakes = certainty * (_SEAMS_INSTEAD if protected else certainty >= _PLAIN_GROUND)
        size = _balanced(subject_sums * stakes, wanted, _joined(protected, marks))

    interest = keep * (found.salience + 0.02 * np.minimum(found.detail.sum(axis=0), 12))
    sums = subject_sums + _running_share(interest.sum(axis=axis.other), length)
    starts = np.arange(length - size + 1)
    if heads_at := extent(found.sure_heads, axis, length):
        # Heads belong in the middle, or a little above it.
        aim, pull = (heads_at.start + heads_at.stop) / 2 + (0 if axis else size / 8), _PULL_OF_HEADS
    else:
        # The photographer's framing is evidence too.
        aim, pull = (int(np.searchsorted(sums, sums[-1] / 2)) + length / 2) / 2, _PULL
    astray = (starts + size / 2 - (aim if sums[-1] else length / 2)) / length
    merit = sums[size:] - sums[: len(starts)] - pull * astray * astray
    if size > shortest:
        # The squeeze is the price of this much subject, so nothing else may trade it away.
        merit += 4 * (subject_sums[size:] - subject_sums[: len(starts)])
    figure = found.subject & (keep > 0.5)
    whole = extent(figure if axis else with_headroom(figure), axis, length)
    # Centring on a head is no reason to cut a subject that would fit, or all but fit.
    if len(whole) > _NEARLY * size:
        # Whatever stands in an upright picture has its head at the top, found or not.
        upright = axis == 0 and length > canvas.width and not heads_at
        top = int(np.searchsorted(subject_sums, 0.02) - _HEADROOM * length)
        whole = range(max(top, 0), top + size // 2) if upright else range(0)
    for needed in (protected, faces, heads, marks, whole):
        overhang = _overhang(starts, size, needed)
        starts = starts[overhang == overhang.min()]
    start = int(starts[merit[starts].argmax()])
    width, height = canvas.size
    return Crop(canvas.size, Box(start, 0, size, height) if axis else Box(0, start, width, size))


def _slack(faces: Array, axis: Axis, length: int) -> float:
    """How many pixels the narrowest face can spare."""
    edges = np.flatnonzero(np.diff(faces.any(axis=axis.other), prepend=False, append=False))
    return float(_FACE_SLACK * (edges[1::2] - edges[::2]).min() * length / faces.shape[axis])


def _certainty(found: Analysis) -> float:
    """From 6 for an object on a plain ground, to about 1 for the likeliest part of a busy scene."""
    if found.subject.all() or not found.subject.any():
        return 1.0
    clutter = found.salience[~found.subject].mean() / (found.salience[found.subject].mean() + 1e-9)
    return float(0.15 / (clutter + 0.025))


def _balanced(sums: Grid, wanted: int, needed: range) -> int:
    """The length of window at which the subject lost and the squeeze to come cost least."""
    length, shortest = len(sums) - 1, max(wanted, len(needed))

    def cost(size: int) -> float:
        starts = np.arange(length - size + 1)
        starts = starts[_overhang(starts, size, needed) == 0]
        squeeze = 1 - wanted / size
        kept = float((sums[starts + size] - sums[starts]).max())
        return (
            _RESAMPLING * (size > wanted) + squeeze * (_SQUEEZE + _SQUEEZE_SQUARED * squeeze) - kept
        )

    sizes = (shortest + (length - shortest) * trial // _TRIALS for trial in range(_TRIALS + 1))
    return min(sizes, key=cost)


def _running_share(profile: Grid, length: int) -> Grid:
    """For each place from 0 to `length`, the share of the profile's total that lies before it."""
    sums = np.append(0, profile[cells(length, len(profile))].cumsum())
    shares: Grid = sums / sums[-1] if sums[-1] else sums
    return shares


def _overhang(starts: Array, size: int, needed: range) -> Array:
    """How far `needed` sticks out of each window, on its worse side."""
    if not needed:
        return np.zeros_like(starts)
    overhang: Array = np.maximum(starts - needed.start, needed.stop - starts - size).clip(0)
    return overhang


def _joined(first: range, second: range) -> range:
    if not (first and second):
        return first or second
    return range(min(first.start, second.start), max(first.stop, second.stop))
