"""The Viterbi search for seams, which recomputes only what the last removal can have changed."""

from seamcarve.kernels.gaps import place_of, rejoin, run_of
from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.lanes import copy, flat, lesser, load, prefetch, store
from seamcarve.kernels.layout import BAND, LANES, LOW_BITS, POINTER_BITS
from seamcarve.kernels.trellis import Trellis, cost_row, luma_row, set_guards, step_costs


@jit
def relax(t: Trellis, band: int, start: int, count: int, at_right: bool, ahead: int) -> None:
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
            own, from_left, from_right = step_costs(t, pixel + x, band * BAND + row - 1)
            left = (load(cost, above + x - 1, cost) & ~LOW_BITS) + (from_left + t.rigidity)
            up = (load(cost, above + x, cost) & ~LOW_BITS) + 1
            right = (load(cost, above + x + 1, cost) & ~LOW_BITS) + (from_right + (t.rigidity + 2))
            best = lesser(lesser(left, up), right) + own
            store(cost, cell + x, lesser(best, t.wall) if t.masked else best)
            x += LANES
        if at_right:
            cost[at(cell + count)] = t.wall  # The last vector may have run over the guard.


@jit
def trace(t: Trellis, runs: Array, seams: Array, first: int, width: int, ceiling: int) -> int:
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


@jit
def slide(t: Trellis, band: int, rows: int, to: int, source: int, count: int) -> None:
    """Move columns of a band. Of the costs, only the two rows that `relax` does not redo."""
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
def cut(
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


@jit
def alike(old: int, new: int, ceiling: int) -> bool:
    return min(old, ceiling) ^ min(new, ceiling) <= LOW_BITS


@jit
def update(
    t: Trellis,
    runs: Array,
    seams: Array,
    k: int,
    before: Array,
    ceilings: Array,
    afresh: bool,
    width: int,
    top: int,
    end: int,
) -> None:
    """Make the costs right for seam k, at `width` pixels: all `afresh`, or by removing seam k - 1.

    A change is not followed where the cost stays above its band's ceiling.
    """
    cost, first = t.cost, (k - 1) * t.height
    # The columns whose cost changed in the row above the band, and where that row is.
    low = high = 1 if afresh else seams[at(first)] + 1
    source = cost_row(t, top - 1, BAND)
    for band in range(top, end):
        rows = min(BAND, t.height - band * BAND)
        if not afresh:
            # A change spreads one column a row, and so does the seam.
            seam = seams[at(first + max(band * BAND - 1, 0))] + 1
            start = max(min(low, seam - 2) - rows, 1)
            count = (max(high, seam + 1) + rows - start + LANES) // LANES * LANES
            count = min(count, width + 1 - start)
            shift = cut(t, runs, seams, first, band, start - 1, start + count + 2, width)
        else:
            close_up(t, runs, band, rows, 0, width + 2)
            runs[at(band), 1, 0], runs[at(band), 1, 1] = width + 2, 0  # One run is left.
            start, count, shift, low, high = 1, width, 0, 1, width
        at_right = start + count > width
        if start == 1:
            set_guards(t, band, shift, 1, width)
        if at_right:
            set_guards(t, band, width + 1 + shift, -1, width)
        if band:
            copy(cost, cost_row(t, band, 0) + shift + low, cost, source + low, high - low + 1)
        source = cost_row(t, band, rows) + shift
        copy(before, start, cost, source + start, count)
        lower = min(band + 1, end - 1)
        ahead = place_of(runs, lower, run_of(runs, lower, start), start)
        relax(t, band, start + shift, count, at_right, ahead)
        low, high = start, start + count - 1
        seam = 1 if afresh else min(seams[at(first + band * BAND + rows - 1)] + 1, width)
        ceiling = ceilings[at(band)]
        while low < seam and alike(before[at(low)], cost[at(source + low)], ceiling):
            low += 1
        while high > seam and alike(before[at(high)], cost[at(source + high)], ceiling):
            high -= 1


@jit
def search(
    luma: Array,
    planes: int,
    forward: bool,
    weighted: bool,
    masked: bool,
    cost: Array,
    rigidity: int,
    toll: int,
    wall: int,
    width: int,
    runs: Array,
    before: Array,
    seams: Array,
    totals: Array,
    ceilings: Array,
    afresh: int,
    first_seam: int,
    end_seam: int,
    first_band: int,
    end_band: int,
) -> int:
    """Find some seams, and return how many there are now: fewer if one reaches the last ceiling.

    `seams[k]` is in the columns of the picture that seam k was removed from. With `afresh`, the
    whole table is computed for one seam, and may be asked for a few bands at a time.
    """
    height, stride, ceiling = seams.shape[1], cost.shape[2], ceilings[at(len(ceilings) - 1)]
    t = Trellis(
        flat(luma),
        flat(cost),
        height,
        stride,
        planes,
        forward,
        weighted,
        masked,
        rigidity,
        toll,
        wall,
    )
    for k in range(first_seam, end_seam):
        update(
            t, runs, flat(seams), k, before, ceilings, afresh != 0, width - k, first_band, end_band
        )
        if end_band < len(cost):
            return k
        total = trace(t, runs, flat(seams), k * height, width - k, ceiling)
        if total >= ceiling:
            return k
        totals[k] = total >> POINTER_BITS
    return end_seam
