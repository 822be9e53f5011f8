"""Step 4, removal: take a seam out of a band, moving only what is about to be read again."""

from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.lanes import copy
from seamcarve.kernels.seams.gaps import place_of, rejoin, run_of
from seamcarve.kernels.seams.layout import BAND
from seamcarve.kernels.seams.trellis import Trellis, cost_row, luma_row


@jit
def slide(t: Trellis, band: int, rows: int, to: int, source: int, count: int) -> None:
    """Move columns of a band. Of the costs, only the two rows that `accumulate` does not redo."""
    row = luma_row(t, band, 0)
    for _ in range((t.planes + t.weighted) * (BAND + 2)):
        copy(t.luma, row + to, t.luma, row + source, count)
        row += t.stride
    for row in (cost_row(t, band, 0), cost_row(t, band, rows)):
        copy(t.cost, row + to, t.cost, row + source, count)


@jit
def close_up(t: Trellis, runs: Array, band: int, rows: int, run: int, end: int) -> int:
    """Slide the columns before `end` up against `run`. Return the run that the last came from."""
    shift = runs[at(band), at(run), 1]
    while runs[at(band), at(run + 1), 0] < end:
        run += 1
        start = runs[at(band), at(run), 0]
        count = min(runs[at(band), at(run + 1), 0], end) - start
        slide(t, band, rows, start + shift, place_of(runs, band, run, start), count)
    return run


@jit
def remove_seam(
    t: Trellis, runs: Array, seams: Array, first: int, band: int, low: int, end: int, width: int
) -> int:
    """Bring columns low .. end - 1 together, less the seam. Return their shift in memory."""
    rows = min(BAND, t.height - band * BAND)
    first_run = run_of(runs, band, low)
    shift = runs[at(band), at(first_run), 1]
    last_run = close_up(t, runs, band, rows, first_run, end)
    neighbour, end_place = place_of(runs, band, last_run, end - 1), end - 1 + shift
    for row in range(BAND + 2):
        y = min(max(band * BAND + row - 1, 0), t.height - 1)
        hole = seams[at(first + y)] + 1 + shift
        pixel, cell = luma_row(t, band, row) + hole, cost_row(t, band, row)
        for _ in range(t.planes + t.weighted):
            copy(t.luma, pixel, t.luma, pixel + 1, end_place - hole)
            pixel += (BAND + 2) * t.stride
        if row == 0 or row == rows:
            copy(t.cost, cell + hole, t.cost, cell + hole + 1, end_place - hole)
        elif row < rows:
            t.cost[at(cell + end_place - 1)] = t.cost[at(cell + neighbour)]
    rejoin(runs, band, first_run, end, width + 3)
    return int(shift)
