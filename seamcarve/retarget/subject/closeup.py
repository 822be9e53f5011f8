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


def looked_at(grey: NDArray[np.uint8], windows: Windows) -> tuple[NDArray[np.float32], Windows]:
    """For each window, the log odds of a head, and the window that fits that head."""
    found = wired(LAYERS, strip(patches(grey, windows)))[1, 1:-1]
    return found[:, 0], windows + windows[:, 2:] * found[:, 1:4].clip(-0.4, 0.4)


def patches(grey: NDArray[np.uint8], windows: Windows) -> NDArray[np.float32]:
    out = np.zeros((len(windows), PATCH, PATCH), np.float32)
    _cut(grey, np.ascontiguousarray(windows * (1, 1, VIEW)), out)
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
