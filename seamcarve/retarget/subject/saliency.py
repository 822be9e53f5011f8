"""What stands out: cut off from the border by colour, in focus, and near the middle."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from seamcarve.native.kernel import Kernel
from seamcarve.retarget.subject.grid import Grid, blurred, pooled

# Scans and screenshots often have a thin frame, which would cut everything off from the border.
_FRAME = 0.012
_FAINT = 8  # a barrier, in grey levels, that counts for half at most
_UNREACHED = 1000

_barrier = Kernel("retarget.subject.regions", "barrier")


def saliency(picture: Image.Image, size: tuple[int, int]) -> Grid:
    """From 0 to 1 in each cell of a grid of `size`. Where nothing stands out, all are low."""
    if min(size) < 3:
        return np.zeros(size[::-1])
    inset = round(_FRAME * min(picture.size))
    inner = picture.crop((inset, inset, picture.width - inset, picture.height - inset))
    apart = blurred(_isolation(np.asarray(inner.resize(size, Image.Resampling.BOX))), 1)
    # Grass and gravel are barriers all over. Only what rises above that stands out.
    floor = _ranked(apart, 0.35)
    score = (apart - floor) * _focus(np.asarray(inner.convert("L")), size) * _centrality(size)
    scaled: Grid = np.clip(score / (_ranked(score, 0.99) + floor / 2 + _FAINT), 0, 1)
    return scaled


def _ranked(grid: Grid, share: float) -> float:
    return float(np.sort(grid, axis=None)[int(share * grid.size)])


def _isolation(rgb: NDArray[np.uint8]) -> Grid:
    """The minimum barrier distance to the two nearest sides, summed over opponent colours.

    With one side alone, a subject that touches the border would pass for background.
    """
    red, green, blue = rgb.astype(np.int16).transpose(2, 0, 1)
    distances = np.zeros((4, *red.shape), np.int16)
    sides: tuple[Any, ...] = np.s_[1], np.s_[-2], np.s_[:, 1], np.s_[:, -2]
    for plane in ((red + 2 * green + blue) // 4, red - green, (red + green) // 2 - blue):
        values = np.pad(plane, 1, mode="edge")
        for distance, side in zip(distances, sides, strict=True):
            low, high = np.full_like(values, -_UNREACHED), np.full_like(values, _UNREACHED)
            low[side] = high[side] = values[side]
            _barrier(values.ravel(), low.ravel(), high.ravel(), values.shape[1])
            distance += (high - low)[1:-1, 1:-1]
    distances.sort(axis=0)
    mixed: Grid = 0.6 * distances[0] + 0.4 * distances[1]
    return mixed


def _focus(grey: NDArray[np.uint8], size: tuple[int, int]) -> Grid:
    levels = np.pad(grey, 1, mode="edge").astype(np.int16)
    around = levels[:-2, 1:-1] + levels[2:, 1:-1] + levels[1:-1, :-2] + levels[1:-1, 2:]
    sharpness = blurred(blurred(pooled(np.abs(around - 4 * levels[1:-1, 1:-1]), size), 4), 3)
    # The inside of a plain subject has no detail either, so blur never rules a place out.
    focus: Grid = 0.3 + 0.7 * np.minimum(1, sharpness / (0.6 * sharpness.max() + 1))
    return focus


def _centrality(size: tuple[int, int]) -> Grid:
    x, y = (np.linspace(-1, 1, side) for side in size)
    return np.outer(1 - 0.35 * y * y, 1 - 0.35 * x * x)
