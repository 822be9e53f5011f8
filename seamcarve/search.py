"""The search for seams: it owns the buffers, and runs the kernel in short slices."""

import math
import time

import numpy as np

from seamcarve.canvas import Canvas
from seamcarve.errors import ProtectionError
from seamcarve.kernels.layout import BAND, KEPT, LANES, LOW_BITS, POINTER_BITS, SHIELDED, TREES
from seamcarve.native import Kernel
from seamcarve.options import Options
from seamcarve.pixels import Array, along
from seamcarve.progress import Progress, ignore, portion
from seamcarve.trellis import NO_SEAM, Trellis

_SEARCH = Kernel("search", "search")
_NUMBER = Kernel("gather", "number")

# Ctrl-C and progress wait for a kernel, so each call is given about this much.
_SLICE_SECONDS = 0.03
_SLICE_CELLS = 1 << 23
# A ceiling allows this many times what the last seam paid over the floor, and this more for a row.
_HEADROOM, _MARGIN = 1.5, 4
_STIFFEST = 1 << 26  # Four million grey levels a step; with more, int64 could overflow.


class Search:
    """Finds up to `limit` seams that shorten `axis`, each the cheapest once the last is gone."""

    def __init__(self, canvas: Canvas, axis: int, options: Options, limit: int) -> None:
        self._trellis = trellis = Trellis(canvas, axis, options)
        self._protect, self._axis = canvas.protect, axis
        self._limit = min(limit, trellis.width)
        self.found = 0

        straight = trellis.rigidity == math.inf
        rigidity = 0 if straight else round(min(trellis.rigidity, _STIFFEST))
        dearest = trellis.height * (trellis.dearest_step + rigidity)
        # Sparing one doomed pixel must cost more than any seam does without that.
        self._toll = 0 if canvas.doomed is None else dearest + 1
        highest = (dearest + trellis.height * self._toll) << POINTER_BITS
        dtype = np.int32 if highest < _wall(np.int32) else np.int64
        self._wall = wall = _wall(dtype)

        self._cost = np.zeros((trellis.bands, BAND + 1, trellis.stride), dtype)
        self._seams = np.zeros((self._limit, trellis.height), np.uint16)
        self._totals = np.zeros(self._limit, np.int64)
        # One run of columns to begin with, and each seam splits off at most one more.
        runs = np.zeros((trellis.bands, self._limit + 3, 2), np.int32)
        runs[:, 1, 0] = trellis.width + 2
        self._ceilings = np.full(trellis.bands, wall, np.int64)
        self._floors = trellis.floors if canvas.doomed is None else None
        self._arguments = (
            *trellis.arguments,
            self._cost,
            wall if straight else rigidity << POINTER_BITS,
            self._toll << POINTER_BITS,
            wall,
            trellis.width,
            runs,
            np.zeros(trellis.stride, dtype),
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
                self.found = _SEARCH(*self._arguments, 0, self.found, goal, 0, self._trellis.bands)
                pace = _SLICE_SECONDS / (time.perf_counter() - began + 1e-9)
                batch = max(1, int(batch * min(pace, 8)))
            if 0 < self.found < goal and self._ceilings[-1] == self._wall:
                self._limit = self.found  # No cost is stale, so protection is in the way.
            elif self.found < goal:
                done = (self.found - start) / (count - start)
                self._find_afresh(portion(progress, done, done))
            progress((self.found - start) / (count - start))
        return min(self.found, count)

    def _find_afresh(self, progress: Progress) -> None:
        """Find the first seam, or one that reached the ceiling, from a whole new table."""
        trellis, number = self._trellis, self.found
        self._ceilings[:] = self._wall
        stretch = max(1, _SLICE_CELLS // (BAND * trellis.stride * trellis.planes))
        for top in range(0, trellis.bands, stretch):
            progress(0.0)
            end = min(top + stretch, trellis.bands)
            self._cost[top:end, :, 0] = self._cost[top:end, :, trellis.width + 1] = self._wall
            self.found = _SEARCH(*self._arguments, 1, number, number + 1, top, end)
        if self.found == number:
            self._limit = number
        elif self._floors is not None:
            # Weights funnel paths through one valley, so a seam changes the costs far to each side.
            # Those too dear to matter are left stale, until the cheapest seam costs as much.
            spare = (self._totals[number] - self._floors[-1]) * _HEADROOM + _MARGIN * trellis.height
            ceilings = (self._floors + int(spare)) << POINTER_BITS
            if ceilings[-1] < self._wall:
                self._ceilings[:] = ceilings

    @property
    def seams(self) -> Array:
        """found x height: each seam's columns, in the picture that it was removed from."""
        return self._seams[: self.found]

    @property
    def costs(self) -> Array:
        """Each seam's cost, weights included, where a step from black to white costs 1."""
        totals = self._totals[: self.found]
        return (totals % self._toll if self._toll else totals) * self._trellis.worth

    @property
    def doomed_taken(self) -> Array:
        """How many doomed pixels each seam took."""
        return self._trellis.height - self._totals[: self.found] // self._toll

    def table(self) -> tuple[Array, Array]:
        """The first seam's costs (inf where no seam can go) and its backpointers (-1, 0 or 1)."""
        if self.advance(1) < self.found:
            raise RuntimeError("the table has moved on from the first seam")
        height, width = self._trellis.height, self._trellis.width
        cells = self._cost[:, 1:, 1 : width + 1].reshape(-1, width)[:height]
        costs = (cells >> POINTER_BITS) * self._trellis.worth
        costs[cells >= self._wall] = np.inf
        return costs, (cells & LOW_BITS).astype(np.int8) - 1

    def order(self, progress: Progress = ignore) -> Array:
        """height x width uint16: the number of the seam that takes each pixel, or KEPT or above."""
        height, width = self._trellis.height, self._trellis.width
        order = np.full((height, width), KEPT, np.uint16)
        if self._protect is not None:
            np.copyto(order, SHIELDED, where=along(self._protect, self._axis))
        fresh = _full_tree(width)
        trees = np.tile(fresh, TREES)
        stretch = max(1, _SLICE_CELLS // 4 // max(self.found, 1))
        for top in range(0, height, stretch):
            _NUMBER(self._seams, self.found, top, fresh, trees, order[top : top + stretch])
            progress(min(top + stretch, height) / height)
        return order


def first_search(canvas: Canvas, options: Options) -> Search:
    """A search that has found the one cheapest seam in the options' direction."""
    search = Search(canvas, options.axis, options, 1)
    if not search.advance(1):
        raise ProtectionError(NO_SEAM)
    return search


def _full_tree(width: int) -> Array:
    """The tree of `kernels.gather.number` before any seam: level by level, from the root."""
    levels: list[Array] = []
    span = 1
    while not levels or span < width:
        levels.append(np.arange(LANES, dtype=np.int32) * span)
        span *= LANES
    nodes = [np.tile(level, LANES**depth) for depth, level in enumerate(reversed(levels))]
    return np.concatenate(nodes)


def _wall(dtype: type[np.signedinteger]) -> int:
    """A cost above any seam's, and low enough that two of them and a step do not overflow."""
    return (1 << np.iinfo(dtype).bits - 2) - (1 << 20)
