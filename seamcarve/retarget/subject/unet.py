"""The built-in detector: a U-Net of our own. docs/internals/detector.md is its card."""

import functools
import os
from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from seamcarve.kernels.layout import LANES, WEIGHT_BITS
from seamcarve.native import Kernel
from seamcarve.retarget.subject.grid import CELL, Grid

Features = NDArray[np.int16]  # Rows x columns x channels, inside a ring of zeros.
AnyFeatures = TypeVar("AnyFeatures")  # That, or PyTorch's in training.

# One record, with a field for each array. That loads in a fraction of the time of an archive.
WEIGHTS = os.path.join(os.path.dirname(__file__), "unet.npy")
MAPS = 7
ONE = 256  # in features
_BLOCKS = {1: 1, 2: 2, 3: 3, 4: 2}  # by level
STRIDES = {"stem": CELL} | {f"halve{level}": 2 for level in _BLOCKS}

_convolve = Kernel("retarget.subject.layers", "convolve")


def log_odds(rgb: NDArray[np.uint8]) -> Grid:
    """Maps x rows x columns, with a cell for CELL pixels each way."""
    pixels, (mean, spread) = _padded(*rgb.shape), levels(rgb)
    pixels[1:-1, 1:-1] = np.rint((rgb - np.float32(mean)) * np.float32(ONE / spread))
    return np.divide(forward(_layer, pixels)[1:-1, 1:-1, :MAPS].transpose(2, 0, 1), ONE, order="C")


def levels(rgb: NDArray[np.uint8]) -> tuple[float, float]:
    """What to take from the pixels, and then divide by, for an even brightness and contrast."""
    sample = rgb[::3, ::3].astype(np.int64).ravel()  # Whole sums are alike on every processor.
    mean = sample.sum() / sample.size
    return mean, max(sample @ sample / sample.size - mean * mean, 0) ** 0.5 + 10


def forward(layer: Callable[..., AnyFeatures], pixels: AnyFeatures) -> AnyFeatures:
    """The network's output. `layer` takes a name, features, and perhaps others to add."""
    out, skips = layer("stem", pixels), []
    for level, blocks in _BLOCKS.items():
        skips.append(out)
        out = layer(f"halve{level}", out)
        for block in range(blocks):
            out = layer(f"down{level}{block}", out, out)
    for level in reversed(_BLOCKS):
        out = layer(f"join{level}", skips.pop(), layer(f"lift{level}", out))
        out = layer(f"up{level}", out, out)
    return layer("out", out)


def _layer(name: str, source: Features, start: Features | None = None) -> Features:
    """`start`, of the output's size or half that, is added. All layers but the last rectify."""
    (weights, bias, side), stride = _weights()[name], STRIDES.get(name, 1)
    rows, columns = ((length - 3) // stride + 1 for length in source.shape[:2])
    out = _padded(rows, columns, len(bias))
    if start is None:
        start, shift = _padded(1, 1, out.shape[2]), 31  # One empty cell, enlarged without end.
    else:
        shift = int(start.shape != out.shape)
    _convolve(source, weights, bias, side, stride, start, shift, -(2**15) * (name == "out"), out)
    return out


def _padded(rows: int, columns: int, channels: int) -> Features:
    return np.zeros((rows + 2, columns + 2, channels), np.int16)


@functools.cache
def _weights() -> dict[str, tuple[NDArray[np.int32], NDArray[np.int32], int]]:
    """For each layer: its weights in the kernel's order, its bias, and the side of its window."""
    stored, layers = np.load(WEIGHTS, mmap_mode="r").view(np.ndarray), {}
    for name in {field.split(".")[0] for field in stored.dtype.names}:
        weight, bias = stored[f"{name}.weight"], stored[f"{name}.bias"].astype(np.int32)
        # Sums are cut short, so they start with the half that rounds them.
        bias = (2 * ONE * bias + 2**WEIGHT_BITS) // 2
        pairs = weight.reshape(len(bias), -1).view(np.int32)
        if spare := -len(bias) % LANES:
            pairs, bias = (
                np.resize(each, (len(each) + spare, *each.shape[1:])) for each in (pairs, bias)
            )
        layers[name] = pairs.reshape(-1, LANES, pairs.shape[1]).mT.copy(), bias, weight.shape[1]
    return layers
