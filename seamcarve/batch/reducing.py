"""Decode a JPEG at a fraction of its size, where the result is small enough not to show it."""

from dataclasses import replace

import numpy as np

from seamcarve import files
from seamcarve.base.options import boxes
from seamcarve.base.sizes import Size
from seamcarve.base.task import Task
from seamcarve.image.pixels import Array
from seamcarve.native import Kernel

# The decoder averages blocks, which aliases. This much must be left for a proper filter to shrink.
_LEFT_TO_SHRINK = 1.25
# However small the result, the subject is looked for in a picture whose longer side has this many.
_LEAST_SIDE = 640

_RUN, _PITCH = 32, 12  # Pixels: of a sampled run, and between two of them.
_FAINTEST_SLOPE = 4  # Grey levels a pixel.
_FEWEST_STRIPES = 4  # In a run. The alias of one with fewer is too faint to see.
_REGULAR_SHARE = 0.6  # Of a run's contrast, in two neighbouring frequencies.
_BY_CHANCE = 2  # Places. Leaves and grass have this many.

_SHARPEN = Kernel("image.sharpen", "sharpen")


def reduction(header: files.Header, task: Task, size: Size) -> int:
    """What to divide the sides by, for a result of this size. It is 1 for any job with a mask."""
    options = task.options
    if task.operation != "resize" or task.overlay or options.method != "auto":
        return 1
    if options.masks or boxes(options.protect_box):
        return 1
    # No part of the picture is ever shown larger than at the even scale that covers the result.
    shrink = min(header.width / size.width, header.height / size.height)
    most = min(shrink / _LEFT_TO_SHRINK, max(header.width, header.height) / _LEAST_SIDE)
    return max((each for each in header.reductions if each <= most), default=1)


def decode_reduced(data: bytes, factor: int, max_pixels: int) -> list[files.Picture]:
    """The pages at 1/`factor` of their size, or at twice that if they would show moiré."""
    pages = files.decode(data, max_pixels=max_pixels, reduction=factor)
    if factor > 1 and _is_striped(pages[0].frames[0]):
        factor //= 2
        del pages
        pages = files.decode(data, max_pixels=max_pixels, reduction=factor)
    return pages if factor == 1 else [sharpened(page) for page in pages]


def _is_striped(frame: Array) -> bool:
    """Whether there is a fine, regular pattern, such as cloth's. It may be a finer one's alias.

    Short runs are sampled from rows and columns. In a pattern, most of a run's contrast has one
    frequency, and the runs on either side have the same.
    """
    green, found = frame if frame.ndim == 2 else frame[..., 1], 0
    for lines in (green[::_PITCH], green[:, ::_PITCH].T):
        slopes = np.diff(lines.astype(np.float32))
        count = slopes.shape[1] // _RUN
        runs = slopes[:, : count * _RUN].reshape(len(slopes), count, _RUN)
        energy = np.einsum("ijk,ijk->ij", runs, runs)
        visible = energy > _RUN * _FAINTEST_SLOPE**2
        power = np.abs(np.fft.rfft(runs[visible])[:, _FEWEST_STRIPES:]) ** 2 * (2 / _RUN)
        bands = power[:, 1:] + power[:, :-1]
        regular = bands.max(axis=1) > _REGULAR_SHARE * energy[visible]
        frequency = np.full(energy.shape, np.nan)
        frequency[visible] = np.where(regular, bands.argmax(axis=1), np.nan)
        alike = np.abs(np.diff(frequency, axis=0)) <= 1
        found += int(np.count_nonzero(alike[1:] & alike[:-1]))
    return found > _BY_CHANCE


def sharpened(picture: files.Picture) -> files.Picture:
    """A reduced picture, as sharp as a filter would have made it."""
    (frame,) = picture.frames
    out = np.empty_like(frame)
    _SHARPEN(frame.reshape(len(frame), -1), picture.channels, out.reshape(len(out), -1))
    return replace(picture, frames=[out])
