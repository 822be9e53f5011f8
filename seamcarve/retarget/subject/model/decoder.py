"""From DINOv2's patches to the maps, by a small transformer that `training.teach` fits."""

import functools
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from seamcarve.retarget.subject.grid import Grid
from seamcarve.retarget.subject.model.network import PATCH, Transformer
from seamcarve.retarget.subject.model.weights import load

BLOCKS = 2
CELLS = 4  # along the side of a patch
_PATCHES = 384  # The time is in proportion to this.


def log_odds(rgb: NDArray[np.uint8], shape: tuple[int, ...]) -> Grid:
    """Maps x rows x columns, for a grid of `shape` over an HxWx3 picture."""
    height, width = rgb.shape[:2]
    rows = int(np.clip(round((_PATCHES * height / width) ** 0.5), 4, _PATCHES // 4))
    columns = round(_PATCHES / rows)
    small = Image.fromarray(rgb).resize((PATCH * columns, PATCH * rows), Image.Resampling.BICUBIC)
    *features, attention = load()(np.asarray(small))
    looks = np.log(attention / attention.mean(axis=(0, 1)) + 0.02)
    places = np.meshgrid(np.linspace(-3, 3, rows), abs(np.linspace(-3, 3, columns)), indexing="ij")
    patches = np.dstack([*features, looks, *places]).astype(np.float32)
    decoder = _decoder()
    tokens = decoder.linear(patches.reshape(rows * columns, -1), "read")
    for number in range(BLOCKS):
        decoder.block(number, tokens)
    odds = decoder.linear(decoder.normed(tokens, "layernorm"), "out")
    odds = odds.reshape(rows, columns, -1, CELLS, CELLS).transpose(2, 0, 3, 1, 4)
    planes = map(Image.fromarray, odds.reshape(-1, CELLS * rows, CELLS * columns))
    size = shape[1], shape[0]
    return np.array([each.resize(size, Image.Resampling.BILINEAR) for each in planes], np.float64)


@functools.cache
def _decoder() -> Transformer:
    with np.load(Path(__file__).with_name("decoder.npz")) as stored:
        return Transformer({name: each.astype(np.float32) for name, each in stored.items()})
