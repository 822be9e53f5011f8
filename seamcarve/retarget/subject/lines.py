"""Find long straight edges, and measure how much detail there is to disturb."""

import numpy as np
from numpy.typing import NDArray

from seamcarve.native.kernel import Kernel

_LEAST_SLOPE = 22  # in Sobel units: 8 for each grey level per pixel
_straight_runs = Kernel("retarget.subject.regions", "straight_runs")


def gradients(grey: NDArray[np.uint8]) -> NDArray[np.int16]:
    """Sobel's derivatives, down and across, as 2xHxW. The outer ring is zero."""
    levels = grey.astype(np.int16)
    across, down = levels[:, 2:] - levels[:, :-2], levels[2:] - levels[:-2]
    slopes = np.zeros((2, *grey.shape), np.int16)
    slopes[1, 1:-1, 1:-1] = across[:-2] + 2 * across[1:-1] + across[2:]
    slopes[0, 1:-1, 1:-1] = down[:, :-2] + 2 * down[:, 1:-1] + down[:, 2:]
    return slopes


def straight_lines(slopes: NDArray[np.int16]) -> NDArray[np.uint8]:
    """2xHxW, out of 255: how far each pixel of a line would leave it if moved down, and across."""
    _, height, width = slopes.shape
    gy, gx = slopes.reshape(2, -1)
    edges = np.maximum(np.abs(gx), np.abs(gy)) >= _LEAST_SLOPE
    lines = np.zeros((2, gx.size), np.uint8)
    shortest = max(8, max(height, width) // 14)
    _straight_runs(gx, gy, edges, np.empty(gx.size, np.int32), lines, width, shortest)
    return lines.reshape(slopes.shape)
