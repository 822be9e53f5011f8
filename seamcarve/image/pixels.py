"""What counts as a picture, and the plain things that every layer does with one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from seamcarve.base.errors import ImageError
from seamcarve.base.sizes import Axis, Size
from seamcarve.native import Constant, Kernel

Array = NDArray[Any]

_TRANSPOSE = Kernel("image.transpose", "transpose")


def as_image(image: Any) -> Array:
    """`image` as the kernels need it: checked, contiguous and in native byte order."""
    if getattr(image, "mode", None) in ("P", "PA", "CMYK", "YCbCr", "LAB", "HSV"):
        raise ImageError(f"a Pillow image in mode {image.mode} needs converting to RGB or RGBA.")
    array = np.asarray(image)
    if array.dtype.char not in "BHfd":
        raise ImageError(
            f"a picture is an array of uint8, uint16, float32 or float64, not {array.dtype}."
        )
    if array.ndim not in (2, 3) or not array.size or channels(array) > 4:
        raise ImageError(f"a picture is HxW, or HxWxC with 1 to 4 channels, not {array.shape}.")
    return np.require(array, array.dtype.newbyteorder("="), ["C", "A"])


def size_of(array: Array) -> Size:
    return Size(array.shape[1], array.shape[0])


def channels(image: Array) -> int:
    return 1 if image.ndim == 2 else int(image.shape[2])


def has_alpha(image: Array) -> bool:
    """For an array that cannot be CMYK. Otherwise ask its `Raster`."""
    return channels(image) in (2, 4)


def full_scale(dtype: np.dtype[Any]) -> int:
    """The value of white, and of opaque."""
    return 1 if dtype.kind == "f" else (1 << 8 * dtype.itemsize) - 1


def to_eight_bits(values: Array, black: float, white: float) -> Array:
    if values.dtype == np.uint8:
        return values
    # Halved, so that the span of the largest floats does not overflow.
    halves = np.nan_to_num(values.astype(np.float64), copy=False).clip(black, white) / 2
    return np.asarray((halves - black / 2) / (white / 2 - black / 2) * 255 + 0.5, np.uint8)


def cells(pixels: int, count: int) -> Array:
    """The cell under each pixel's centre, along a side of `pixels` that holds `count` cells."""
    return (2 * np.arange(pixels) + 1) * count // (2 * pixels)


def spread(grid: Array, shape: tuple[int, ...]) -> Array:
    """`grid` stretched or shrunk to the height and width in `shape`, by copying values."""
    wide = grid.take(cells(shape[1], grid.shape[1]), axis=1)
    return wide.take(cells(shape[0], len(grid)), axis=0)


def as_bytes(array: Array) -> Array:
    """An HxW... array of any dtype as H x W x the bytes of a pixel."""
    return np.ascontiguousarray(array).reshape(*array.shape[:2], -1).view(np.uint8)


def transposed(array: Array) -> Array:
    """A contiguous copy with rows and columns swapped, several times faster than NumPy's."""
    out = np.empty((array.shape[1], array.shape[0], *array.shape[2:]), array.dtype)
    source = as_bytes(array)
    _TRANSPOSE(source, Constant(source.shape[2]), as_bytes(out))
    return out


def along(array: Array, axis: Axis) -> Array:
    """The array turned so that `axis` is its width; turning it again brings it back."""
    return array if axis == Axis.WIDTH else transposed(array)
