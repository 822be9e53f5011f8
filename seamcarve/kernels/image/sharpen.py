"""Undo the blur of averaging pixels in blocks."""

import numpy as np

from seamcarve.kernels.jit import Array, at, jit

# A block's mean blurs with a variance of 1/12 of a new pixel squared, and so adds half that much of
# the Laplacian. This is 1/24 in 16 bits.
_SHARE = 2731


@jit
def sharpen(rows: Array, depth: int, out: Array) -> None:
    """Take 1/24 of the Laplacian from 8-bit rows with `depth` samples to a pixel."""
    height, length = rows.shape
    for y in range(height):
        above, row, below = rows[at(max(y - 1, 0))], rows[at(y)], rows[at(min(y + 1, height - 1))]
        target = out[at(y)]
        for x in range(depth):
            target[at(x)], target[at(length - 1 - x)] = row[at(x)], row[at(length - 1 - x)]
        for x in range(length - 2 * depth):
            here = at(x) + at(depth)
            around = above[here] + below[here] + row[at(x)] + row[here + at(depth)]
            relief = np.int16(4 * np.int16(row[here]) - np.int16(around))
            value = np.int16(row[here] + np.int16(np.int32(relief * _SHARE + 0x8000) >> 16))
            target[here] = min(max(value, np.int16(0)), np.int16(255))
