"""The planes of 12-bit brightness that energy is measured on."""

from collections.abc import Sequence

import numpy as np

from seamcarve.kernels.layout import WHITE
from seamcarve.native import Constant, Kernel
from seamcarve.pixels import Array, channels, full_scale, has_alpha

__all__ = ["WHITE", "luma_planes", "value_range"]

_MEASURE = Kernel("luma", "measure")


def value_range(frames: Sequence[Array], cmyk: bool = False) -> tuple[float, float]:
    """The values that count as black and as white. Floats may reach past 0 and 1."""
    black, white = 0.0, float(full_scale(frames[0].dtype))
    if frames[0].dtype.kind == "f":
        for frame in frames:
            colour = frame[..., :-1] if has_alpha(frame, cmyk) else frame
            finite = np.isfinite(colour)
            black = float(colour.min(initial=black, where=finite))
            white = float(colour.max(initial=white, where=finite))
    return black, white


def luma_planes(
    image: Array, span: tuple[float, float], *, cmyk: bool = False, alpha: bool = False
) -> Array:
    """1xHxW int16 from 0 to WHITE: the luma, times alpha. With `alpha`, that is a second plane."""
    out = np.empty((1 + alpha, *image.shape[:2]), np.int16)
    depth, flat = Constant(channels(image)), out.reshape(len(out), -1)
    _MEASURE(image.reshape(-1), depth, cmyk, *span, float(full_scale(image.dtype)), flat)
    return out
