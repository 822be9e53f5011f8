"""Run the layers of a small convolutional network, whose weights ship beside this file."""

import os
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from seamcarve.kernels.layout import LANES
from seamcarve.native import Kernel

Map = NDArray[np.float32]  # Rows x columns x channels, inside a ring of zeros.
AnyMap = TypeVar("AnyMap")  # That, or PyTorch's in training.

_NOTHING = np.zeros((2, 2, 4 * LANES), np.float32), 31  # One cell, enlarged without end.

_convolve = Kernel("retarget.subject.layers", "convolve")


def ringed(rows: int, columns: int, channels: int) -> Map:
    return np.zeros((rows + 2, columns + 2, channels), np.float32)


class Layers:
    """`shapes` has each layer's side, stride, and channels in and out. All but "out" rectify."""

    def __init__(self, file: str, shapes: dict[str, tuple[int, int, int, int]]) -> None:
        self.path, self.shapes = os.path.join(os.path.dirname(__file__), file), shapes

    def __call__(self, name: str, source: Map, start: Map | None = None) -> Map:
        """One layer's output. `start`, of its size or half that, is added to the convolution."""
        side, stride, _, outputs = self.shapes[name]
        rows, columns = ((length - 3) // stride + 1 for length in source.shape[:2])
        out = ringed(rows, columns, outputs)
        added = _NOTHING if start is None else (start, int(start.shape != out.shape))
        floor = -np.inf if name == "out" else 0.0
        _convolve(source, self.weights[name], side, stride, *added, floor, out)
        return out

    @cached_property
    def weights(self) -> dict[str, Map]:
        numbers, layers = np.fromfile(self.path, "<f2").astype(np.float32), {}
        for name, (side, _, channels, outputs) in self.shapes.items():
            taps = side * side * channels + 1
            layers[name] = numbers[: outputs * taps].reshape(-1, taps, LANES)
            numbers = numbers[outputs * taps :]
        return layers
