"""Step 2, dynamic programming: a cell costs its energy, plus the cheapest way in from above."""

from seamcarve.kernels.jit import at, jit
from seamcarve.kernels.lanes import lesser, load, prefetch, store
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.energy import energy
from seamcarve.kernels.seams.layout import BAND, LOW_BITS
from seamcarve.kernels.seams.trellis import Trellis, cost_row, luma_row


@jit
def accumulate(t: Trellis, band: int, start: int, count: int, at_right: bool, ahead: int) -> None:
    """Recompute `count` cells of each row from place `start`, and fetch the next band's."""
    cost = t.cost
    for row in range(1, min(BAND, t.height - band * BAND) + 1):
        cell, pixel = cost_row(t, band, row) + start, luma_row(t, band, row) + start
        next_cell, next_pixel = cost_row(t, band + 1, row), luma_row(t, band + 1, row)
        above = cell - t.stride
        x = 0
        while x < count:
            prefetch(cost, next_cell + ahead + x)
            for plane in range(t.planes + t.weighted):
                prefetch(t.luma, next_pixel + plane * (BAND + 2) * t.stride + ahead + x)
            own, from_left, from_right = energy(t, pixel + x, band * BAND + row - 1)
            left = (load(cost, above + x - 1, cost) & ~LOW_BITS) + (from_left + t.rigidity)
            up = (load(cost, above + x, cost) & ~LOW_BITS) + 1
            right = (load(cost, above + x + 1, cost) & ~LOW_BITS) + (from_right + (t.rigidity + 2))
            best = lesser(lesser(left, up), right) + own
            store(cost, cell + x, lesser(best, t.forbidden) if t.masked else best)
            x += LANES
        if at_right:
            cost[at(cell + count)] = t.forbidden  # The last vector may have run over the guard.
