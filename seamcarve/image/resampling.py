"""Lanczos resampling where each column and each row may have a scale of its own.

A side's *edges* say where the edge of each source pixel lies in the result, from 0 to its length.
"""

from typing import NamedTuple

import numpy as np

from seamcarve.base import cores
from seamcarve.image.pixels import Array, channels, full_scale
from seamcarve.native import Constant, Kernel

_RESAMPLE = Kernel("image.resample", "resample")
_LOBES = 3
_SLICE_TAPS = 1 << 24
# Looking the filter up takes a fraction of the time of its two sines.
_STEPS = 1024
_PLACES = np.arange(_LOBES * _STEPS + 2) / _STEPS
_LANCZOS = np.sinc(_PLACES) * np.sinc(_PLACES / _LOBES) * (_PLACES < _LOBES)


def centres(edges: Array) -> Array:
    """Where in the source the centre of each pixel of the result lies."""
    return np.interp(np.arange(round(edges[-1])) + 0.5, edges, np.arange(len(edges)))


class Filters(NamedTuple):
    """One for each pixel along a side of the result."""

    taps: Array  # Rows of its first source pixel, their number, and where its weights start.
    weights: Array
    nearest: Array  # The source pixel under its centre.
    copies: Array  # Whether it is one source pixel, moved but not scaled.

    @classmethod
    def of(cls, edges: Array) -> "Filters":
        centre, length = centres(edges), len(edges) - 1
        under = centre.astype(np.intp)
        scale = np.diff(edges)[under]
        copies = (np.abs(scale - 1) < 1e-7) & (np.abs(centre - under - 0.5) < 1e-7)
        # Where the picture shrinks, the filter widens, or fine detail would alias.
        scale = scale.clip(1 / length, 1)
        reach = np.where(copies, 0.5, _LOBES / scale)
        first = (centre - reach + 0.5).astype(np.intp).clip(0)
        count = (centre + reach + 0.5).astype(np.intp).clip(None, length) - first
        starts = count.cumsum() - count
        offsets = np.arange(count.sum()) + (first - starts + 0.5 - centre).repeat(count)
        weights = _LANCZOS[(np.abs(offsets) * (scale * _STEPS).repeat(count) + 0.5).astype(np.intp)]
        weights /= np.add.reduceat(weights, starts).repeat(count)
        return cls(np.column_stack([first, count, starts]), weights, under, copies)


def resampled(frame: Array, rows: Filters, columns: Filters, alpha: bool) -> Array:
    """A new frame. What is hidden, by alpha or by being NaN or infinite, does not spread."""
    pixels = np.atleast_3d(frame)
    if frame.dtype.kind == "f" and not (known := np.isfinite(pixels)).all():
        out = _around_holes(pixels, known, rows, columns, alpha)
    else:
        out = _filtered(pixels, rows, columns, alpha)
    if alpha or frame.dtype.kind == "f":
        # Weighing by alpha would round the pixels that are only moved, and lose hidden colours.
        y, x = np.flatnonzero(rows.copies), np.flatnonzero(columns.copies)
        out[np.ix_(y, x)] = pixels.take(rows.nearest[y], axis=0).take(columns.nearest[x], axis=1)
    return out.reshape(*out.shape[:2], *frame.shape[2:])


def _around_holes(
    pixels: Array, known: Array, rows: Filters, columns: Filters, alpha: bool
) -> Array:
    values, planes = np.where(known, pixels, 0), []
    for channel in range(channels(pixels)):
        cover = known[..., channel].astype(values.dtype)
        if alpha and channel + 1 < channels(pixels):
            cover *= values[..., -1]
        plane = _filtered(np.dstack([values[..., channel], cover]), rows, columns, True)[..., 0]
        nearest = pixels[..., channel][np.ix_(rows.nearest, columns.nearest)]
        planes.append(np.where(np.isfinite(nearest), plane, nearest))
    return np.dstack(planes)


def _filtered(pixels: Array, rows: Filters, columns: Filters, alpha: bool) -> Array:
    depth, width = channels(pixels), len(columns.taps)
    source = np.ascontiguousarray(pixels).reshape(len(pixels), -1)
    work = np.promote_types(pixels.dtype, np.float32)
    bounds = np.zeros((3, width, depth), work)
    bounds[0] = 0.5 * (pixels.dtype.kind != "f")
    if pixels.dtype == np.uint8:
        bounds[2] = full_scale(pixels.dtype)
    else:
        # Deep pictures seldom fill their type, and ringing must not invent values.
        bounds[1] = source.min(axis=0).reshape(-1, depth).min(axis=0)
        bounds[2] = source.max(axis=0).reshape(-1, depth).max(axis=0)
    out = np.empty((len(rows.taps), width * depth), pixels.dtype)
    layout = source, Constant(depth), Constant(depth * alpha)
    rest = rows.weights.astype(work), columns.taps, columns.weights.astype(work)
    effort = source.shape[1] * len(rows.weights) // len(out) + 4 * len(columns.weights)

    def fill(top: int, end: int) -> None:
        lines = np.zeros((2, max(source.shape[1], width * depth) + 4), work)
        _RESAMPLE(*layout, rows.taps[top:end], *rest, bounds.reshape(3, -1), lines, out[top:end])

    cores.in_parts(fill, len(out), max(1, _SLICE_TAPS // effort))
    return out.reshape(len(out), width, depth)
