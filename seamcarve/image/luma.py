"""The planes of 12-bit brightness that energy is measured on."""

from collections.abc import Iterator

import numpy as np

from seamcarve.image.pixels import Array, full_scale
from seamcarve.image.raster import Raster
from seamcarve.kernels.image.layout import WHITE
from seamcarve.native import Constant, Kernel

__all__ = ["WHITE", "luma_planes"]

_MEASURE = Kernel("image.luma", "measure")


def luma_planes(picture: Raster, *, alpha: bool = False) -> Iterator[Array]:
    """For each frame, 1xHxW int16 from 0 to WHITE: the luma, times alpha.

    With `alpha`, that is a second plane.
    """
    black, white = picture.value_range()
    depth, full = Constant(picture.channels), float(full_scale(picture.frames[0].dtype))
    for frame in picture.frames:
        out = np.empty((1 + alpha, *picture.size.shape), np.int16)
        flat = out.reshape(len(out), -1)
        _MEASURE(frame.reshape(-1), depth, picture.cmyk, black, white, full, flat)
        yield out
