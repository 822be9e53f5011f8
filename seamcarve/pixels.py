"""What counts as a picture, and the plain things that every layer does with one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from seamcarve.errors import ImageError
from seamcarve.native import Constant, Kernel
from seamcarve.sizes import Size

Array = NDArray[Any]

_TRANSPOSE = Kernel("gather", "transpose")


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


def has_alpha(image: Array, cmyk: bool = False) -> bool:
    return channels(image) in (2, 4) and not cmyk


def full_scale(image: Array) -> float:
    """The value of white, and of opaque."""
    return 1.0 if image.dtype.kind == "f" else float(np.iinfo(image.dtype).max)


def to_eight_bits(image: Array) -> Array:
    if image.dtype == np.uint8:
        return image
    scaled = np.nan_to_num(image * np.float32(255 / full_scale(image)))
    return np.asarray(scaled.clip(0, 255).round(), np.uint8)


def as_bytes(array: Array) -> Array:
    """An HxW... array of any dtype as H x W x the bytes of a pixel."""
    return np.ascontiguousarray(array).reshape(*array.shape[:2], -1).view(np.uint8)


def transposed(array: Array) -> Array:
    """A contiguous copy with rows and columns swapped, several times faster than NumPy's."""
    out = np.empty((array.shape[1], array.shape[0], *array.shape[2:]), array.dtype)
    source = as_bytes(array)
    _TRANSPOSE(source, Constant(source.shape[2]), as_bytes(out))
    return out


def along(array: Array, axis: int) -> Array:
    """The array turned so that `axis` is its width; turning it again brings it back."""
    return array if axis == 1 else transposed(array)
