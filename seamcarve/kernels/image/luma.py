"""From pixels to the integer brightness that the search works on."""

import numpy as np

from seamcarve.kernels.image.layout import LUMA_WEIGHTS, WHITE
from seamcarve.kernels.jit import Array, at, jit

_RED, _GREEN, _BLUE = map(float, LUMA_WEIGHTS)


@jit
def to_level(value: float) -> np.int32:
    """The nearest level in range. NaN is black."""
    return np.int32(min(value if value > 0.0 else 0.0, float(WHITE)) + 0.5)


@jit
def measure(
    pixels: Array, channels: int, cmyk: bool, black: float, white: float, full: float, out: Array
) -> None:
    """Luma times alpha to `out[0]`, and alpha to `out[1]` if there is one. The arrays are flat.

    The weights are whole numbers, so that the sum is exact for integer pixels.
    """
    scale = WHITE / (10000.0 * (white - black))
    for i in range(out.shape[1]):
        first = i * channels
        if channels < 3:
            total = 10000.0 * pixels[at(first)]
        else:
            red, green, blue = pixels[at(first)], pixels[at(first + 1)], pixels[at(first + 2)]
            total = _RED * red + _GREEN * green + _BLUE * blue
        level = (total - 10000.0 * black) * scale
        if channels % 2 == 0:
            last = pixels[at(first + channels - 1)] / full
            level = (WHITE - level) * (1.0 - last) if cmyk else level * last
            if out.shape[0] > 1:
                out[1, at(i)] = to_level(last * WHITE)
        out[0, at(i)] = to_level(level)
