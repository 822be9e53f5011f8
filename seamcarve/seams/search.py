"""The search for seams: dynamic programming, backtracking and removal, over and over.

Those are in `kernels.seams`. This owns their buffers, and runs them in short slices.
"""

import math
import time

import numpy as np

from seamcarve.base import cores
from seamcarve.base.errors import ProtectionError
from seamcarve.base.limits import MAX_SIDE
from seamcarve.base.options import SearchOptions
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array, along
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.layout import (
    BAND,
    KEPT_RANK,
    LEAST_INT16,
    MARGIN,
    NO_RUN,
    PROTECTED_RANK,
    ROUND,
    TAKEN,
    TREES,
)
from seamcarve.native import Constant, Kernel
from seamcarve.seams.energy import NO_SEAM, PART_PIXELS, EnergyPlanes

_SEARCH = Kernel("seams.search", "search")
_NUMBER = Kernel("seams.order", "number")

# Ctrl-C and progress wait for a kernel, so each call is given about this much.
_SLICE_SECONDS = 0.03
_FIRST_SLICE = 1 << 16  # Pixels of seams, until the pace is known.
# A second thread pays where each half has this many rows, and a call has this many pixels of seams.
_PAIR_ROWS, _PAIR_PIXELS = 256, 1 << 15
_PATIENCE = 16  # Spins for each row: several times as long as the other half should take.
_STIFFEST = 1 << 26  # Four million grey levels a step; with more, int64 could overflow.


class Search:
    """Finds up to `limit` seams that shorten `axis`, each the cheapest once the last is gone."""

    def __init__(self, canvas: Canvas, axis: Axis, options: SearchOptions, limit: int) -> None:
        self._energy = energy = EnergyPlanes(canvas, axis, options, halved=True)
        self._canvas, self._axis, self._options = canvas, axis, options
        self._limit = min(limit, energy.width)
        self.found = 0

        straight = energy.rigidity == math.inf
        rigidity = 0 if straight else round(min(energy.rigidity, _STIFFEST))
        self._rigidity = math.inf if straight else float(rigidity)
        max_cost = energy.height * (energy.max_step_cost + rigidity)
        # Sparing one marked pixel must cost more than any seam does without that.
        self._penalty = 0 if canvas.remove is None else max_cost + 1
        highest = max_cost + energy.height * self._penalty
        dtype = np.int32 if highest < _forbidden_cost(np.int32) else np.int64
        forbidden = _forbidden_cost(dtype)

        self._seams = np.zeros((self._limit, energy.height), np.uint16)
        self._totals = np.zeros(self._limit + 1, np.int64)
        self._shared = np.zeros(TAKEN + 2, np.int64)
        # One run of columns to begin with, and each seam splits off at most one more.
        runs = np.full((2, energy.bands, 2, self._limit + 2 * LANES + 2), NO_RUN, np.int32)
        runs[..., 0] = -MARGIN, MARGIN
        # The usual kinds get code of their own, and the rest share one that asks as it goes.
        usual = energy.kind[:2] == (1, True) and (dtype == np.int32 or energy.kind.masked)
        cost = np.zeros((2, energy.bands, energy.stride), dtype)
        rows = (_aligned((2, energy.stride), each) for each in (dtype, np.uint16))
        pointers = _aligned((2, BAND, 2 * BAND), np.int16)
        paths = np.zeros((2, 2 * BAND), np.int64)  # With room, so that each has its cache lines.
        columns = np.zeros_like(self._totals)
        self._arguments = (
            *(energy.luma, *map(Constant if usual else int, energy.kind)),
            *(cost, runs, *rows, pointers, paths),
            *(forbidden if straight else rigidity, self._penalty, forbidden),
            *(energy.width, energy.middle, self._seams, columns, self._totals, self._shared),
        )
        self._batch = max(1, _FIRST_SLICE // energy.height)

    def advance(self, count: int, progress: Progress = ignore) -> int:
        """Go on until there are `count` seams. Return how many: protection may allow fewer."""
        start = self.found
        while self.found < min(count, self._limit):
            began, goal = time.perf_counter(), min(self.found + self._batch, count, self._limit)
            asked = goal - self.found
            self._run_to(goal)
            self.found = int(self._shared[ROUND]) - 1
            if self.found < goal:
                self._limit = self.found
            pace = _SLICE_SECONDS / (time.perf_counter() - began + 1e-9)
            self._batch = max(1, int(asked * min(pace, 8)))
            progress((self.found - start) / (count - start))
        return min(self.found, count)

    def _run_to(self, goal: int) -> None:
        height, length = self._energy.height, self._energy.height - self._energy.middle
        pair = length >= _PAIR_ROWS and height * (goal - self.found) >= _PAIR_PIXELS

        def search(thread: int, _: int) -> None:
            _SEARCH(*self._arguments, goal + 1, thread, _PATIENCE * height)

        cores.in_parts(search, min(1 + pair, cores.available()), 1)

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
        """The first seam's costs (inf where no seam can go) and its backpointers (-1, 0 or 1).

        The search keeps no such table, so this is one plain pass from the top.
        """
        energy = EnergyPlanes(self._canvas, self._axis, self._options)
        own, from_left, from_right = energy.tabulate(3)[..., : energy.width]
        costs, pointers = np.where(own < 0, np.inf, own), np.zeros(own.shape, np.int8)
        ways = np.full((3, energy.width), np.inf)
        for y in range(1, energy.height):
            ways[0, 1:] = costs[y - 1, :-1] + (from_left[y, 1:] + self._rigidity)
            ways[1] = costs[y - 1]
            ways[2, :-1] = costs[y - 1, 1:] + (from_right[y, :-1] + self._rigidity)
            least = ways.min(axis=0)
            costs[y] += least
            pointers[y] = np.where(ways[0] == least, -1, ways[1] != least)
        return costs * energy.cost_scale, pointers

    def order(self, progress: Progress = ignore) -> Array:
        """height x width uint16: the number of each pixel's seam, or KEPT_RANK or above."""
        height, width, protect = self._energy.height, self._energy.width, self._canvas.protect
        order, fresh = np.empty((height, width), np.uint16), _full_tree(width)
        protect = None if protect is None else along(protect, self._axis)

        def number(top: int, end: int) -> None:
            order[top:end] = KEPT_RANK
            if protect is not None:
                np.copyto(order[top:end], PROTECTED_RANK, where=protect[top:end])
            _NUMBER(self._seams, self.found, top, fresh, np.tile(fresh, TREES), order[top:end])

        rows = -(-PART_PIXELS // (width + 4 * self.found) // TREES) * TREES
        cores.in_parts(number, height, rows, progress)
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
        levels.append(np.minimum(np.arange(LANES) * span, MAX_SIDE) + LEAST_INT16)
        span *= LANES
    nodes = [np.tile(level, LANES**depth) for depth, level in enumerate(reversed(levels))]
    return np.concatenate(nodes).astype(np.int16)


def _aligned(shape: tuple[int, ...], dtype: type[np.integer]) -> Array:
    """Zeros that begin on a cache line, so that no vector is written across two."""
    block = np.zeros(math.prod(shape) + 64, dtype)
    return block[-block.ctypes.data % 64 // block.itemsize :][: math.prod(shape)].reshape(shape)


def _forbidden_cost(dtype: type[np.signedinteger]) -> int:
    """A cost above any seam's, and low enough that two of them and a step do not overflow."""
    return (1 << np.iinfo(dtype).bits - 2) - (1 << 20)
