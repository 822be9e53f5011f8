"""Maps of a few thousand cells that stretch over the whole picture, whatever its size."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from seamcarve.image.blocks import block_reduce

Grid = NDArray[np.float64]
Cells = NDArray[np.bool_]

CELL = 4  # pixels of the thumbnail, each way


def cell_sums(pixels: NDArray[Any]) -> NDArray[np.int16]:
    """The sum in each cell of a thumbnail's plane, or of each of its channels."""
    return block_reduce(np.add, pixels, CELL, np.int16)
