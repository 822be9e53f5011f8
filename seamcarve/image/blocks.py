"""Reduce a plane to a coarser one: by square blocks, or to a grid of any shape."""

import numpy as np
from numpy.typing import DTypeLike

from seamcarve.base.sizes import Axis, Box
from seamcarve.image.pixels import Array, cells, size_of


def block_reduce(combine: np.ufunc, plane: Array, side: int, dtype: DTypeLike = bool) -> Array:
    """Each block's pixels combined, channel by channel. Those at the far borders may be smaller."""
    for axis in Axis:
        lines = plane.swapaxes(0, axis)
        total = lines[::side].astype(dtype)
        for first in range(1, min(side, len(lines))):
            more = lines[first::side]
            combine(total[: len(more)], more, out=total[: len(more)])
        plane = total.swapaxes(0, axis)
    return np.ascontiguousarray(plane)


def block_any(mask: Array, side: int) -> Array:
    return block_reduce(np.logical_or, mask, side)


def block_mean(plane: Array, side: int) -> Array:
    """HxW in, float32 out."""
    down, across = (np.minimum(length - np.arange(0, length, side), side) for length in plane.shape)
    sums = block_reduce(np.add, plane, side, np.float32)
    return np.asarray(sums / np.outer(down, across).astype(np.float32))


def block_repeat(plane: Array, side: int) -> Array:
    return plane.repeat(side, axis=1).repeat(side, axis=0)


def grid_reduce(
    combine: np.ufunc, plane: Array, shape: tuple[int, ...], box: Box | None = None
) -> Array:
    """The pixels whose centres are in each cell, and in `box`, combined. A cell with none is 0."""
    window = (box or Box(0, 0, *size_of(plane))).slices
    places = [cells(plane.shape[axis], shape[axis])[window[axis]] for axis in Axis]
    plane = plane[window]
    firsts = [np.flatnonzero(np.diff(each, prepend=-1)) for each in places]
    for axis in reversed(Axis):
        plane = combine.reduceat(plane, firsts[axis], axis)
    grid = np.zeros(shape, plane.dtype)
    grid[np.ix_(*map(np.take, places, firsts))] = plane
    return grid


def grid_any(mask: Array, shape: tuple[int, ...], box: Box | None = None) -> Array:
    return grid_reduce(np.logical_or, mask, shape, box)


def box_blur(plane: Array, radius: int) -> Array:
    """The mean of the square within `radius` of each pixel. The border repeats."""
    side = 2 * radius + 1
    for _ in Axis:
        lines = np.arange(-radius - 1, len(plane) + radius)
        sums = plane.take(lines, axis=0, mode="clip").cumsum(axis=0)
        plane = (sums[side:] - sums[:-side]).T / side
    return plane
