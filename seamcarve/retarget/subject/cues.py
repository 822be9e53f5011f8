"""What a small network cannot see for itself, since it depends on the whole picture."""

import numpy as np
from numpy.typing import NDArray

from seamcarve.kernels.layout import LANES
from seamcarve.native import Kernel

CUES = 8
_UNREACHED = 1000

_barrier = Kernel("retarget.subject.cues", "barrier")


def spread_of(colours: NDArray[np.int16]) -> float:
    """How far apart a picture's colours are, in grey levels, and never so little as noise is."""
    return float(_unusual(colours).mean()) / 2 + 12


def cues(colours: NDArray[np.int16]) -> NDArray[np.float32]:
    """Rows x columns x CUES, each of about unit size, from the cells' opponent colours.

    They are the barrier between the cell and each side of the picture, lowest first; how far its
    colour is from the mean, and how rare; and its place.
    """
    _, rows, columns = colours.shape
    out = np.empty((CUES, rows, columns), np.float32)
    out[:4], out[4] = _barriers(colours), _unusual(colours)
    out[:5] = np.sqrt(out[:5] / np.float32(spread_of(colours)))
    luma, red, yellow = colours
    bins = (luma >> 5) * 484 + (red + 252) // 24 * 22 + (yellow + 255) // 24
    out[5] = 1 - 2 * np.sqrt(np.sqrt(np.bincount(bins.ravel())[bins] / bins.size))
    out[6] = abs(2 * np.arange(columns) + 1 - columns) / columns
    out[7] = (2 * np.arange(rows)[:, None] + 1 - rows) / rows
    return out.transpose(1, 2, 0)


def _unusual(colours: NDArray[np.int16]) -> NDArray[np.int16]:
    mean = (colours.sum(axis=(1, 2), keepdims=True) // colours[0].size).astype(np.int16)
    distance: NDArray[np.int16] = abs(colours - mean).sum(axis=0, dtype=np.int16)
    return distance


def _barriers(colours: NDArray[np.int16]) -> list[NDArray[np.int16]]:
    _, rows, columns = colours.shape
    values = np.zeros((rows + 2, columns + 2, LANES), np.int16)
    values[1:-1, 1:-1, :12] = colours.repeat(4, axis=0).transpose(1, 2, 0)
    low, high = np.full_like(values, -_UNREACHED), np.full_like(values, _UNREACHED)
    # Seeds lie a cell in: scans often have a thin frame, which would cut everything off.
    down, across = min(2, rows), min(2, columns)
    sides = np.s_[down, :], np.s_[-1 - down, :], np.s_[:, across], np.s_[:, -1 - across]
    for lane, side in enumerate(sides):
        seeds = (*side, slice(lane, None, 4))
        low[seeds] = high[seeds] = values[seeds]
    _barrier(values, low, high)
    heights = (high - low)[1:-1, 1:-1, :12].transpose(2, 0, 1).copy()
    ranked = list(heights[:4] + heights[4:8] + heights[8:])
    for a, b in ((0, 1), (2, 3), (0, 2), (1, 3), (1, 2)):
        ranked[a], ranked[b] = np.minimum(ranked[a], ranked[b]), np.maximum(ranked[a], ranked[b])
    return ranked
