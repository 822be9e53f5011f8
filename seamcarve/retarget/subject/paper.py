"""Tell a page, a chart or a screenshot from a photo. On those, every mark is subject."""

import numpy as np
from numpy.typing import NDArray

from seamcarve.retarget.subject.grid import blurred

_BLOCK = 8
_INK = 40  # the least contrast of a mark, in grey levels
_EVEN = 7  # how far the paper may differ from the paper around it


def is_paper(grey: NDArray[np.uint8]) -> bool:
    """Whether most of the marks in a thumbnail lie on an even ground, light or dark."""
    rows, columns = (side // _BLOCK for side in grey.shape)
    if not (rows and columns):
        return False
    cut = grey[: rows * _BLOCK, : columns * _BLOCK].reshape(rows, _BLOCK, columns, _BLOCK)
    blocks = cut.transpose(1, 3, 0, 2).reshape(-1, rows, columns)
    darkest, lightest, mean = blocks.min(axis=0), blocks.max(axis=0), blocks.mean(axis=0)
    contrast = lightest - darkest
    inked = contrast > _INK
    if not 0 < inked.mean() < 0.85:
        return False
    for ground in (lightest.astype(np.float64), darkest.astype(np.float64)):
        even = np.abs(ground - blurred(ground, 2)) < _EVEN
        # Noise has an even brightest level too, but paper outweighs its ink.
        sparse = np.abs(ground - mean)[inked].sum() < 0.42 * contrast[inked].sum()
        if sparse and even[inked].mean() > 0.62:
            return True
    return False
