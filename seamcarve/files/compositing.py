"""Animations as GIF and PNG store them: patches on a canvas.

Pillow and imagecodecs both get alpha wrong where one translucent patch is drawn over another.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from seamcarve.files.samples import squeezed, to_dtype, to_unit
from seamcarve.image.pixels import Array, full_scale

Disposal = Literal["keep", "clear", "restore"]


class Patch(NamedTuple):
    pixels: Array
    left: int
    top: int
    blend: bool  # drawn over the canvas, rather than in its place
    disposal: Disposal  # what becomes of its area before the next patch


def composite(patches: Iterable[Patch], width: int, height: int) -> list[Array]:
    """The frames that a viewer shows, starting from a clear canvas. Alpha is kept only if used."""
    frames: list[Array] = []
    for patch in patches:
        pixels = with_alpha(patch.pixels)[
            : max(height - patch.top, 0), : max(width - patch.left, 0)
        ]
        if not frames:
            canvas = np.zeros((height, width, pixels.shape[2]), pixels.dtype)
        area = np.s_[patch.top : patch.top + len(pixels), patch.left : patch.left + pixels.shape[1]]
        frame = canvas.copy()
        if patch.blend and frames:
            _draw_over(frame[area], pixels)
        else:
            frame[area] = pixels
        frames.append(frame)
        if patch.disposal == "keep":
            canvas = frame
        elif patch.disposal == "clear":
            canvas = frame.copy()
            canvas[area] = 0
    return without_unused_alpha(frames)


def without_unused_alpha(frames: list[Array]) -> list[Array]:
    """The same list, its frames replaced one by one if all of them are opaque."""
    if all(is_opaque(frame) for frame in frames):
        for number, frame in enumerate(frames):
            frames[number] = without_alpha(frame)
    return frames


def changed_area(frame: Array, previous: Array | None) -> tuple[slice, slice]:
    """The rows and columns to store, if `previous` is on the canvas. Never empty."""
    height, width = frame.shape[:2]
    if previous is None:
        return slice(0, height), slice(0, width)
    changed = (frame != previous).reshape(height, -1)
    rows = np.flatnonzero(changed.any(axis=1))
    if not rows.size:
        return slice(0, 1), slice(0, 1)
    columns = np.flatnonzero(changed.any(axis=0)) // (changed.shape[1] // width)
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def with_alpha(pixels: Array) -> Array:
    """Grey or RGB pixels with an alpha channel, opaque if they had none."""
    planes = np.atleast_3d(pixels)
    channels = planes.shape[2]
    if channels in (2, 4):
        return pixels
    result = np.full((*planes.shape[:2], channels + 1), full_scale(pixels.dtype), pixels.dtype)
    _pixel_view(result[..., :-1])[:] = _pixel_view(planes)
    return result


def is_opaque(pixels: Array) -> bool:
    return bool(pixels[..., -1].min() == full_scale(pixels.dtype))


def without_alpha(pixels: Array) -> Array:
    return squeezed(_pixel_view(pixels[..., :-1]).copy().view(pixels.dtype))


def _pixel_view(pixels: Array) -> Array:
    """A view with each pixel as one item, which NumPy copies far faster than samples."""
    return pixels.view(f"V{pixels.shape[2] * pixels.itemsize}")


def _draw_over(canvas: Array, pixels: Array) -> None:
    alpha = pixels[..., -1]
    solid = alpha == full_scale(pixels.dtype)
    np.copyto(_pixel_view(canvas), _pixel_view(pixels), where=solid[..., None])
    partial = (alpha > 0) & ~solid
    if partial.any():
        over, under = to_unit(pixels[partial]), to_unit(canvas[partial])
        upper = over[:, -1:]
        lower = under[:, -1:] * (1 - upper)
        colour = (over[:, :-1] * upper + under[:, :-1] * lower) / (upper + lower)
        canvas[partial] = to_dtype(np.hstack([colour, upper + lower]), canvas.dtype)
