"""Planes, most of them boolean: their bounds, and how they grow and shrink."""

import numpy as np

from seamcarve.base.sizes import Box, Size
from seamcarve.image.blocks import block_any
from seamcarve.image.morphology import dilate
from seamcarve.image.pixels import Array, size_of


def bounds(region: Array, margin: int = 0) -> Box:
    """The box around a region that is not empty, with as much of `margin` as the plane has."""
    rows = np.flatnonzero(region.any(axis=1))
    columns = np.flatnonzero(region[rows[0] : rows[-1] + 1].any(axis=0))
    (left, right), (top, bottom) = columns[[0, -1]].tolist(), rows[[0, -1]].tolist()
    return with_margin(Box(left, top, right + 1 - left, bottom + 1 - top), margin, size_of(region))


def with_margin(box: Box, margin: int, within: Size) -> Box:
    left, top = max(box.x - margin, 0), max(box.y - margin, 0)
    right = min(box.x + box.width + margin, within.width)
    return Box(left, top, right - left, min(box.y + box.height + margin, within.height) - top)


def dilated(region: Array, radius: int) -> Array:
    """The region, and all within `radius` rows and columns of it."""
    out = region.copy()
    if region.any():
        near = out[bounds(region, radius).slices]
        near[:] = dilate(near, radius, radius)
    return out


def squares_with(region: Array, side: int) -> Array:
    """Whether the square of `side` with its top left corner at each pixel has any of the region."""
    region = region.copy()
    for lines in (region, region.T):
        done = 1
        while done < side:
            shift = min(done, side - done)
            lines[:-shift] |= lines[shift:]
            done += shift
    return region


def depth(region: Array) -> int:
    """About how far the region's innermost pixel is from its edge."""
    side = max(1, min(region.shape) // 32)
    while True:
        outside, steps = np.pad(block_any(~region, side), 1, constant_values=True), 0
        while not outside.all():
            outside, steps = dilated(outside, 1), steps + 1
        if steps > 2 or side == 1:
            return steps * side
        side = max(1, side // 4)
