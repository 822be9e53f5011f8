"""One half's share of a seam: take it out, then redo only the costs that this can have changed."""

from seamcarve.kernels.jit import Array, as_int, at, jit
from seamcarve.kernels.lanes import between, load, store, unset_after, unset_before
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.accumulate import accumulate
from seamcarve.kernels.seams.backtrack import backtrack
from seamcarve.kernels.seams.energy import set_guards
from seamcarve.kernels.seams.gaps import close_up, look_ahead, read_costs
from seamcarve.kernels.seams.layout import BAND
from seamcarve.kernels.seams.remove import remove_seam
from seamcarve.kernels.seams.trellis import Trellis, Window


@jit
def open_window(t: Trellis, band: int, low: int, high: int, width: int, onward: int) -> Window:
    """Ready all that the costs of columns `low` up to `high` of a band's last row depend on."""
    rows = min(BAND, t.height - band * BAND)
    start, end = low - rows, high + rows
    ahead = look_ahead(t, min(max(band + onward, 0), (t.height - 1) // BAND), start, end)
    read_costs(t, band - 1, start, end)
    return Window(band, rows, start, end, close_up(t, band, start, end), width, ahead)


@jit
def take_seam(
    t: Trellis, column: int, width: int, pointers: Array, path: Array, seam: Array, step: int
) -> None:
    """Trace a seam from `column` of the middle row, and remove it. It is `seam[::step]`."""
    path[0], first = column, 0 if step > 0 else len(seam) - 1
    for band in range((t.height - 1) // BAND, -1, -1):
        look_ahead(t, max(band - 2, 0), column - BAND, column + BAND)
        w = open_window(t, band, column, column + 1, width, as_int(-1))
        backtrack(t, w, pointers, path)
        remove_seam(t, w, path)
        for row in range(w.rows):
            seam[at(first + (band * BAND + row) * step)] = path[at(row + 1)]
        column, path[0] = path[0], path[1]


@jit
def update(t: Trellis, width: int, everywhere: bool, seam: Array, step: int) -> None:
    """Make the costs right, `everywhere` or where the removal of a seam can have changed them."""
    first, short = 0 if step > 0 else len(seam) - 1, not everywhere
    low, high = width, 0  # The columns whose cost changed in the row above the band.
    for band in range((t.height - 1) // BAND + 1):
        rows = min(BAND, t.height - band * BAND)
        hole = as_int(seam[at(first + max(band * BAND - 1, 0) * step)])
        low = 0 if everywhere else max(min(low, hole - 1), 0)
        high = width if everywhere else min(max(high, hole + 1), width)
        # A change spreads by one column a row, and so does the seam.
        w = open_window(t, band, low - rows, high + rows, width, as_int(1))
        if w.start < 0:
            set_guards(t, band, w.shift - 1, as_int(1), width)
        if w.end > width:
            set_guards(t, band, w.shift + width, as_int(-1), width)
        short = accumulate(t, w, short, None)
        low, high = keep(t, w)


@jit
def keep(t: Trellis, w: Window) -> tuple[int, int]:
    """Store `t.row` as the band's costs, and return the span of the columns that changed."""
    start, end = w.start + w.rows, min(w.end - w.rows, w.width)
    cost, place, low, high = t.cost, w.band * t.stride + w.shift, w.width, 0
    for x in range(max(start, 0), end, LANES):
        old = load(cost, place + x, cost)
        new = between(0, end - x, load(t.row, x - start, cost), old)
        store(cost, place + x, new)
        changed = old ^ new
        if unset_before(changed) < LANES:
            low, high = min(low, x + unset_before(changed)), x + LANES - unset_after(changed)
    return low, high
