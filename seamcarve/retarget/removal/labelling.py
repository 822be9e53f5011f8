"""Choose a label for each cell of a grid, at the least cost of them all: a Markov random field."""

import numpy as np

from seamcarve.image.pixels import Array
from seamcarve.native import Kernel

_SWEEP = Kernel("retarget.removal.messages", "sweep")
_DECIDE = Kernel("retarget.removal.messages", "decide")

_UNIT = 16  # The kernels count in whole numbers of this fraction.
_SWEEPS = 8


def links_of(cells: Array) -> Array:
    """For rows and columns in raster order: the cell to the right, below, left and above, or -1."""
    numbers = np.full(cells.max(axis=0) + 2, -1)
    numbers[tuple(cells.T)] = np.arange(len(cells))
    ways = ((0, 1), (1, 0), (0, -1), (-1, 0))
    return np.stack([numbers[tuple((cells + way).T)] for way in ways], axis=1)


def cheapest(own: Array, pairs: Array, links: Array) -> Array:
    """Each cell's label. It is the best there is where the cells form no loop, and else close.

    `own` is cells x labels. `pairs[n, way, i, j]` is the cost of label i at n, beside j at the cell
    to its right or below it.
    """
    own, pairs = ((costs * _UNIT).astype(np.int32) for costs in (own, pairs))
    cells, labels = own.shape
    inbox, belief = np.zeros((cells, 4, labels), np.int32), np.zeros(labels, np.int32)
    tries = []
    for _ in range(_SWEEPS):
        _SWEEP(own, pairs, links, inbox, belief)
        chosen = np.zeros(cells, np.int64)
        tries.append((_DECIDE(own, pairs, links, inbox, chosen), chosen))
    return min(tries, key=lambda each: each[0])[1]
