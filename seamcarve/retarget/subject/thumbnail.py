"""The small 8-bit RGB copy of a frame on which all analysis is done."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from seamcarve.base.sizes import Ratio
from seamcarve.image.pixels import full_scale, to_eight_bits
from seamcarve.image.raster import Raster


def fitted(size: tuple[int, int], side: int) -> tuple[int, int]:
    """`size`, scaled down evenly until neither side is over `side`."""
    shrink = Ratio(side, max(*size, side))
    return shrink.of(size[0]), shrink.of(size[1])


def thumbnail(still: Raster, side: int) -> Image.Image:
    """A frame as a viewer would show it, on mid-grey, at most `side` pixels long."""
    frame = np.atleast_3d(still.frames[0])
    height, width, channels = frame.shape
    size = fitted((width, height), side)
    # Two or three samples across each final pixel are enough, and spare reading a large picture.
    step = max(1, min(width // size[0], height // size[1]) // 2)
    samples = frame[step // 2 :: step, step // 2 :: step]
    spans = [_range(still.alike(samples))] * channels
    if still.has_alpha:
        spans[-1] = 0, full_scale(frame.dtype)
    planes = [_eight_bit(samples[..., channel], *span) for channel, span in enumerate(spans)]
    planes = [plane.resize(size, Image.Resampling.HAMMING) for plane in planes]
    if still.cmyk:
        return Image.merge("CMYK", planes).convert("RGB")
    colour = Image.merge("RGB", planes[:3] if channels > 2 else planes[:1] * 3)
    if still.has_alpha:
        return Image.composite(colour, Image.new("RGB", size, (128, 128, 128)), planes[-1])
    return colour


def _range(still: Raster) -> tuple[float, float]:
    (black, white), samples = still.value_range(), still.frames[0]
    if samples.dtype == np.uint16:
        # Cameras and scanners put 10, 12 or 14 bits in these, which would all look black.
        brightest = int((samples[..., :-1] if still.has_alpha else samples).max())
        white = (1 << max(8, brightest.bit_length())) - 1
    return black, white


def _eight_bit(plane: NDArray[Any], black: float, white: float) -> Image.Image:
    return Image.fromarray(np.ascontiguousarray(to_eight_bits(plane, black, white)))
