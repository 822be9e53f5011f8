"""Step 2, dynamic programming: a cell costs its energy, plus the cheapest way in from above."""

from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.lanes import (
    between,
    cast,
    count_set,
    least,
    lesser,
    load,
    plus,
    prefetch,
    store,
    where_equal,
)
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.energy import energy
from seamcarve.kernels.seams.layout import BAND, MOST_UINT16
from seamcarve.kernels.seams.trellis import Trellis, Window, held_rows, luma_row


@jit
def sweep(t: Trellis, w: Window, costs: Array, forbidden: int, pointers: Array | None) -> None:
    """Take `costs` from the row above a window to its last row.

    A cell needs the three above it, so each row has one column fewer at each end.
    `pointers[row, x]` is told which was the cheapest: 0, 1 or 2, and the first of equals.
    """
    start, end, rigidity = w.start, w.end, min(t.rigidity, forbidden)
    for row in range(w.rows):
        if start < 0:
            costs[at(-1 - start)] = forbidden
        if end > w.width:
            costs[at(w.width - start)] = forbidden
        start, end, y, x = start + 1, end - 1, w.band * BAND + row, 0
        pixel = luma_row(t, w.band, row + 1) + start + w.shift
        fetch(t, w, row + 1)
        while x < end - start:
            own, from_left, from_right = energy(t, pixel + x, y, costs)
            left, up = plus(load(costs, x, costs), from_left), load(costs, x + 1, costs)
            right = plus(load(costs, x + 2, costs), from_right)
            best = lesser(plus(lesser(left, right), rigidity), up)
            if pointers is not None:
                way = where_equal(best, plus(left, rigidity), 0, where_equal(best, up, 1, 2))
                store(pointers, row * pointers.shape[1] + x, cast(way, pointers))
            if y != t.free_row:
                best = plus(best, own)
            store(costs, x, lesser(best, forbidden) if t.masked else best)
            x += LANES


@jit
def accumulate(t: Trellis, w: Window, short: bool, pointers: Array | None) -> bool:
    """Sweep `t.row`. Return whether 16 bits were enough, which is tried only if `short`.

    Costs that lie close together mostly differ by little, and a register holds twice as many such
    differences. One that overflows stays at the top of the range, and so can be seen at the end.
    """
    if short and not t.masked:
        base = shorten(t, w)
        sweep(t, w, t.short_row, MOST_UINT16, pointers)
        if lengthen(t, w, base):
            return True
    sweep(t, w, t.row, t.forbidden, pointers)
    return False


@jit
def shorten(t: Trellis, w: Window) -> int:
    """Fill `t.short_row` from `t.row`, and return what was taken off every cost."""
    first, end = max(-w.start, 0), min(w.end, w.width) - w.start
    lows = (load(t.row, first, t.row) & 0) + t.forbidden
    for x in range(first, end, LANES):
        lows = between(0, end - x, lesser(lows, load(t.row, x, t.row)), lows)
    base: int = least(lows)
    for x in range(0, end, LANES):
        over = lesser(load(t.row, x, t.row) + -base, MOST_UINT16)
        store(t.short_row, x, cast(over, t.short_row))
    return base


@jit
def lengthen(t: Trellis, w: Window, base: int) -> bool:
    """Fill `t.row` from `t.short_row`, unless a cost within the picture has overflowed."""
    short, start = t.short_row, w.start + w.rows
    first, end = max(-start, 0), min(w.end - w.rows, w.width) - start
    overflows = load(short, first, short) & 0
    for x in range(first, end, LANES):
        found = where_equal(load(short, x, short), MOST_UINT16, 1, overflows)
        overflows = between(0, end - x, found, overflows)
    if count_set(overflows):
        return False
    for x in range(first, end, LANES):
        store(t.row, x, cast(load(short, x, short), t.row) + base)
    return True


@jit
def fetch(t: Trellis, w: Window, row: int) -> None:
    """Start to fetch a row of the next window, which may lie a little to either side."""
    for plane in range(t.planes + t.weighted):
        first = w.ahead + (plane * held_rows(t) + row) * t.stride
        for x in range(-8, w.end - w.start + 24, 32):
            prefetch(t.luma, first + x)
