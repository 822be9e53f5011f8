"""The Viterbi search: the four steps in a loop, from both ends of the picture towards the middle.

Of all the cheapest seams, one is nowhere to the right of another. Taking the first of equals at
every step finds that one, so these are the seams that one pass from the top would find.
"""

from seamcarve.kernels.jit import Array, as_int, at, jit
from seamcarve.kernels.lanes import flat
from seamcarve.kernels.seams.atomics import pause, raise_to, read
from seamcarve.kernels.seams.backtrack import cheapest
from seamcarve.kernels.seams.gaps import read_costs
from seamcarve.kernels.seams.layout import BAND, FINISHED, ROUND, TAKEN
from seamcarve.kernels.seams.trellis import Trellis
from seamcarve.kernels.seams.update import take_seam, update


@jit
def search(
    luma: Array,
    planes: int,
    forward: bool,
    weighted: bool,
    masked: bool,
    cost: Array,
    runs: Array,
    rows: Array,
    short_rows: Array,
    pointers: Array,
    paths: Array,
    rigidity: int,
    penalty: int,
    forbidden: int,
    width: int,
    middle: int,
    seams: Array,
    columns: Array,
    totals: Array,
    shared: Array,
    end: int,
    thread: int,
    patience: int,
) -> None:
    """Go through rounds up to `end`. Round k takes seam k - 1 out, and chooses seam k.

    `seams[k]` is in the columns of the picture that it was removed from, and crosses the middle at
    `columns[k]`. A seam whose total is `forbidden` ends the search.

    Two threads may be in here. Each takes its own half, and then the other if nobody has. Whoever
    finishes last chooses the seam. One that waits for longer than its `patience` leaves, so a
    thread that loses its core holds up the other only once.
    """
    height, stride, waited, done = seams.shape[1], cost.shape[2], 0, -1
    # No longer literals to Numba, which then compiles the rest once for every kind.
    kind = as_int(planes), forward != 0, weighted != 0, masked != 0
    while waited <= patience:
        k = read(shared, ROUND)
        if k == done:
            pause()
            waited += 1
            continue
        if k == end or (k and totals[at(k - 1)] >= forbidden):
            return
        done, waited = k, 0
        for turn in range(2):
            half = turn ^ thread
            if raise_to(shared, TAKEN + half, k + 1) > k:
                continue
            length = height - middle if half else middle + 1
            arrays = flat(luma[half]), flat(cost[half]), runs[half], rows[half], short_rows[half]
            prices = rigidity, penalty, forbidden, length - 1 if half else -1
            t = Trellis(*arrays, length, stride, *kind, *prices)
            seam, step, left = seams[at(max(k - 1, 0))], 1 - 2 * half, width - k
            if k:
                take_seam(t, columns[at(k - 1)], left + 1, pointers[half], paths[half], seam, step)
            if left:
                update(t, left, k == 0, seam, step)
                read_costs(t, (length - 1) // BAND, as_int(0), left)
            if raise_to(shared, FINISHED, k + 1) > k:
                columns[at(k)], totals[at(k)] = cheapest(rows[0], rows[1], left, forbidden)
                raise_to(shared, ROUND, k + 1)
