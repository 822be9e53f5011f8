"""Planes, most of them boolean: their bounds, and how they grow and shrink."""

import numpy as np
from PIL import Image

from seamcarve.base.sizes import Box, Size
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


def touched(region: Array, side: int) -> Array:
    """Whether each block of `side` x `side` pixels has any of the region."""
    for _ in range(2):
        lines = region[::side].copy()
        for first in range(1, min(side, len(region))):
            more = region[first::side]
            lines[: len(more)] |= more
        region = np.ascontiguousarray(lines.T)
    return region


def reduced(plane: Array, side: int) -> Array:
    """The mean of each block of `side` x `side` pixels of a uint8 or float32 plane."""
    return np.asarray(Image.fromarray(plane).reduce(side)) if side > 1 else plane


def enlarged(plane: Array, side: int) -> Array:
    """Each pixel as a block of `side` x `side`."""
    return plane.repeat(side, axis=1).repeat(side, axis=0)


def depth(region: Array) -> int:
    """About how far the region's innermost pixel is from its edge."""
    side = max(1, min(region.shape) // 32)
    while True:
        outside, steps = np.pad(touched(~region, side), 1, constant_values=True), 0
        while not outside.all():
            outside, steps = dilated(outside, 1), steps + 1
        if steps > 2 or side == 1:
            return steps * side
        side = max(1, side // 4)
