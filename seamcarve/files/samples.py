"""Samples at one depth or another."""

from typing import Any

import numpy as np

from seamcarve.files.picture import Picture
from seamcarve.image.pixels import Array, channels, full_scale


def contiguous(samples: Array) -> Array:
    """C-contiguous, with the usual strides even along a side of 1, as imagecodecs demands."""
    return samples.ravel().reshape(samples.shape)


def squeezed(pixels: Array) -> Array:
    """Contiguous, and HxW if there is one channel, as a picture's frames are."""
    return contiguous(pixels[..., 0] if pixels.shape[2:] == (1,) else pixels)


def rescale(samples: Array, old_top: int, new_top: int) -> Array:
    """Map integers of 0..old_top to the nearest of 0..new_top, as uint8 or uint16."""
    dtype = np.min_scalar_type(new_top)
    if old_top == new_top:
        return np.ascontiguousarray(samples, dtype)
    table = (np.arange(old_top + 1) * new_top + old_top // 2) // old_top
    return np.ascontiguousarray(table.astype(dtype)[samples])


def to_unit(samples: Array) -> Array:
    """Samples as floats, with white at 1."""
    return samples if samples.dtype.kind == "f" else samples / np.float32(full_scale(samples.dtype))


def to_dtype(samples: Array, dtype: np.dtype[Any]) -> Array:
    """The nearest samples of another dtype. Floats outside 0..1 are clipped to fit an integer."""
    if dtype.kind == "f":
        return np.ascontiguousarray(to_unit(samples), dtype)
    if samples.dtype.kind == "f":
        scaled = np.nan_to_num(samples.clip(0, 1), copy=False) * full_scale(dtype)
        return np.ascontiguousarray(np.rint(scaled), dtype)
    return rescale(samples, full_scale(samples.dtype), full_scale(dtype))


def widen(samples: Array, bits: int) -> Array:
    """Numbers of `bits` bits, scaled to fill uint8 or uint16."""
    return rescale(samples, (1 << bits) - 1, 0xFF if bits <= 8 else 0xFFFF)


def to_depth(samples: Array, bits: int) -> Array:
    """Integer samples as the nearest numbers of `bits` bits."""
    return rescale(samples, full_scale(samples.dtype), (1 << bits) - 1)


def narrow(samples: Array, bits: int | None) -> Array | None:
    """The samples as numbers of `bits` bits, if that is fewer and loses nothing."""
    if not bits or samples.dtype.kind == "f" or bits >= 8 * samples.itemsize:
        return None
    low = to_depth(samples, bits)
    return low if np.array_equal(widen(low, bits), samples) else None


def grey_as_rgb(frame: Array) -> Array:
    """Grey as RGB, or grey and alpha as RGBA."""
    return np.atleast_3d(frame).take([0, 0, 0, 1][: channels(frame) + 2], axis=2)


def unpremultiplied(pixels: Array) -> Array:
    """Colours that were multiplied by their alpha, as they were before."""
    alpha = to_unit(pixels[..., -1:])
    colour = to_unit(pixels[..., :-1]) / np.where(alpha > 0, alpha, 1)
    return np.dstack([to_dtype(colour, pixels.dtype), pixels[..., -1]])


def video_depth(picture: Picture, notes: list[str]) -> int:
    """The depth to give a video codec, which has 8, 10 and 12 bits."""
    if picture.frames[0].dtype == np.uint8:
        return 8
    bits = picture.bits or 16
    if bits > 12:
        notes.append(f"{bits} bits scaled to 12")
    return 10 if bits <= 10 else 12


def pack_rows(values: Array, bits: int) -> Array:
    """HxW values of 1, 2, 4 or 8 bits as rows of bytes, the leftmost in the highest bits."""
    step = 8 // bits
    rows = np.zeros((len(values), -(-values.shape[1] // step)), np.uint8)
    for place in range(step):
        column = values[:, place::step]
        rows[:, : column.shape[1]] |= column << (8 - bits * (place + 1))
    return rows
