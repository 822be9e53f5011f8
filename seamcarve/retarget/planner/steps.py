"""From a fit, in cells, to the steps that carry it out, in pixels."""

from typing import NamedTuple

import numpy as np

from seamcarve.base.sizes import Axis, Box, Size
from seamcarve.image.canvas import Step
from seamcarve.image.padding import Pad
from seamcarve.image.pixels import Array
from seamcarve.image.steps import Crop, Scale
from seamcarve.retarget.planner.fitting import Fit, Goal, Span


class _Side(NamedTuple):
    start: int
    edges: Array  # Of the pixels from `start` on, in the result before it is padded.
    margin: int = 0


def steps_of(fit: Fit, size: Size, protect: Array | None) -> list[Step] | None:
    """For a picture of `size`. None if what is protected does not fit."""
    sides, goal = [], fit.goal
    for axis in Axis:
        held = held_lines(protect, size, axis)
        if not (side := _side(fit.spans[axis], fit.scale, held, goal, axis)):
            return None
        sides.append(side)
    down, across = sides
    window = Size(len(across.edges) - 1, len(down.edges) - 1)
    scaled = Size(round(across.edges[-1]), round(down.edges[-1]))
    moves = any(np.abs(each.edges - np.arange(len(each.edges))).max() > 1e-6 for each in sides)
    steps: list[tuple[Step, bool]] = [
        (Crop(size, Box(across.start, down.start, *window)), window != size),
        (Scale(window, scaled, (down.edges, across.edges), fit.scale), moves),
        (Pad(Box(across.margin, down.margin, *scaled), goal.size, goal.fill), scaled != goal.size),
    ]
    return [step for step, needed in steps if needed]


def held_lines(protect: Array | None, size: Size, axis: Axis) -> Array:
    """Which columns, or for the height which rows, hold a protected pixel."""
    if protect is None:
        return np.zeros(size.length(axis), bool)
    return np.asarray(protect.any(axis=axis.other))


def extent(held: Array) -> tuple[int, int]:
    """The first line that is held, and the end of the last. With none, any window holds these."""
    places = np.flatnonzero(held)
    return (int(places[0]), int(places[-1]) + 1) if len(places) else (len(held), 0)


def _side(span: Span, scale: float, held: Array, goal: Goal, axis: Axis) -> _Side | None:
    length, target = len(held), goal.size.length(axis)
    if span.padded:
        inner = min(max(round(length * scale), 1), target)
        before, after = goal.pads[axis]
        # Centred on the subject as far as the margins can be unequal without looking it.
        spare = target - inner
        centred = np.clip(target / 2 - span.centre * inner, 0.35 * spare, 0.65 * spare)
        margin = round(centred) if before and after else spare * before
        return _Side(0, np.linspace(0, inner, length + 1), margin)

    cell = length / span.cells
    start = min(round(span.start * cell), length - 1)
    end = max(round(span.end * cell), start + 1)
    first, last = extent(held)
    start, end = min(start, first), max(end, last)
    even = max(round(target / scale), 1)
    idle = abs(end - start - even) <= cell + 1  # As near as cells can tell.
    if goal.crop and idle and even <= length and last - first <= even:
        start = (start + end - even) // 2 if start and end < length else start and length - even
        start = min(max(start, last - even), first)
        return _Side(int(np.clip(start, 0, length - even)), np.linspace(0, target, even + 1))

    widths = _per_pixel(span.scales, (np.arange(start, end) + 0.5) / cell - span.start)
    held = held[start:end]
    widths[held] = 1
    # The ground makes up for rounding, unless there is too little of it.
    for rigid in (widths == 1, held):
        slack, room = widths[~rigid].sum(), target / scale - rigid.sum()
        if room > 0 and (abs(room - slack) < slack / 4 or (rigid is held and slack)):
            widths[~rigid] *= room / slack
            break
    else:
        if abs(room) > 1e-6:
            return None
        widths[~rigid] = 0
    edges = np.append(0, widths.cumsum()) * scale
    return _Side(int(start), _aligned(edges, rigid) if scale == 1 else edges)


def _per_pixel(scales: Array, places: Array) -> Array:
    """A line through each cell's scale. It is 1 all over a cell whose scale is 1."""
    nodes = np.empty(2 * len(scales) - 1)
    nodes[::2] = scales
    rigid = scales == 1
    nodes[1::2] = np.where(rigid[1:] | rigid[:-1], 1, (scales[1:] + scales[:-1]) / 2)
    return np.asarray(np.interp(places, np.arange(1, len(nodes) + 1) / 2, nodes))


def _aligned(edges: Array, rigid: Array) -> Array:
    """The edges with each rigid run on whole pixels, so that it is copied and not resampled."""
    runs = np.flatnonzero(np.diff(rigid, prepend=False, append=False)).reshape(-1, 2)
    places = np.floor(edges[runs[:, :1]] + 0.500001) + runs - runs[:, :1]
    knots = np.concatenate([[0], edges[runs.ravel()], edges[-1:]])
    moved = np.concatenate([[0], places.ravel(), edges[-1:].round()])
    return np.asarray(np.interp(edges, knots, moved))
