"""From a fit, in cells, to the steps that carry it out, in pixels."""

from typing import NamedTuple

import numpy as np

from seamcarve.base.sizes import Axis, Box, Size
from seamcarve.image.canvas import Step
from seamcarve.image.padding import Pad
from seamcarve.image.pixels import Array
from seamcarve.image.steps import Crop, Scale
from seamcarve.retarget.planner.fitting import Fit, Goal, Span
from seamcarve.retarget.planner.harm import IN_SHAPE


class _Side(NamedTuple):
    start: int
    edges: Array  # Of the pixels from `start` on, in the result before it is padded.
    margin: int = 0


def steps_of(fit: Fit, size: Size, protect: Array | None) -> list[Step] | None:
    """For a picture of `size`. None if what is protected does not fit."""
    sides, goal = [], fit.goal
    for axis in Axis:
        protected = protected_lines(protect, size, axis)
        if not (side := _side(fit.spans[axis], fit.scale, protected, goal, axis)):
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


def protected_lines(protect: Array | None, size: Size, axis: Axis) -> Array:
    """Which columns, or for the height which rows, hold a protected pixel."""
    if protect is None:
        return np.zeros(size.length(axis), bool)
    return np.asarray(protect.any(axis=axis.other))


def extent(protected: Array) -> tuple[int, int]:
    """The first protected line, and the end of the last. With none, any window holds these."""
    places = np.flatnonzero(protected)
    return (int(places[0]), int(places[-1]) + 1) if len(places) else (len(protected), 0)


def _side(span: Span, scale: float, protected: Array, goal: Goal, axis: Axis) -> _Side | None:
    length, target = len(protected), goal.size.length(axis)
    if span.centre is not None:
        inner = min(max(round(length * scale), 1), target)
        before, after = goal.pads[axis]
        # Centred on the subject as far as the margins can be unequal without looking it.
        spare = target - inner
        centred = np.clip(target / 2 - span.centre * inner, 0.35 * spare, 0.65 * spare)
        margin = round(centred) if before and after else spare * before
        return _Side(0, np.linspace(0, inner, length + 1), margin)

    cell, (first, last) = length / len(span.widths), extent(protected)
    start = min(round(span.start * cell), length - 1)
    if np.abs(span.widths - 1).max() < 1e-9:  # A plain crop.
        even = min(max(round(target / scale), 1), length) if goal.crop else length
        start = min(max(min(max(start, last - even), first), 0), length - even)
        return _Side(start, np.linspace(0, target, even + 1)) if last - first <= even else None

    start, end = min(start, first), max(round(span.end * cell), start + 1, last)
    if not goal.crop:
        start, end = 0, length
    widths = _per_pixel(span.widths, (np.arange(start, end) + 0.5) / cell)
    widths[protected[start:end]] = 1
    if not _fill_exactly(widths, protected[start:end], target / scale):
        return None
    edges = np.append(0, widths.cumsum()) * scale
    return _Side(start, _aligned(edges, widths == 1) if scale == 1 else edges)


def _per_pixel(scales: Array, places: Array) -> Array:
    """A line through each cell's scale, which is level all over a cell that keeps its shape."""
    nodes = np.empty(2 * len(scales) - 1)
    nodes[::2], left, right = scales, scales[:-1], scales[1:]
    stiffer = np.where(np.abs(left - 1) < np.abs(right - 1), left, right)
    nodes[1::2] = np.where(np.abs(stiffer - 1) < IN_SHAPE, stiffer, (left + right) / 2)
    return np.asarray(np.interp(places, np.arange(1, len(nodes) + 1) / 2, nodes))


def _fill_exactly(widths: Array, protected: Array, total: float) -> bool:
    """Change `widths` to sum to `total`, if that can be done and spare the protected ones."""
    error = total - widths.sum()
    ground, moving = np.abs(widths - 1) >= IN_SHAPE, widths != 1
    # The ground makes up for it, unless that would crush it to spare the rest a trifle.
    for free, most in ((ground, 0.9 if abs(error) > total / 100 else 0.25), (moving, 0.01)):
        if (slack := widths[free].sum()) and -most < error / slack < 10 * most:
            widths[free] *= 1 + error / slack
            return True
    room, slack = total - protected.sum(), widths[~protected].sum()
    if room < -1e-6 or (room > 1e-6 and not slack):
        return False
    widths[~protected] *= max(room, 0) / (slack or 1)
    return True


def _aligned(edges: Array, rigid: Array) -> Array:
    """The edges with each rigid run on whole pixels, so that it is copied and not resampled."""
    runs = np.flatnonzero(np.diff(rigid, prepend=False, append=False)).reshape(-1, 2)
    places = np.floor(edges[runs[:, :1]] + 0.500001) + runs - runs[:, :1]
    knots = np.concatenate([[0], edges[runs.ravel()], edges[-1:]])
    moved = np.concatenate([[0], places.ravel(), edges[-1:].round()])
    return np.asarray(np.interp(edges, knots, moved))
