"""The minimum barrier distance (Zhang et al., 2015), from several sets of seeds at once."""

from seamcarve.kernels.jit import Array, jit
from seamcarve.kernels.lanes import distance as apart
from seamcarve.kernels.lanes import exceeds, greater, lesser, load, store, where_equal
from seamcarve.kernels.layout import LANES


@jit
def barrier(values: Array, low: Array, high: Array) -> None:
    """Narrow each cell's range of values along its best path to a seed.

    The arrays are rows x columns x LANES, and each lane is on its own. A seed has `low` and `high`
    at its value, and any other cell starts with the widest range. The outer ring is left alone.
    """
    rows, columns, _ = values.shape
    for sweep in range(4):
        step = 1 - 2 * (sweep & 1)
        for row in range(1, rows - 1):
            first = row * columns + 1 if step > 0 else (rows - row) * columns - 2
            for column in range(columns - 2):
                here = (first + column * step) * LANES
                value = load(values, here, values)
                least, most = load(low, here, values), load(high, here, values)
                for back in (step * columns * LANES, step * LANES):
                    under = lesser(load(low, here - back, values), value)
                    over = greater(load(high, here - back, values), value)
                    narrower = exceeds(apart(most, least), apart(over, under))
                    least = where_equal(narrower, 0, least, under)
                    most = where_equal(narrower, 0, most, over)
                store(low, here, least)
                store(high, here, most)
