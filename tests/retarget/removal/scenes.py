"""Grounds whose every pixel is known, and objects to put on them."""

import numpy as np

from seamcarve.base.options import Options
from seamcarve.image.canvas import Canvas
from seamcarve.image.raster import Raster
from seamcarve.retarget.removal import remove

SKY, SEA, RED = (150, 190, 230), (20, 70, 90), (255, 0, 0)


def grainy(colours, grain=4, seed=0):
    noise = np.random.default_rng(seed).normal(0, grain, (*colours.shape[:2], 1))
    return (colours + noise).clip(0, 255).round().astype(np.uint8)


def seascape(height=120, width=200, slope=0.0):
    y, x = np.ogrid[:height, :width]
    return grainy(np.where((y < height / 2 + slope * (x - width / 2))[..., None], SKY, SEA))


def box_mask(image, x, y, width, height):
    mask = np.zeros(image.shape[:2], bool)
    mask[y : y + height, x : x + width] = True
    return mask


def pasted(image, mask, colour=RED):
    image = image.copy()
    image[mask] = colour
    return image


def redness(image):
    return image[..., 0].astype(int) - image[..., 2]


def removed(*frames, progress=lambda fraction: None, cmyk=False, **keywords):
    """The whole canvas, with its steps."""
    options = Options(**keywords)
    return remove(Canvas.of(Raster(list(frames), cmyk), options), options, progress)
