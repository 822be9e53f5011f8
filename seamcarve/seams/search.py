"""The search for seams: dynamic programming, backtracking and removal, over and over.

Those are in `kernels.seams`. This owns their buffers, and runs them in short slices.
"""

import math
import time

import numpy as np

from seamcarve.base.errors import ProtectionError
from seamcarve.base.options import SearchOptions
from seamcarve.base.progress import Progress, ignore, portion
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array, along
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.layout import (
    BAND,
    KEPT_RANK,
    LOW_BITS,
    POINTER_BITS,
    PROTECTED_RANK,
    TREES,
)
from seamcarve.native import Kernel
from seamcarve.seams.energy import NO_SEAM, EnergyPlanes

_SEARCH = Kernel("seams.search", "search")
_NUMBER = Kernel("seams.order", "number")

# Ctrl-C and progress wait for a kernel, so each call is given about this much.
_SLICE_SECONDS = 0.03
_SLICE_CELLS = 1 << 23
# A ceiling allows this many times what the last seam paid over the floor, and this more for a row.
_HEADROOM, _MARGIN = 1.5, 4
_STIFFEST = 1 << 26  # Four million grey levels a step; with more, int64 could overflow.


class Search:
    """Finds up to `limit` seams that shorten `axis`, each the cheapest once the last is gone."""

    def __init__(self, canvas: Canvas, axis: Axis, options: SearchOptions, limit: int) -> None:
        self._energy = energy = EnergyPlanes(canvas, axis, options)
        self._protect, self._axis = canvas.protect, axis
        self._limit = min(limit, energy.width)
        self.found = 0

        straight = energy.rigidity == math.inf
        rigidity = 0 if straight else round(min(energy.rigidity, _STIFFEST))
        max_cost = energy.height * (energy.max_step_cost + rigidity)
        # Sparing one marked pixel must cost more than any seam does without that.
        self._penalty = 0 if canvas.remove is None else max_cost + 1
        highest = (max_cost + energy.height * self._penalty) << POINTER_BITS
        dtype = np.int32 if highest < _forbidden_cost(np.int32) else np.int64
        self._forbidden = forbidden = _forbidden_cost(dtype)

        self._cost = np.zeros((energy.bands, BAND + 1, energy.stride), dtype)
        self._seams = np.zeros((self._limit, energy.height), np.uint16)
        self._totals = np.zeros(self._limit, np.int64)
        # One run of columns to begin with, and each seam splits off at most one more.
        runs = np.zeros((energy.bands, self._limit + 3, 2), np.int32)
        runs[:, 1, 0] = energy.width + 2
        self._ceilings = np.full(energy.bands, forbidden, np.int64)
        self._floors = energy.floors if canvas.remove is None else None
        self._arguments = (
            *energy.arguments,
            self._cost,
            forbidden if straight else rigidity << POINTER_BITS,
            self._penalty << POINTER_BITS,
            forbidden,
            energy.width,
            runs,
            np.zeros(energy.stride, dtype),
            self._seams,
            self._totals,
            self._ceilings,
        )

    def advance(self, count: int, progress: Progress = ignore) -> int:
        """Go on until there are `count` seams. Return how many: protection may allow fewer."""
        start, batch = self.found, 4
        while self.found < min(count, self._limit):
            began = time.perf_counter()
            goal = min(self.found + batch, count, self._limit) if self.found else 1
            if self.found:
                self.found = _SEARCH(*self._arguments, 0, self.found, goal, 0, self._energy.bands)
                pace = _SLICE_SECONDS / (time.perf_counter() - began + 1e-9)
                batch = max(1, int(batch * min(pace, 8)))
            if 0 < self.found < goal and self._ceilings[-1] == self._forbidden:
                self._limit = self.found  # No cost is stale, so protection is in the way.
            elif self.found < goal:
                done = (self.found - start) / (count - start)
                self._find_afresh(portion(progress, done, done))
            progress((self.found - start) / (count - start))
        return min(self.found, count)

    def _find_afresh(self, progress: Progress) -> None:
        """Find the first seam, or one that reached the ceiling, from a whole new table."""
        energy, number = self._energy, self.found
        self._ceilings[:] = self._forbidden
        stretch = max(1, _SLICE_CELLS // (BAND * energy.stride * energy.planes))
        for top in range(0, energy.bands, stretch):
            progress(0.0)
            end = min(top + stretch, energy.bands)
            self._cost[top:end, :, 0] = self._cost[top:end, :, energy.width + 1] = self._forbidden
            self.found = _SEARCH(*self._arguments, 1, number, number + 1, top, end)
        if self.found == number:
            self._limit = number
        elif self._floors is not None:
            # Weights funnel paths through one valley, so a seam changes the costs far to each side.
            # Those too high to matter are left stale, until the cheapest seam costs as much.
            spare = (self._totals[number] - self._floors[-1]) * _HEADROOM + _MARGIN * energy.height
            ceilings = (self._floors + int(spare)) << POINTER_BITS
            if ceilings[-1] < self._forbidden:
                self._ceilings[:] = ceilings

    @property
    def seams(self) -> Array:
        """found x height: each seam's columns, in the picture that it was removed from."""
        return self._seams[: self.found]

    @property
    def costs(self) -> Array:
        """Each seam's cost, weights included, where a step from black to white costs 1."""
        totals = self._totals[: self.found]
        return (totals % self._penalty if self._penalty else totals) * self._energy.cost_scale

    @property
    def marked_taken(self) -> Array:
        """How many marked pixels each seam took."""
        return self._energy.height - self._totals[: self.found] // self._penalty

    def table(self) -> tuple[Array, Array]:
        """The first seam's costs (inf where no seam can go) and its backpointers (-1, 0 or 1)."""
        if self.advance(1) < self.found:
            raise RuntimeError("the table has moved on from the first seam")
        height, width = self._energy.height, self._energy.width
        cells = self._cost[:, 1:, 1 : width + 1].reshape(-1, width)[:height]
        costs = (cells >> POINTER_BITS) * self._energy.cost_scale
        costs[cells >= self._forbidden] = np.inf
        return costs, (cells & LOW_BITS).astype(np.int8) - 1

    def order(self, progress: Progress = ignore) -> Array:
        """height x width uint16: the number of each pixel's seam, or KEPT_RANK or above."""
        height, width = self._energy.height, self._energy.width
        order = np.full((height, width), KEPT_RANK, np.uint16)
        if self._protect is not None:
            np.copyto(order, PROTECTED_RANK, where=along(self._protect, self._axis))
        fresh = _full_tree(width)
        trees = np.tile(fresh, TREES)
        stretch = max(1, _SLICE_CELLS // 4 // max(self.found, 1))
        for top in range(0, height, stretch):
            _NUMBER(self._seams, self.found, top, fresh, trees, order[top : top + stretch])
            progress(min(top + stretch, height) / height)
        return order


def first_search(canvas: Canvas, options: SearchOptions) -> Search:
    """A search that has found the one cheapest seam in the options' direction."""
    search = Search(canvas, options.axis, options, 1)
    if not search.advance(1):
        raise ProtectionError(NO_SEAM)
    return search


def _full_tree(width: int) -> Array:
    """The tree of the kernel `number` before any seam: level by level, from the root."""
    levels: list[Array] = []
    span = 1
    while not levels or span < width:
        levels.append(np.arange(LANES, dtype=np.int32) * span)
        span *= LANES
    nodes = [np.tile(level, LANES**depth) for depth, level in enumerate(reversed(levels))]
    return np.concatenate(nodes)


def _forbidden_cost(dtype: type[np.signedinteger]) -> int:
    """A cost above any seam's, and low enough that two of them and a step do not overflow."""
    return (1 << np.iinfo(dtype).bits - 2) - (1 << 20)
