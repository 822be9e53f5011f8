"""Find long straight edges, and measure how much detail there is to disturb."""

import numpy as np
from numpy.typing import NDArray

from seamcarve.native.kernel import Kernel
from seamcarve.retarget.subject.grid import CELL, Grid, cell_sums

_SOBEL = 8  # units for each grey level per pixel
_LEAST_SLOPE = 22  # in those units
_straight_runs = Kernel("retarget.subject.lines", "straight_runs")


def structure(grey: NDArray[np.uint8]) -> tuple[Grid, Grid]:
    """A thumbnail's `Analysis.lines` and `Analysis.detail`."""
    slopes = _gradients(grey.astype(np.int16))
    steepness = np.abs(slopes)
    lines = _straight_lines(slopes, np.maximum(*steepness) >= _LEAST_SLOPE)
    return _means(lines) / 255, _means(steepness) / _SOBEL


def _means(planes: NDArray[np.integer]) -> Grid:
    return np.array([cell_sums(plane) for plane in planes]) / CELL**2


def _gradients(levels: NDArray[np.int16]) -> NDArray[np.int16]:
    """Sobel's derivatives, down and across, as 2xHxW. The outer ring is zero."""
    across, down = levels[:, 2:] - levels[:, :-2], levels[2:] - levels[:-2]
    slopes = np.zeros((2, *levels.shape), np.int16)
    slopes[1, 1:-1, 1:-1] = across[:-2] + 2 * across[1:-1] + across[2:]
    slopes[0, 1:-1, 1:-1] = down[:, :-2] + 2 * down[:, 1:-1] + down[:, 2:]
    return slopes


def _straight_lines(slopes: NDArray[np.int16], edges: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """2xHxW, out of 255: how far each pixel of a line would leave it if moved down, and across."""
    _, height, width = slopes.shape
    gy, gx = slopes.reshape(2, -1)
    lines = np.zeros((2, gx.size), np.uint8)
    shortest = max(8, max(height, width) // 14)
    # Any line crosses this lattice, and most scraps of texture do not.
    lattice = np.zeros_like(edges)
    lattice[:: shortest * 2 // 3] = lattice[:, :: shortest * 2 // 3] = True
    seeds, queue = np.flatnonzero(edges & lattice), np.empty(gx.size, np.int32)
    _straight_runs(gx, gy, edges.ravel(), seeds, queue, lines, width, shortest)
    return lines.reshape(slopes.shape)
