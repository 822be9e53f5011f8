"""The colours that views draw with."""

import functools

import numpy as np

from seamcarve.image.pixels import Array

REMOVED = (255, 0, 0)
ADDED = (0, 128, 255)
FILLED = (0, 200, 80)
SCALED = (255, 214, 0)

# From Oklab to cone responses, and from those to linear sRGB (Ottosson, 2020).
_CONES = [[1, 0.3963378, 0.2158038], [1, -0.1055613, -0.0638542], [1, -0.0894842, -1.2914855]]
_LINEAR = [
    [4.0767417, -3.3077116, 0.2309699],
    [-1.2684380, 2.6097574, -0.3413194],
    [-0.0041961, -0.7034186, 1.7076147],
]


@functools.cache
def heat_map() -> Array:
    """256x3 uint8, from deep blue through green to yellow, with no red to be taken for a seam.

    It is a helix in Oklab, so equal steps look equal, and it is in order even without colour.
    """
    along = np.linspace(0, 1, 256)
    lightness, hue, chroma = 0.25 + 0.68 * along, np.radians(290 - 185 * along), 0.095
    oklab = np.array([lightness, chroma * np.cos(hue), chroma * np.sin(hue)])
    linear = (np.array(_LINEAR) @ (np.array(_CONES) @ oklab) ** 3).clip(0, 1).T
    encoded = np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.asarray((255 * encoded).round(), np.uint8)


def levels(values: Array, top: float | Array) -> Array:
    """uint8, from 0 for nothing to 255 for `top` and above."""
    scaled = values.astype(np.float32)
    scaled *= 255 / np.maximum(top, 1e-30)
    scaled += 0.5
    return scaled.clip(0, 255, out=scaled).astype(np.uint8)


def heat(shades: Array) -> Array:
    return heat_map().take(shades, axis=0)
