"""From masks as people make them to the planes that steer the search."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from seamcarve.base.errors import MaskError
from seamcarve.base.sizes import Place, Size
from seamcarve.image.luma import WHITE, luma_planes
from seamcarve.image.pixels import Array, as_image, channels, full_scale, has_alpha, size_of
from seamcarve.image.raster import Raster

_NOISE = 1 / 8  # Compression can lift black this far towards white.


def union(masks: Sequence[Any], boxes: Sequence[Place], size: Size, name: str) -> Array | None:
    """The pixels that any mask or box marks, as HxW bool; None if there are no masks or boxes."""
    if not masks and not boxes:
        return None
    marked = np.zeros(size.shape, bool)
    for mask in masks:
        marks = marks_of(_fitted(mask, size, name))
        if not marks.any():
            raise MaskError(
                f"the {name} marks nothing. Paint it white on black, or on transparency."
            )
        marked |= marks
    for box in boxes:
        marked[box.on(size).slices] = True
    return marked


def marks_of(mask: Array) -> Array:
    """What a mask marks: its light pixels, or its paint if it is a layer on transparency."""
    if mask.ndim == 2:
        return _light(mask)
    colours = [mask[..., channel] for channel in range(channels(mask) - has_alpha(mask))]
    brightness = colours[0]
    for colour in colours[1:]:
        brightness = np.maximum(brightness, colour)
    light = _light(brightness)
    if not has_alpha(mask) or mask[..., -1].min() == mask[..., -1].max() > 0:
        return light
    painted = _light(mask[..., -1])
    # White on black with a clear margin is still white on black, but a cut-out photo is all paint.
    shades, noise = brightness[painted], brightness.max() * _NOISE
    black, white = (np.count_nonzero(each) for each in (shades < noise, shades > 7 * noise))
    on_black = white and black > np.count_nonzero(~painted) and black + white > 0.95 * shades.size
    return light & painted if on_black else painted


def _light(values: Array) -> Array:
    if values.dtype == bool:
        return values
    peak = np.nanmax(values)
    light: Array = values > (peak / 2 if values.dtype.kind == "f" else peak // 2)
    scale = full_scale(values.dtype) if values.dtype.char in "Hefd" else 255
    # A dim mask is noise, unless it has nothing between 0 and its peak, as a map of 0 and 1 has.
    if peak < scale * _NOISE and not 0 < np.count_nonzero(values == peak) == np.count_nonzero(
        values
    ):
        light[:] = False
    return light


def weights(image: Any, size: Size) -> Array:
    """A weight map as HxW int16 from 0 to WHITE. What is transparent is neutral."""
    array = _fitted(image, size, "weight map")
    if array.dtype.kind in "iu" and array.dtype.char not in "BH":
        array = array / 255
    array = as_image(array if array.dtype.char in "BHfd" else array.astype(np.float32))
    (planes,) = luma_planes(Raster([array]), alpha=has_alpha(array))
    plane: Array = planes[0] + (WHITE - planes[1]) // 2 if has_alpha(array) else planes[0]
    return plane


def importance(image: Any, size: Size) -> Array:
    """A mask, a graded map or a cut-out as HxW int16, from 0 for the ground to WHITE."""
    array = np.atleast_3d(_fitted(image, size, "subject map"))
    cut_out = has_alpha(array) and array[..., -1].min() != array[..., -1].max()
    if cut_out and (marks_of(array) == _light(array[..., -1])).all():
        levels = array[..., -1]
    else:
        levels = array[..., : channels(array) - has_alpha(array)].max(axis=2)
    levels = np.nan_to_num(levels.astype(np.float32), posinf=0).clip(0)
    # An empty map is advice too: nothing here matters more than the rest.
    peak = levels.max() if marks_of(array).any() else np.inf
    return np.asarray(levels * (WHITE / peak) + 0.5, np.int16)


def _fitted(image: Any, size: Size, name: str) -> Array:
    array = np.asarray(image)
    if array.ndim not in (2, 3) or array.dtype.kind not in "buif" or not 0 < channels(array) <= 4:
        raise MaskError(
            f"the {name} must be an HxW or HxWxC array, not {array.dtype} {array.shape}."
        )
    if (found := size_of(array)) != size:
        raise MaskError(
            f"the {name} is {found.width}x{found.height}, but the picture is "
            f"{size.width}x{size.height}. Save it at the picture's size, the right way up."
        )
    return array


def sealed(protect: Array, remove: Array | None) -> Array:
    """`protect` with its corner-to-corner joints filled, since a seam could shear it there.

    Once a region is joined edge to edge, a seam passes wholly to one side, so it moves as one.
    """
    across = protect[:, 1:] != protect[:, :-1]
    joints = across[1:] & across[:-1]
    joints &= protect[1:, 1:] != protect[:-1, 1:]
    if not joints.any():
        return protect
    out = protect.copy()
    y, x = np.nonzero(joints)
    upper, lower = (y, x + protect[y, x]), (y + 1, x + ~protect[y, x])
    # One corner is enough, so one that is to be removed is left open if the other can be filled.
    out[upper] |= True if remove is None else ~remove[upper] | remove[lower]
    out[lower] |= True if remove is None else ~remove[lower] | remove[upper]
    return out
