"""The Viterbi search: the four steps in a loop, redoing only what the last removal has changed."""

from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.lanes import copy, flat
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.accumulate import accumulate
from seamcarve.kernels.seams.backtrack import backtrack
from seamcarve.kernels.seams.energy import set_guards
from seamcarve.kernels.seams.gaps import place_of, run_of
from seamcarve.kernels.seams.layout import BAND, LOW_BITS, POINTER_BITS
from seamcarve.kernels.seams.remove import close_up, remove_seam
from seamcarve.kernels.seams.trellis import Trellis, cost_row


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
            shift = remove_seam(t, runs, seams, first, band, start - 1, start + count + 2, width)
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
        accumulate(t, band, start + shift, count, at_right, ahead)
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
    penalty: int,
    forbidden: int,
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
        penalty,
        forbidden,
    )
    for k in range(first_seam, end_seam):
        update(
            t, runs, flat(seams), k, before, ceilings, afresh != 0, width - k, first_band, end_band
        )
        if end_band < len(cost):
            return k
        total = backtrack(t, runs, flat(seams), k * height, width - k, ceiling)
        if total >= ceiling:
            return k
        totals[k] = total >> POINTER_BITS
    return end_seam
