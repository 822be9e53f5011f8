"""Where a band's columns lie in memory.

Closing the hole that a seam leaves would mean moving the rest of every row. So a band keeps its
holes, and closes only those inside the window that it is about to read. Its columns lie in runs:
run k begins at column `runs[band, 0, k]`, and is stored `runs[band, 1, k]` places to the right.
"""

from seamcarve.kernels.jit import Array, as_int, at, jit
from seamcarve.kernels.lanes import between, count_set, exceeds, load, prefetch, store
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.layout import NO_RUN
from seamcarve.kernels.seams.trellis import Trellis, held_rows, luma_row


@jit
def run_of(runs: Array, band: int, column: int) -> int:
    run, later = -1, 0
    while not later:
        later = count_set(exceeds(load(runs, band * 2 * runs.shape[2] + run + 1, runs), column))
        run += LANES - later
    return run


@jit
def look_ahead(t: Trellis, band: int, start: int, end: int) -> int:
    """Start to fetch some of a band's costs and first row. Return where those columns begin."""
    place = start + as_int(t.runs[at(band), 1, at(run_of(t.runs, band, start))])
    for x in range(place, place + end - start + LANES, LANES):
        prefetch(t.cost, band * t.stride + x)
        prefetch(t.luma, luma_row(t, band, 0) + x)
    return luma_row(t, band, 0) + place


@jit
def read_costs(
    t: Trellis,
    band: int,
    start: int,
    end: int,
) -> None:
    """Copy the costs of some columns to `t.row`. Those above the first band are 0."""
    if band < 0:
        for x in range(0, end - start, LANES):
            store(t.row, x, load(t.row, x, t.row) & 0)
        return
    run, column = run_of(t.runs, band, start), start
    while column < end:
        stop = min(t.runs[at(band), 0, at(run + 1)], end)
        source = band * t.stride + t.runs[at(band), 1, at(run)]
        while column < stop:
            store(t.row, column - start, load(t.cost, source + column, t.row))
            column += LANES
        column, run = stop, run + 1


@jit
def close_up(t: Trellis, band: int, start: int, end: int) -> int:
    """Bring some columns together. Return how far to the right they are then stored."""
    runs, luma, cost = t.runs, t.luma, t.cost
    first = run = run_of(runs, band, start)
    shift, stop = as_int(runs[at(band), 1, at(run)]), start
    while runs[at(band), 0, at(run + 1)] < end:
        run += 1
        column, gap = as_int(runs[at(band), 0, at(run)]), runs[at(band), 1, at(run)] - shift
        # A hole that is near is joined, so that there are fewer.
        following = as_int(runs[at(band), 0, at(run + 1)])
        stop = following if following < end + LANES else end
        while column < stop:
            count, to = min(stop - column, LANES), luma_row(t, band, 0) + column + shift
            for _ in range((t.planes + t.weighted) * held_rows(t)):
                store(luma, to, between(0, count, load(luma, to + gap, luma), load(luma, to, luma)))
                to += t.stride
            to = band * t.stride + column + shift
            store(cost, to, between(0, count, load(cost, to + gap, cost), load(cost, to, cost)))
            column += LANES
    if run > first and stop < runs[at(band), 0, at(run + 1)]:
        runs[at(band), 0, at(run)] = stop
        run -= 1
    if run > first:
        last = run_of(runs, band, NO_RUN // 2)
        for kind in range(2):
            row, to = (2 * band + kind) * runs.shape[2], first + 1
            while to <= last:
                store(runs, row + to, load(runs, row + min(to + run - first, last + 1), runs))
                to += LANES
    return shift


@jit
def leave_hole(runs: Array, band: int, column: int) -> None:
    """Record that a column has gone, and that those after it are stored where they were."""
    run, last = run_of(runs, band, column), run_of(runs, band, NO_RUN // 2)
    starts, shifts = 2 * band * runs.shape[2], (2 * band + 1) * runs.shape[2]
    each = run + (last - run) // LANES * LANES
    while each >= run:
        store(runs, starts + each + 1, load(runs, starts + each, runs) + -1)
        store(runs, shifts + each + 1, load(runs, shifts + each, runs) + 1)
        each -= LANES
    runs[at(band), 0, at(run + 1)] = column
