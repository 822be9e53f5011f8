"""A second small network, which says whether a grey patch shows a head, and just where.

It sees no colour, and no brightness or contrast: each patch is brought to the same.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from seamcarve.kernels.layout import LANES
from seamcarve.native import Kernel
from seamcarve.retarget.subject.layers import AnyMap, Layers, Map, ringed

Windows = NDArray[np.float64]  # Rows of a head's centre, x and y, and its width.

PATCH = 32  # pixels
VIEW = 1.8  # The side of a patch, in widths of a head.
_OCTAVES = 5
_SOFT = 32  # The widest head, in pixels, that is taken from the plane itself.
_SHAPES = {
    "pixels": (4, 2, 1, 16),
    "halve1": (3, 2, 16, 32),
    "down1": (3, 1, 32, 32),
    "halve2": (3, 2, 32, 48),
    "halve3": (3, 2, 48, 64),
    "halve4": (3, 2, 64, 64),
    "out": (1, 1, 64, LANES),
}
LAYERS = Layers("closeup.f16", _SHAPES)

_cut = Kernel("retarget.subject.patches", "cut")


def looked_at(seen: NDArray[np.float32], windows: Windows) -> tuple[NDArray[np.float32], Windows]:
    """For each window's patch, the log odds of a head, and the window that fits that head."""
    found = wired(LAYERS, strip(seen))[1, 1:-1]
    return found[:, 0], windows + windows[:, 2:] * found[:, 1:4].clip(-0.4, 0.4)


def octaves_of(grey: NDArray[np.uint8]) -> list[NDArray[np.uint8]]:
    """A plane, and copies that are each half the size of the last."""
    octaves = [grey]
    while len(octaves) < _OCTAVES and min(grey.shape) > 1:
        rows = grey[:-1:2].astype(np.uint16) + grey[1::2]
        octaves.append(grey := ((rows[:, :-1:2] + rows[:, 1::2] + 2) >> 2).astype(np.uint8))
    return octaves


def patches(octaves: list[NDArray[np.uint8]], windows: Windows) -> NDArray[np.float32]:
    """Each from an octave whose detail it can hold without aliasing."""
    out = np.empty((len(windows), PATCH, PATCH), np.float32)
    levels = np.searchsorted(_SOFT * 2 ** np.arange(len(octaves) - 1), windows[:, 2])
    for level, grey in enumerate(octaves):
        _cut(grey, windows * (1, 1, VIEW) / 2**level, np.flatnonzero(levels == level), out)
    return out


def strip(patches: NDArray[np.float32]) -> Map:
    """Patches side by side as one map, which the layers reduce to a cell for each."""
    middle = patches[:, PATCH // 4 : -PATCH // 4, PATCH // 4 : -PATCH // 4]
    # Sums of integers, which do not depend on the order in which a processor takes them.
    mean = middle.astype(np.int32).mean(axis=(1, 2), keepdims=True).astype(np.float32)
    spread = abs(middle - mean).astype(np.int32).mean(axis=(1, 2), keepdims=True)
    even = ((patches - mean) / (spread.astype(np.float32) + 4)).clip(-4, 4)
    out = ringed(PATCH, PATCH * len(patches), 1)
    out[1:-1, 1:-1, 0] = even.transpose(1, 0, 2).reshape(PATCH, PATCH * len(even))
    return out


def wired(layer: Callable[..., AnyMap], out: AnyMap) -> AnyMap:
    for name in _SHAPES:
        out = layer(name, out)
    return out
