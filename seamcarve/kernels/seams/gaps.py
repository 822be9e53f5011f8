"""Where a band's columns lie in memory.

Closing the hole that a seam leaves would mean moving the rest of every row. So a band keeps its
holes, and closes only those inside the window that it is about to recompute. Its columns lie in
runs: `runs[band, k]` is the first column of run k, and how far to the right of that it is stored.
The entry after the last run starts at the number of columns.
"""

from seamcarve.kernels.jit import Array, at, jit


@jit
def run_of(runs: Array, band: int, column: int) -> int:
    run = 0
    while runs[at(band), at(run + 1), 0] <= column:
        run += 1
    return run


@jit
def place_of(runs: Array, band: int, run: int, column: int) -> int:
    return column + int(runs[at(band), at(run), 1])


@jit
def rejoin(runs: Array, band: int, first_run: int, end: int, columns: int) -> None:
    """Record that `first_run` now reaches up to column `end`, and then lost one column."""
    old = first_run
    while runs[at(band), at(old), 0] < columns and runs[at(band), at(old + 1), 0] <= end:
        old += 1
    new = first_run + 1
    start, shift = end, runs[at(band), at(old), 1]
    while True:
        # Read ahead before writing: when a run was split, `new` is one past `old`.
        old += 1
        next_start, next_shift = runs[at(band), at(old), 0], runs[at(band), at(old), 1]
        runs[at(band), at(new), 0], runs[at(band), at(new), 1] = start - 1, shift + 1
        if start == columns:
            return
        start, shift, new = next_start, next_shift, new + 1
