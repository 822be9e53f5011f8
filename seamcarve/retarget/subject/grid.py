"""Maps of a few thousand cells that stretch over the whole picture, whatever its size."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Grid = NDArray[np.float64]


def pooled(plane: NDArray[Any], size: tuple[int, int]) -> Grid:
    """The mean of `plane` in each cell of a grid of `size`, which is width by height."""
    picture = Image.fromarray(plane.astype(np.float32))
    return np.asarray(picture.resize(size, Image.Resampling.BOX), np.float64)


def blurred(grid: Grid, radius: int) -> Grid:
    """The mean of the square within `radius` of each cell. The border repeats."""
    side = 2 * radius + 1
    for _ in range(2):
        sums = grid[np.arange(-radius - 1, len(grid) + radius).clip(0, len(grid) - 1)].cumsum(0)
        grid = (sums[side:] - sums[:-side]).T / side
    return grid
