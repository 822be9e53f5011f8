"""What the critic sees of each window, and the network that scores it."""

import numpy as np

from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.layout import WEIGHT_BITS


@jit
def describe(
    sums: Array, means: int, edges: Array, row: Array, knots: Array, last: Array, out: Array
) -> None:
    """Fill `out`, windows x bands x profiles, with each profile's sum between two knots.

    `sums` is running, by the columns' edges. The first `means` profiles are divided by the band's
    width. A window's `knots` are places among its `row` of `edges`, which rise. `last` is scratch.
    """
    count, profiles = len(sums) - 1, sums.shape[1]
    for window in range(len(out)):
        places, column, before, behind = edges[row[window]], 0, 0.0, 0.0
        for knot in range(knots.shape[1]):
            place = min(max(knots[window, knot], 0), places[count])
            while column < count - 1 and places[at(column + 1)] < place:
                column += 1
            left, right = places[at(column)], places[at(column + 1)]
            part = (place - left) / max(right - left, 1e-9)
            # The first knot ends no band, and what it writes is written over.
            band = out[window, max(knot - 1, 0)]
            width = knots[window, knot] - knots[window, knot - 1]
            # What lies beyond the picture counts as empty.
            mean = np.float32((place - before) / (width * max(column + part - behind, 1e-3)))
            before, behind, low, high = place, column + part, sums[column], sums[column + 1]
            for n in range(profiles):
                total = low[at(n)] + np.float32(part) * (high[at(n)] - low[at(n)])
                amount = (total - last[at(n)]) * (mean if n < means else np.float32(1))
                band[at(n)], last[at(n)] = np.int32(amount + np.float32(0.5)), total


@jit
def hidden_layer(inputs: Array, weights: Array, out: Array) -> None:
    """`inputs` times the rows of `weights`, all int16, in fixed point."""
    for window in range(len(out)):
        seen = inputs[window]
        for unit in range(len(weights)):
            total, row = np.int32(0), weights[unit]
            for n in range(len(seen)):
                total = np.int32(total + np.int32(seen[at(n)]) * np.int32(row[at(n)]))
            out[window, unit] = total >> WEIGHT_BITS
