"""Maps of a few thousand cells that stretch over the whole picture, whatever its size."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.float64]
Cells = NDArray[np.bool_]

CELL = 4  # pixels of the thumbnail, each way


def cell_sums(pixels: NDArray[Any]) -> NDArray[np.int16]:
    """The sum in each cell of a thumbnail's plane, or of each of its channels."""
    rows = pixels.reshape(-1, CELL, *pixels.shape[1:]).sum(axis=1, dtype=np.int16)
    sums: NDArray[np.int16] = reduce(np.add, (rows[:, n::CELL] for n in range(CELL)))
    return sums


def pooled(plane: NDArray[Any], size: tuple[int, int]) -> Grid:
    """The mean of `plane` in each cell of a grid of `size`, which is width by height."""
    for count in size:
        edges = np.arange(count + 1) * plane.shape[1] // count
        sums = np.add.reduceat(plane, edges[:-1], axis=1, dtype=np.float64)
        plane = (sums / np.diff(edges).clip(1)).T
    return plane


def blurred(grid: Grid, radius: int) -> Grid:
    """The mean of the square within `radius` of each cell. The border repeats."""
    side = 2 * radius + 1
    for _ in range(2):
        sums = grid[np.arange(-radius - 1, len(grid) + radius).clip(0, len(grid) - 1)].cumsum(0)
        grid = (sums[side:] - sums[:-side]).T / side
    return grid
