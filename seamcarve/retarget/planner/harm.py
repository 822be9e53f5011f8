"""What a plan does to the subject, read from where its steps put the corners of each cell."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Step
from seamcarve.image.luma import WHITE
from seamcarve.image.padding import Pad
from seamcarve.image.pixels import Array, spread
from seamcarve.image.steps import Crop, Scale
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.parts import Kind, Parts
from seamcarve.retarget.planner.scene import Scene
from seamcarve.retarget.window import window_of
from seamcarve.seams.order import Seams

# What `strict` and `pad` promise.
IN_SHAPE = 0.03  # The most that a subject's proportions may change.
_WHOLE = 0.95


class Assessment(NamedTuple):
    kept: float  # These two are `Harm`'s.
    distortion: float
    faults: list[str]  # The promises about the subject that are broken.
    terms: dict[str, float]  # Those that can be read from the steps alone.


def is_harmed(parts: Parts, lost: Array) -> Array:
    """For each row of `lost`, which has the share of each part: whether a promise is broken."""
    return np.asarray(np.any([each.any(axis=-1) for each in _broken(parts, lost)], axis=0))


def is_main(parts: Parts) -> Array:
    return parts.of_kind(Kind.OBJECT, Kind.MARKED, Kind.FOCUS) >= prices.MAIN


def _broken(parts: Parts, lost: Array) -> tuple[Array, ...]:
    """For each part: whether it is a subject that is cut, one that is gone, a head or lettering."""
    gone = lost > _WHOLE
    cut = (lost > 1 - _WHOLE) & ~gone
    heads, lettering = parts.of_kind(Kind.HEAD, Kind.FACE), parts.of_kind(Kind.LETTERING)
    subject = is_main(parts) | (lettering >= prices.MAIN)
    subject |= parts.of_kind(Kind.OBJECT) >= prices.MISSED
    return cut & is_main(parts), gone & subject, cut & (heads > 0), cut & (lettering > 0)


def assess(scene: Scene, steps: Sequence[Step], marks: Array | None) -> Assessment:
    """`marks` is the user's map of the subject, at the size that the steps start from."""
    parts, main = scene.parts, is_main(scene.parts)
    if not steps:
        return Assessment(1.0, 0.0, [], {})
    shown, strain = _follow(scene.interest.shape, steps)
    inside = parts.totals(shown)
    kept = inside / parts.areas()
    marked = parts.kinds == Kind.MARKED
    if marks is not None and marked.any():  # They may be far finer than cells.
        numbers = spread(parts.labels[Kind.MARKED], marks.shape)
        within, every = (
            np.bincount(numbers[box][marks[box] > WHITE // 3], minlength=len(kept))
            for box in (window_of(tuple(steps)).slices, np.s_[:])
        )
        kept[marked] = ((within + (every == 0)) / every.clip(1))[marked]
    distortion = float((parts.totals(strain * shown) / inside.clip(1))[main].max(initial=0))
    cut, gone, heads, lettering = _broken(parts, 1 - kept)
    # A tiny result cannot be truer than whole pixels allow.
    rounding = 0.5 / min(min(step.after) for step in steps)
    faults = {
        f"the subject is cut, and {kept[cut].min(initial=1):.0%} of it is shown": cut.any(),
        "one of the subjects is left out": gone.any(),
        "a head is cut through": heads.any(),
        "lettering is cut through": lettering.any(),
        f"the subject is {distortion:.0%} out of shape": distortion > IN_SHAPE + rounding,
    }
    stiffness = scene.stiffness.min(axis=0)
    seen = (stiffness * np.log((1 - strain + rounding).clip(0.01, 1)) ** 2 * shown).sum()
    terms = {
        "overstrain": float(seen > prices.LIMIT * shown.sum()),
        "object lost": 1 - float(kept[main].min(initial=1)),
        "worst cut": float(cut.any()),
        "marked cut": float((marked & (cut | gone)).any()),
        "bend": distortion * (distortion > IN_SHAPE + rounding),
    }
    broken = [fault for fault, found in faults.items() if found]
    return Assessment(
        round(float(kept[main].min(initial=1)), 3), round(distortion, 3), broken, terms
    )


def _follow(shape: tuple[int, ...], steps: Sequence[Step]) -> tuple[Array, Array]:
    """For each cell: the share that is shown, and by what share its proportions have changed."""
    cell = np.divide(steps[0].before.shape, shape)
    # Only seams make a corner's place along one axis depend on where it is along the other.
    sparse = not any(isinstance(step, Seams) for step in steps)
    lattice = (np.arange(count + 1) * side for count, side in zip(shape, cell, strict=True))
    corners = np.meshgrid(*lattice, sparse=sparse, indexing="ij")
    shown = np.ones(shape)
    for step in steps:
        for axis in Axis:
            places = corners[axis]
            if isinstance(step, Crop):
                places -= step.box.slices[axis].start
                inside = np.diff(places.clip(0, step.after.length(axis)), axis=axis)
                widths = np.diff(places, axis=axis)
                # A cell that seams have taken whole has no width, but still has a place.
                within = (places >= 0) & (places <= step.after.length(axis))
                share = np.where(widths > 0, inside / widths.clip(1e-9), np.delete(within, 0, axis))
                shown *= share if sparse else np.delete(share, 0, axis.other)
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
    height, width = (np.diff(corners[axis], axis=axis) / cell[axis] for axis in Axis)
    if not sparse:
        height, width = (height[:, 1:] + height[:, :-1]) / 2, (width[1:] + width[:-1]) / 2
    return shown, 1 - np.minimum(height, width).clip(0) / np.maximum(height, width).clip(1e-9)


def _shifts(seams: Seams, lines: Array, places: Array) -> Array:
    """How far seams move the points at `places` along those `lines`."""
    count, length = seams.order.shape
    used, line = np.unique(lines.astype(np.intp).clip(0, count - 1), return_inverse=True)
    passed = np.zeros((len(used), length + 1), np.int32)
    np.cumsum(seams.order[used] < abs(seams.change), axis=1, out=passed[:, 1:])
    shifts: Array = passed[line, places.round().astype(np.intp).clip(0, length)]
    return shifts if seams.change > 0 else -shifts
