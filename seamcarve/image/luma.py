"""The planes of 12-bit brightness that energy is measured on."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from seamcarve.base import cores
from seamcarve.image.pixels import Array, full_scale
from seamcarve.image.raster import Raster
from seamcarve.kernels.image.layout import WHITE
from seamcarve.native import Constant, Kernel

__all__ = ["WHITE", "luma_planes"]

_MEASURE = Kernel("image.luma", "measure")
_PART = 1 << 21  # pixels


def luma_planes(picture: Raster, *, alpha: bool = False) -> Iterator[Array]:
    """For each frame, 1xHxW int16 from 0 to WHITE: the luma, times alpha.

    With `alpha`, that is a second plane.
    """
    black, white = picture.value_range()
    depth, full = Constant(picture.channels), float(full_scale(picture.frames[0].dtype))

    def measure(pixels: Array, out: Array, start: int, end: int) -> None:
        part = pixels[start * depth : end * depth]
        _MEASURE(part, depth, picture.cmyk, black, white, full, out[:, start:end])

    count = picture.width * picture.height
    for frame in picture.frames:
        out = np.empty((1 + alpha, count), np.int16)
        # A part of two planes would not be contiguous.
        cores.in_parts(partial(measure, frame.reshape(-1), out), count, count if alpha else _PART)
        yield out.reshape(-1, *picture.size.shape)
