"""The built-in detector: a U-Net of our own. docs/detector.md is its card."""

import functools
import os
from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from seamcarve.kernels.layout import LANES
from seamcarve.native import Kernel
from seamcarve.retarget.subject.grid import CELL, Grid

Features = NDArray[np.float32]  # Rows x columns x channels, inside a ring of zeros.
AnyFeatures = TypeVar("AnyFeatures")  # That, or PyTorch's in training.

# One record, with a field for each array. That loads in a fraction of the time of an archive.
WEIGHTS = os.path.join(os.path.dirname(__file__), "unet.npy")
_BLOCKS = {1: 1, 2: 2, 3: 3, 4: 2}  # by level
STRIDES = {"stem": CELL} | {f"halve{level}": 2 for level in _BLOCKS}

_convolve = Kernel("retarget.subject.layers", "convolve")


def log_odds(rgb: NDArray[np.uint8]) -> Grid:
    """Maps x rows x columns, with a cell for CELL pixels each way."""
    pixels = _padded(*rgb.shape)
    pixels[1:-1, 1:-1] = standardised(rgb)
    return wired(_layer, pixels)[1:-1, 1:-1, :6].transpose(2, 0, 1).astype(np.float64, order="C")


def standardised(rgb: NDArray[np.uint8]) -> Features:
    """The pixels at an even brightness and contrast."""
    sample = rgb[::3, ::3].astype(np.int64).ravel()  # Whole sums are alike on every processor.
    mean = sample.sum() / sample.size
    spread = max(sample @ sample / sample.size - mean * mean, 0) ** 0.5
    pixels: Features = rgb - np.float32(mean)
    pixels *= np.float32(1 / (spread + 10))
    return pixels


def wired(layer: Callable[..., AnyFeatures], pixels: AnyFeatures) -> AnyFeatures:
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
    (weights, side), stride = _weights()[name], STRIDES.get(name, 1)
    rows, columns = ((length - 3) // stride + 1 for length in source.shape[:2])
    out = _padded(rows, columns, len(weights) * LANES)
    if start is None:
        start, shift = _padded(1, 1, out.shape[2]), 31  # One empty cell, enlarged without end.
    else:
        shift = int(start.shape != out.shape)
    _convolve(source, weights, side, stride, start, shift, -np.inf if name == "out" else 0.0, out)
    return out


def _padded(rows: int, columns: int, channels: int) -> Features:
    return np.zeros((rows + 2, columns + 2, channels), np.float32)


@functools.cache
def _weights() -> dict[str, tuple[Features, int]]:
    """For each layer: its weights in the kernel's order, and the side of its window."""
    stored, layers = np.load(WEIGHTS), {}
    for name in {field.split(".")[0] for field in stored.dtype.names}:
        weight, bias = (stored[f"{name}.{part}"].view(np.int16) for part in ("weight", "bias"))
        outputs, side = weight.shape[:2]
        rows = np.zeros((outputs + -outputs % LANES, weight[0].size + 1), np.int16)
        rows[:outputs, :-1], rows[:outputs, -1] = weight.reshape(outputs, -1), bias
        layers[name] = _from_halves(rows.reshape(-1, LANES, rows.shape[1]).mT), side
    return layers


def _from_halves(bits: NDArray[np.int16]) -> Features:
    """Finite float16, by its bits. NumPy's own cast would add 5 ms to every command."""
    wide = bits.astype(np.int32, order="C")
    wide <<= 13
    wide &= ~0x70000000  # The sign's copies.
    floats = wide.view(np.float32)
    floats *= np.float32(2.0**112)
    return floats
