"""Step 4, removal: take a seam out of a band, moving only the pixels within its sway."""

from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.lanes import between, load, store
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.gaps import leave_hole
from seamcarve.kernels.seams.layout import BAND
from seamcarve.kernels.seams.trellis import Trellis, Window, held_rows, luma_row


@jit
def remove_seam(t: Trellis, w: Window, path: Array) -> None:
    """Move each row left over its pixel in `path`, so that the holes make one column."""
    luma, cost, band, rows, shift = t.luma, t.cost, w.band, w.rows, w.shift
    held = rows + held_rows(t) - BAND
    low = high = path[0]
    for row in range(held):
        low, high = min(low, path[at(row)]), max(high, path[at(row)])
    while low < high:
        for plane in range(t.planes + t.weighted):
            to = luma_row(t, band, plane * held_rows(t)) + low + shift
            for row in range(held):
                moved, kept = load(luma, to + 1, luma), load(luma, to, luma)
                store(luma, to, between(path[at(row)] - low, high - low, moved, kept))
                to += t.stride
        to = band * t.stride + low + shift
        moved_cost, kept_cost = load(cost, to + 1, cost), load(cost, to, cost)
        store(cost, to, between(path[at(rows)] - low, high - low, moved_cost, kept_cost))
        low += LANES
    leave_hole(t.runs, band, high)
