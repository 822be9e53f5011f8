"""Samples at one depth or another."""

from typing import Any

import numpy as np

from seamcarve.files.picture import Pixels


def full_scale(dtype: np.dtype[Any]) -> int:
    """The value of white, and of opaque."""
    return 1 if dtype.kind == "f" else (1 << 8 * dtype.itemsize) - 1


def rescale(samples: Pixels, old_top: int, new_top: int) -> Pixels:
    """Map integers of 0..old_top to the nearest of 0..new_top, as uint8 or uint16."""
    dtype = np.min_scalar_type(new_top)
    if old_top == new_top:
        return np.ascontiguousarray(samples, dtype)
    table = (np.arange(old_top + 1) * new_top + old_top // 2) // old_top
    return np.ascontiguousarray(table.astype(dtype)[samples])


def to_unit(samples: Pixels) -> Pixels:
    """Samples as floats, with white at 1."""
    return samples if samples.dtype.kind == "f" else samples / np.float32(full_scale(samples.dtype))


def to_dtype(samples: Pixels, dtype: np.dtype[Any]) -> Pixels:
    """The nearest samples of another dtype. Floats outside 0..1 are clipped to fit an integer."""
    if dtype.kind == "f":
        return np.ascontiguousarray(to_unit(samples), dtype)
    if samples.dtype.kind == "f":
        scaled = np.nan_to_num(samples.clip(0, 1), copy=False) * full_scale(dtype)
        return np.ascontiguousarray(np.rint(scaled), dtype)
    return rescale(samples, full_scale(samples.dtype), full_scale(dtype))


def narrow(samples: Pixels, bits: int | None) -> Pixels | None:
    """The samples as numbers of `bits` bits, if that is fewer and loses nothing."""
    if not bits or samples.dtype.kind == "f" or bits >= 8 * samples.itemsize:
        return None
    top, low_top = full_scale(samples.dtype), (1 << bits) - 1
    low = rescale(samples, top, low_top)
    return low if np.array_equal(rescale(low, low_top, top), samples) else None


def pack_rows(values: Pixels, bits: int) -> Pixels:
    """HxW values of 1, 2, 4 or 8 bits as rows of bytes, the leftmost in the highest bits."""
    step = 8 // bits
    rows = np.zeros((len(values), -(-values.shape[1] // step)), np.uint8)
    for place in range(step):
        column = values[:, place::step]
        rows[:, : column.shape[1]] |= column << (8 - bits * (place + 1))
    return rows
