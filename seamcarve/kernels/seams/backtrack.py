"""Step 3, backtracking: from the cheapest cell of the middle row, follow the backpointers out."""

from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.lanes import (
    between,
    count_set,
    least,
    lesser,
    load,
    unset_before,
    where_equal,
)
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.accumulate import accumulate
from seamcarve.kernels.seams.trellis import Trellis, Window


@jit
def cheapest(down: Array, up: Array, width: int, forbidden: int) -> tuple[int, int]:
    """The first column where the two halves cost the least together, and that cost."""
    lows = (load(down, 0, down) & 0) + forbidden
    for x in range(0, width, LANES):
        lows = between(0, width - x, lesser(lows, load(down, x, down) + load(up, x, up)), lows)
    total = least(lows)
    for x in range(0, width, LANES):
        found = where_equal(load(down, x, down) + load(up, x, up), total, 1, 0)
        if count_set(found):
            return x + unset_before(found), total
    return 0, total


@jit
def backtrack(t: Trellis, w: Window, pointers: Array, path: Array) -> None:
    """Write to `path` the column in each held row of the cheapest way to the window's tip.

    No backpointers are kept. The few that could lead there are worked out again, from `t.row`.
    """
    accumulate(t, w, True, pointers)
    path[at(w.rows + 1)], path[at(w.rows)], x = path[0], w.start + w.rows, 0
    for row in range(w.rows - 1, -1, -1):
        x += pointers[at(row), at(x)]
        path[at(row)] = w.start + row + x
    if not w.band:
        path[0] = path[1]  # Above the first row is a copy of it.
