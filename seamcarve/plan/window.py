"""Choose what a crop keeps of one side."""

import numpy as np

from seamcarve.pixels import Array
from seamcarve.plan.scene import Scene
from seamcarve.sizes import Box
from seamcarve.steps import Crop
from seamcarve.subject.grid import Grid, cells

# What a squeeze by some share costs, and by its square, against the share of the subject lost.
_SQUEEZE = 0.4
_SQUEEZE_SQUARED = 1.5
_FACE_SLACK = 0.85  # A face's box is rough, so a window this much of it may still hold the face.
_OFF_CENTRE = 0.3
_TRIALS = 48


def extent(mask: Array, axis: int, length: int) -> range:
    """The pixels from the first to the last that a mask or grid marks, along a side of `length`."""
    marked = mask.any(axis=1 - axis)
    places = np.flatnonzero(marked[cells(length, len(marked))])
    return range(places[0], places[-1] + 1) if len(places) else range(0)


def best_crop(scene: Scene, axis: int, wanted: int, *, exact: bool = False) -> Crop:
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
    subject_sums = _running_share(subject + 4 * found.heads, axis, length)
    if exact or (faces and len(_joined(faces, protected)) * _FACE_SLACK <= shortest):
        size = shortest
    else:
        size = _balanced(subject_sums, wanted, _joined(faces, protected))

    interest = keep * (found.salience + 0.02 * np.minimum(found.detail.sum(axis=0), 12))
    sums = subject_sums + 0.5 * _running_share(interest, axis, length)
    starts = np.arange(length - size + 1)
    middle = np.searchsorted(sums, sums[-1] / 2) if sums[-1] else length / 2
    off_centre = (starts + size / 2 - middle) / length
    merit = sums[size:] - sums[: len(starts)] - _OFF_CENTRE * off_centre * off_centre
    for needed in (protected, faces, heads):
        overhang = _overhang(starts, size, needed)
        starts = starts[overhang == overhang.min()]
    start = int(starts[merit[starts].argmax()])
    width, height = canvas.size
    return Crop(canvas.size, Box(start, 0, size, height) if axis else Box(0, start, width, size))


def _balanced(sums: Grid, wanted: int, needed: range) -> int:
    """The length of window at which the subject lost and the squeeze to come cost least."""
    length, shortest = len(sums) - 1, max(wanted, len(needed))

    def cost(size: int) -> float:
        starts = np.arange(length - size + 1)
        starts = starts[_overhang(starts, size, needed) == 0]
        squeeze = 1 - wanted / size
        kept = float((sums[starts + size] - sums[starts]).max())
        return squeeze * (_SQUEEZE + _SQUEEZE_SQUARED * squeeze) - kept

    sizes = (shortest + (length - shortest) * trial // _TRIALS for trial in range(_TRIALS + 1))
    return min(sizes, key=cost)


def _running_share(grid: Grid, axis: int, length: int) -> Grid:
    """For each place from 0 to `length`, the share of the grid's total that lies before it."""
    profile = grid.sum(axis=1 - axis)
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
