"""The log odds that an editor rejects a window, by a small network that learnt from verdicts.

It sees each map summed up by columns, in bands that are narrowest at the window's borders.
"""

import functools
import os
from typing import Any

import numpy as np

from seamcarve.base.sizes import Axis
from seamcarve.image.pixels import Array
from seamcarve.kernels.layout import WEIGHT_BITS
from seamcarve.native import Kernel
from seamcarve.retarget.planner.windows import Windows, running

WEIGHTS = os.path.join(os.path.dirname(__file__), "critic.npy")
ONE = 2048  # in what it sees
_INWARD = np.array([-4, -0.3, -0.12, -0.04, 0, 0.03, 0.08, 0.16, 0.3])  # of the window's length
_KNOTS = np.concatenate([_INWARD, [0.5], 1 - _INWARD[::-1]])

_describe = Kernel("retarget.planner.critic", "describe")
_hidden_layer = Kernel("retarget.planner.critic", "hidden_layer")


def profiles(maps: Array) -> Array:
    """Running sums by column: of each map's peak, the root of its mean, and its share."""
    peaks, means = maps.max(axis=1), maps.mean(axis=1)
    shares = 3 * means / (means.sum(axis=1, keepdims=True) + 0.1)
    return running(ONE * np.vstack([peaks, 1.5 * np.sqrt(means), shares]).T).astype(np.float32)


def describe(sums: Array, rows: int, windows: Windows) -> tuple[Array, Array]:
    """Windows x bands x profiles; and for each, its extent, its place and its shape."""
    (edges, count), knots = sums.shape, windows.offset[:, None] + windows.length[:, None] * _KNOTS
    bands = np.empty((len(knots), len(_KNOTS) - 1, count), np.int16)
    scratch = np.zeros(count, np.float32)
    _describe(sums, 2 * count // 3, windows.edges.copy(), windows.row.copy(), knots, scratch, bands)
    start, end = windows.start / (edges - 1), windows.end / (edges - 1)
    outline = end - start, start + end - 1, abs(start + end - 1), 2 / (1 + windows.length / rows)
    return bands, np.rint(ONE * np.column_stack(outline)).astype(np.int16)


def odds(sums: Array, rows: int, windows: Windows, axis: Axis) -> Array:
    """`sums` are the `profiles` of maps with so many `rows`, turned so that `axis` runs across."""
    (bands, outline), net = describe(sums, rows, windows), _weights()
    seen = np.hstack([bands.reshape(len(bands), -1), outline])
    hidden = np.empty((len(seen), net["bias"].shape[1]), np.int32)
    _hidden_layer(seen, net["weights"][axis], hidden)
    total = np.maximum(hidden + net["bias"][axis], 0) @ net["out"].astype(np.int64)
    return np.asarray(total / (ONE << WEIGHT_BITS) + net["offset"])


@functools.cache
def _weights() -> dict[str, Any]:
    stored = np.load(WEIGHTS)
    return {name: stored[name].copy() for name in stored.dtype.names}
