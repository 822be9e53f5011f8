"""Step 3, backtracking: follow the backpointers up from the cheapest cell of the last row."""

from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.lanes import prefetch
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.gaps import place_of, run_of
from seamcarve.kernels.seams.layout import BAND, LOW_BITS
from seamcarve.kernels.seams.trellis import Trellis, cost_row


@jit
def backtrack(t: Trellis, runs: Array, seams: Array, first: int, width: int, ceiling: int) -> int:
    """Write the cheapest seam from `seams[first]` on, and return its cost, or else the ceiling."""
    cost, band = t.cost, (t.height - 1) // BAND
    bottom = cost_row(t, band, t.height - band * BAND)
    best, column, run = ceiling, 0, 0
    while runs[at(band), at(run), 0] < width + 2:
        start = bottom + runs[at(band), at(run), 1]
        low, high = runs[at(band), at(run), 0], runs[at(band), at(run + 1), 0]
        least = cost[at(start + low)]
        for each in range(low, high):
            least = min(least, cost[at(start + each)])
        if least < best:
            best, column = least & ~LOW_BITS, low
            while cost[at(start + column)] & ~LOW_BITS != best:
                column += 1
        run += 1
    run = run_of(runs, band, column)
    while band >= 0 and best < ceiling:
        upper = max(band - 1, 0)
        upper_run = run_of(runs, upper, column)
        ahead = place_of(runs, upper, upper_run, column)
        for row in range(min(BAND, t.height - band * BAND), 0, -1):
            prefetch(cost, cost_row(t, upper, row) + ahead - LANES // 2)
            prefetch(cost, cost_row(t, upper, row) + ahead + LANES // 2)
            while column < runs[at(band), at(run), 0]:
                run -= 1
            while column >= runs[at(band), at(run + 1), 0]:
                run += 1
            seams[at(first + band * BAND + row - 1)] = column - 1
            cell = cost_row(t, band, row) + place_of(runs, band, run, column)
            column += (cost[at(cell)] & LOW_BITS) - 1
        band, run = band - 1, upper_run
    return best
