"""Connected regions of a grid."""

import numpy as np
from numpy.typing import NDArray

from seamcarve.native import Kernel

Cells = NDArray[np.bool_]

_number = Kernel("retarget.subject.regions", "number")


def numbered(cells: Cells, *, corners: bool = True) -> NDArray[np.int32]:
    """Each connected region of `cells` with its own number from 1, and 0 between them."""
    regions = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), np.int32)
    regions[1:-1, 1:-1] -= cells
    _number(regions.ravel(), np.empty(regions.size, np.int32), regions.shape[1], int(corners))
    return regions[1:-1, 1:-1].copy()


def filled(cells: Cells) -> Cells:
    """`cells`, and all that they cut off from the border."""
    gaps = numbered(~cells, corners=False)
    enclosed = np.ones(gaps.max() + 1, bool)
    enclosed[np.concatenate([gaps[0], gaps[-1], gaps[:, 0], gaps[:, -1]])] = False
    return cells | enclosed[gaps]
