"""What a plan does to the subject, read from where its steps put the corners of each cell."""

from collections.abc import Sequence

import numpy as np

from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Harm, Step
from seamcarve.image.padding import Pad
from seamcarve.image.pixels import Array
from seamcarve.image.steps import Crop, Scale
from seamcarve.retarget.planner.scene import IN_SHAPE, Scene
from seamcarve.seams.order import Seams

UNHARMED = Harm(1.0, 0.0, ())
_MAIN = 0.5  # The least value of an object that is part of the subject.
_WHOLE = 0.95


def assess(scene: Scene, steps: Sequence[Step]) -> Harm:
    main = scene.values >= _MAIN
    if not (steps and main.any()):
        return UNHARMED
    shown, strain = _follow(scene.objects.shape, steps)

    def totals(weights: Array | None) -> Array:
        return np.bincount(scene.objects.ravel(), weights, len(main))[main]

    inside = totals(shown.ravel())
    kept = inside / totals(None)
    distortion = float((totals((strain * shown).ravel()) / np.maximum(inside, 1)).max())
    notes = []
    if (cut := kept[(kept > 0) & (kept < _WHOLE)]).size:
        notes.append(f"the subject is cut, and {cut.min():.0%} of it is shown")
    if not kept.all():
        notes.append("one of the subjects is left out")
    for name, grid in (("a head", scene.heads), ("lettering", scene.lettering)):
        across = grid[:, 1:] & grid[:, :-1] & (shown[:, 1:] != shown[:, :-1])
        if across.any() or (grid[1:] & grid[:-1] & (shown[1:] != shown[:-1])).any():
            notes.append(f"{name} is cut through")
    # A tiny result cannot be truer than whole pixels allow.
    if distortion > IN_SHAPE + 0.5 / min(min(step.after) for step in steps):
        notes.append(f"the subject is {distortion:.0%} out of shape")
    return Harm(round(float(kept.min()), 3), round(distortion, 3), tuple(notes))


def _follow(shape: tuple[int, ...], steps: Sequence[Step]) -> tuple[Array, Array]:
    """For each cell: whether it is shown, and by what share its proportions have changed."""
    cell = np.divide(steps[0].before.shape, shape)
    corners = np.indices((shape[0] + 1, shape[1] + 1)) * cell[:, None, None]
    shown = np.ones(shape, bool)
    for step in steps:
        for axis in Axis:
            places = corners[axis]
            if isinstance(step, Crop):
                places -= step.box.slices[axis].start
                centres = (places[1:, 1:] + places[:-1, :-1]) / 2
                shown &= (centres > 0) & (centres < step.after.length(axis))
            elif isinstance(step, Pad):
                places += step.box.slices[axis].start
            elif isinstance(step, Scale):
                # A cell that is half shown keeps the scale of that half.
                edges, length = step.edges(axis), step.before.length(axis)
                knots = np.r_[-length, np.arange(length + 1), 2 * length]
                beyond = edges[[0, -1]] + np.diff(edges)[[0, -1]] * (-length, length)
                places[:] = np.interp(places, knots, np.r_[beyond[0], edges, beyond[1]])
            elif isinstance(step, Seams) and step.axis == axis:
                places += _shifts(step, corners[axis.other], places)
    heights, widths = np.diff(corners[0], axis=0), np.diff(corners[1], axis=1)
    height = (heights[:, 1:] + heights[:, :-1]) / cell[0]
    width = (widths[1:] + widths[:-1]) / cell[1]
    return shown, 1 - np.minimum(height, width).clip(0) / np.maximum(height, width).clip(1e-9)


def _shifts(seams: Seams, lines: Array, places: Array) -> Array:
    """How far seams move the points at `places` along those `lines`."""
    count, length = seams.order.shape
    used, line = np.unique(lines.astype(np.intp).clip(0, count - 1), return_inverse=True)
    passed = np.zeros((len(used), length + 1), np.int32)
    np.cumsum(seams.order[used] < abs(seams.change), axis=1, out=passed[:, 1:])
    shifts: Array = passed[line, places.round().astype(np.intp).clip(0, length)]
    return shifts if seams.change > 0 else -shifts
