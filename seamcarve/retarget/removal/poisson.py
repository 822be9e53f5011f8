"""Solve a weighted Poisson equation, by conjugate gradients with a multigrid preconditioner.

SciPy's sparse solvers take longer to import than a removal may, and grow faster than the area.
"""

import numpy as np

from seamcarve.base.progress import Progress, ignore
from seamcarve.image.pixels import Array
from seamcarve.native import Kernel

_MULTIPLY = Kernel("retarget.removal.multigrid", "multiply")
_ADD_SCALED = Kernel("retarget.removal.multigrid", "add_scaled")
_DESCEND = Kernel("retarget.removal.multigrid", "descend")
_ASCEND = Kernel("retarget.removal.multigrid", "ascend")

_DAMPING = 0.8
_HELD = 3
_MOST_ROUNDS = 18  # After these, only a few pixels that outlines cut off are still a level out.
_TOLERANCE = 1e-3  # A quarter of an 8-bit level.


class Poisson:
    """Values for the `free` pixels, where all others are 0.

    `links` has the weight between each pixel and the next to its right, and the next below.
    Each free pixel is also pulled towards 0, with the weight `pull`.
    """

    def __init__(self, free: Array, links: Array, pull: float) -> None:
        free, links = np.pad(free, 1), np.pad(links, ((0, 0), (1, 1), (1, 1)))
        self._free = free
        anchors = (_around(links) + np.float32(pull)) * free
        links[0, :, :-1] *= free[:, :-1] & free[:, 1:]
        links[1, :-1] *= free[:-1] & free[1:]
        anchors = np.maximum(anchors - _around(links), np.float32(pull) * free)
        self._grids = []
        while True:
            diagonal = anchors + _around(links)
            step = np.divide(_DAMPING, diagonal, out=np.zeros_like(diagonal), where=diagonal > 0)
            self._grids.append(np.stack([*links, diagonal, step]))
            # Where anchors hold every pixel, as in a thin hole, a coarser grid adds nothing.
            if (diagonal <= _HELD * anchors).all():
                break
            links[0, :, 1::2] = links[1, 1::2] = 0  # These lie within a block.
            links, anchors = np.stack([_halved(each) for each in links]), _halved(anchors)
        self._planes = [np.zeros((3, *grid.shape[1:]), np.float32) for grid in self._grids]

    def solve(self, sources: Array, progress: Progress = ignore) -> Array:
        """HxW float32, whose weighted differences from its neighbours add up to `sources`."""
        residual = np.pad(sources, 1) * self._free
        values, direction, product = np.zeros((3, *residual.shape), np.float32)
        last = 1.0
        for number in range(_MOST_ROUNDS):
            progress(1 - 0.7**number)
            error = self._cycle(residual)
            if max(error.max(), -error.min()) < _TOLERANCE:
                break
            size = _dot(error, residual)
            _ADD_SCALED(direction, size / last, error, 1.0)
            _MULTIPLY(self._grids[0], direction, product)
            stride, last = size / _dot(direction, product), size
            _ADD_SCALED(values, 1.0, direction, stride)
            _ADD_SCALED(residual, 1.0, product, -stride)
        return np.asarray(values[1:-1, 1:-1])

    def _cycle(self, goal: Array, depth: int = 0) -> Array:
        grid, (_, guess, out) = self._grids[depth], self._planes[depth]
        if depth == len(self._grids) - 1:
            return np.asarray(goal * grid[3] / _DAMPING)
        coarse = self._planes[depth + 1][0]
        _DESCEND(grid, goal, guess, out, coarse)
        _ASCEND(grid, goal, guess, self._cycle(coarse, depth + 1), out)
        return np.asarray(out)


def _dot(one: Array, other: Array) -> float:
    return float(np.einsum("ij,ij->i", one, other).sum(dtype=np.float64))


def _around(links: Array) -> Array:
    """The sum of the four links of each pixel."""
    total: Array = links[0] + links[1]
    total[:, 1:] += links[0, :, :-1]
    total[1:] += links[1, :-1]
    return total


def _halved(plane: Array) -> Array:
    """The sum of each 2x2 block inside the rim, with a rim of its own."""
    rows = plane[1:-1:2] + plane[2::2]
    return np.pad(rows[:, 1:-1:2] + rows[:, 2::2], 1)
