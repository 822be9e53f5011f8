"""Tell subject from ground by a linear probe of the network's patches.

`python -m benchmarks.quality.fit` fits its coefficients, which are in probe.txt.
"""

import functools
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from seamcarve.retarget.subject.grid import Grid, blurred
from seamcarve.retarget.subject.model.network import PATCH, Floats
from seamcarve.retarget.subject.model.weights import load

COEFFICIENTS = Path(__file__).with_name("probe.txt")

_PATCHES = 384  # The time is in proportion to this.
_LIKENESS = 0.15  # Patches whose cosine is within about this of the best belong together.
# A patch's odds are raised by these shares of its lead over its surroundings, and over the ground.
# That brings out a figure smaller than a patch, and the one tree in a landscape.
_LOCAL_CONTRAST, _GLOBAL_CONTRAST = 0.4, 0.25
_BIAS = -0.6  # log odds: ground that is taken for subject leaves a plan less room


def importance(rgb: NDArray[np.uint8], shape: tuple[int, int]) -> Grid:
    """A grid of `shape` over an HxWx3 picture: 0 for ground, and over a half for the subject."""
    return graded(cues(rgb) @ _coefficients(), shape)


def cues(rgb: NDArray[np.uint8]) -> Floats:
    """What the probe reads, for each patch of a grid over the picture."""
    height, width = rgb.shape[:2]
    rows = int(np.clip(round((_PATCHES * height / width) ** 0.5), 4, _PATCHES // 4))
    size = PATCH * round(_PATCHES / rows), PATCH * rows
    small = Image.fromarray(rgb).resize(size, Image.Resampling.BICUBIC)
    features, attention = load()(np.asarray(small))
    features = _unit(features)
    looks = np.log(attention / attention.mean(axis=(0, 1)) + 0.02)
    # These scales say how freely the fit may lean on each kind of cue.
    every = [20 * features, 2 * looks, 20 * _context(features), np.full((*looks.shape[:2], 1), 10)]
    return np.dstack(every).astype(np.float32)


def graded(odds: Floats, shape: tuple[int, int]) -> Grid:
    """The map for each patch's log odds of being subject."""
    raised = odds + _LOCAL_CONTRAST * (odds - blurred(odds.astype(np.float64), 3))
    raised += _BIAS - _GLOBAL_CONTRAST * np.percentile(odds, 25)
    smooth = Image.fromarray(raised.astype(np.float32)).resize(
        shape[::-1], Image.Resampling.BICUBIC
    )
    return 0.5 + 0.5 * np.tanh(np.asarray(smooth, np.float64))


def _context(features: Floats) -> Floats:
    """Where each patch and those like it lie. Ground is widespread, and reaches the borders."""
    rows, columns = features.shape[:2]
    centred = _unit(features - features.mean(axis=(0, 1))).reshape(rows * columns, -1)
    cosines = centred @ centred.T
    towards = cosines.reshape(-1, rows, columns)
    borders = towards[:, -1], towards[:, 0], towards[:, :, 0], towards[:, :, -1]
    bottom, *others = (np.sort(each)[:, -4:].mean(axis=1) for each in borders)
    alike = np.exp(cosines / _LIKENESS)
    alike /= alike.sum(axis=1, keepdims=True)
    places = (np.indices((rows, columns)).reshape(2, -1).T + 0.5) / (rows, columns) - 0.5
    middle = alike @ places
    extent = np.sqrt(np.maximum(alike @ places**2 - middle**2, 0))
    share = (cosines > 0.4).mean(axis=1)
    every = [bottom, *np.sort(others, axis=0), places[:, 0], 2 * places**2, 2 * middle**2]
    return np.column_stack([*every, 3 * extent, 3 * share]).reshape(rows, columns, -1)


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return unit


@functools.cache
def _coefficients() -> Floats:
    return np.loadtxt(COEFFICIENTS, np.float32)
