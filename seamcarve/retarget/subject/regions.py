"""Connected regions of a grid."""

import numpy as np
from numpy.typing import NDArray

from seamcarve.native import Kernel
from seamcarve.retarget.subject.grid import Cells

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


def holding(cells: Cells, seeds: Cells, least: int = 1) -> Cells:
    """The regions of `cells` that hold at least `least` of `seeds`."""
    regions = numbered(cells)
    kept: Cells = np.bincount(regions[seeds], minlength=regions.max() + 1) >= least
    return cells & kept[regions]


def grown(cells: Cells, down: int, across: int) -> Cells:
    """`cells`, and those within so many rows and columns of one."""
    out = cells.copy()
    for lines, reach in ((out, down), (out.T, across)):
        done = 0
        while done < reach:
            shift = min(done + 1, reach - done)  # Doubling, so that a wide reach takes few passes.
            lines[shift:] |= lines[:-shift]
            lines[:-shift] |= lines[shift:]
            done += shift
    return out


def closed(cells: Cells, down: int, across: int) -> Cells:
    """`cells`, with the gaps of up to twice so many rows and columns filled in."""
    rows, columns = cells.shape
    inner = np.s_[down : down + rows, across : across + columns]
    wide = np.zeros((rows + 2 * down, columns + 2 * across), bool)
    wide[inner] = cells
    return ~grown(~grown(wide, down, across), down, across)[inner]
