"""Connected regions of a boolean plane, and how they grow and shrink."""

import numpy as np

from seamcarve.image.pixels import Array
from seamcarve.native import Kernel

_label = Kernel("image.label", "label")


def label(mask: Array, seeds: Array | None = None, *, corners: bool = True) -> Array:
    """Each connected region with its own number from 1, and 0 between them.

    `seeds` are regions that have their numbers already. Each takes the cells that are nearest it.
    """
    regions = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), np.int32)
    regions[1:-1, 1:-1] -= mask
    if seeds is not None:
        np.copyto(regions[1:-1, 1:-1], seeds, where=mask & (seeds > 0))
    _label(regions.ravel(), np.empty(regions.size, np.int32), regions.shape[1], int(corners))
    return regions[1:-1, 1:-1].copy()


def fill_holes(mask: Array) -> Array:
    """`mask`, and all that it cuts off from the border."""
    gaps = label(~mask, corners=False)
    enclosed = np.ones(gaps.max() + 1, bool)
    enclosed[np.concatenate([gaps[0], gaps[-1], gaps[:, 0], gaps[:, -1]])] = False
    return np.asarray(mask | enclosed[gaps])


def hysteresis(mask: Array, seeds: Array, least: int = 1, *, corners: bool = True) -> Array:
    """The regions of `mask` that hold at least `least` of `seeds`."""
    regions = label(mask, corners=corners)
    kept = np.bincount(regions[seeds], minlength=regions.max() + 1) >= least
    return np.asarray(mask & kept[regions])


def dilate(mask: Array, down: int, across: int) -> Array:
    """`mask`, and all within so many rows and columns of it."""
    out = mask.copy()
    for lines, reach in ((out, down), (out.T, across)):
        done = 0
        while done < reach:
            shift = min(done + 1, reach - done)  # Doubling, so that a wide reach takes few passes.
            lines[shift:] |= lines[:-shift]
            lines[:-shift] |= lines[shift:]
            done += shift
    return out


def closing(mask: Array, down: int, across: int) -> Array:
    """`mask`, with the gaps of up to twice so many rows and columns filled in."""
    rows, columns = mask.shape
    inner = np.s_[down : down + rows, across : across + columns]
    wide = np.zeros((rows + 2 * down, columns + 2 * across), bool)
    wide[inner] = mask
    return ~dilate(~dilate(wide, down, across), down, across)[inner]
