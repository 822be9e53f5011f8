"""A small U-Net of our own, which tells subject, heads and lettering from ground in each cell.

benchmarks/subject/ trains it, from the same `LAYERS`, `wired` and `inputs`.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from seamcarve.kernels.layout import LANES
from seamcarve.retarget.subject.cues import CUES, cues, spread_of
from seamcarve.retarget.subject.grid import CELL
from seamcarve.retarget.subject.layers import AnyMap, Layers, Map, ringed

_DOWN = 32, 32, 48, 64, 64  # channels at each level
_UP = 16, 32, 48, 64, 64
_LEVELS = range(1, len(_DOWN))
_SHAPES = {
    "cues": (1, 1, CUES, _DOWN[0]),
    "pixels": (CELL + 2, CELL, 3, _DOWN[0]),
    **{f"halve{n}": (3, 2, _DOWN[n - 1], _DOWN[n]) for n in _LEVELS},
    **{f"down{n}": (3, 1, _DOWN[n], _DOWN[n]) for n in _LEVELS},
    **{f"lift{n}": (1, 1, _UP[n], _UP[n - 1]) for n in _LEVELS},
    **{f"join{n}": (1, 1, _DOWN[n - 1], _UP[n - 1]) for n in _LEVELS},
    **{f"up{n}": (3, 1, _UP[n - 1], _UP[n - 1]) for n in _LEVELS},
    "out": (1, 1, _UP[0], LANES),
}
LAYERS = Layers("network.f16", _SHAPES)


def log_odds(rgb: NDArray[np.uint8], colours: NDArray[np.int16]) -> Map:
    """3 x rows x columns, from a thumbnail and its cells' colours: subject, head and lettering."""
    return wired(LAYERS, *inputs(rgb, colours))[1:-1, 1:-1, :3].transpose(2, 0, 1).copy()


def inputs(rgb: NDArray[np.uint8], colours: NDArray[np.int16]) -> tuple[Map, Map]:
    """The pixels, at an even brightness and contrast, and the cells' cues."""
    pixels, cells = ringed(*rgb.shape), ringed(colours.shape[1], colours.shape[2], CUES)
    pixels[1:-1, 1:-1] = rgb
    pixels[1:-1, 1:-1] -= np.float32(colours[0].mean())
    pixels *= np.float32(1 / spread_of(colours))
    cells[1:-1, 1:-1] = cues(colours)
    return pixels, cells


def wired(layer: Callable[..., AnyMap], pixels: AnyMap, cells: AnyMap) -> AnyMap:
    """The network's output. `layer` takes a name, a map, and perhaps a map to add."""
    levels = [layer("pixels", pixels, layer("cues", cells))]
    for n in _LEVELS:
        halved = layer(f"halve{n}", levels[-1])
        levels.append(layer(f"down{n}", halved, halved))
    out = levels.pop()
    for n in reversed(_LEVELS):
        joined = layer(f"join{n}", levels.pop(), layer(f"lift{n}", out))
        out = layer(f"up{n}", joined, joined)
    return layer("out", out)
