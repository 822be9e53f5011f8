"""Score, refit and draw what the states emit."""

import math
import sys

import numpy as np

from seamcarve.kernels.jit import Array, at, jit

_HUGE = sys.float_info.max


@jit
def gaussian_logs(states: int, points: Array, moments: Array, spare: Array, out: Array) -> None:
    """Log densities (T x N) of `points` (T x D). `moments` is 3 x D x N; see `refit_gaussian`."""
    slopes, peaks = spare[0], spare[1]
    for d in range(at(points.shape[1])):
        for j in range(len(slopes)):
            slopes[j] = 0.5**0.5 * moments[1, d, j] ** -0.5
            peaks[j] = math.log(slopes[j] / math.pi**0.5)
        for t in range(at(len(points))):
            x = points[t, d]
            for j in range(at(states)):
                z = (x - moments[0, d, j]) * slopes[j]
                out[t, j] = (out[t, j] if d else 0.0) + peaks[j] - z * z


@jit
def _weighted_sums(values: Array, weights: Array, means: Array, squares: bool, out: Array) -> None:
    """Each state's total weight, and its weighted sum of `values` or of their squared errors."""
    for j in range(len(means)):
        out[0, j] = out[1, j] = 0.0
    # A block of steps stays in the cache while each state's sums stay in registers.
    for first in range(0, len(values), 32):
        for j in range(at(len(means))):
            total = weighted = 0.0
            for t in range(at(first), at(min(first + 32, len(values)))):
                error = values[t] - means[j]
                total += weights[t, j]
                weighted += weights[t, j] * error * error if squares else weights[t, j] * values[t]
            out[0, j] += total
            out[1, j] += weighted


@jit
def refit_gaussian(points: Array, weights: Array, spare: Array, moments: Array) -> None:
    """Re-estimate each state that has any weight. `moments` is means, variances, their floors."""
    for d in range(points.shape[1]):
        means, variances, floors = moments[0, d], moments[1, d], moments[2, d]
        _weighted_sums(points[:, d], weights, means, False, spare)
        for j in range(len(means)):
            if spare[0, j] > 0:
                means[j] = spare[1, j] / spare[0, j]
        # A second pass, since a difference of squares cancels when the data are far from zero.
        _weighted_sums(points[:, d], weights, means, True, spare)
        for j in range(len(means)):
            if spare[0, j] > 0:
                variances[j] = min(max(spare[1, j] / spare[0, j], floors[j]), _HUGE)


@jit
def tally(symbols: Array, weights: Array, counts: Array) -> None:
    """Add each step's weights to the column of `counts` for its symbol."""
    for t in range(at(len(symbols))):
        symbol = at(symbols[t])
        for j in range(at(weights.shape[1])):
            counts[j, symbol] += weights[t, j]


@jit
def draw(cumulative: Array, rows: Array, uniforms: Array, out: Array) -> None:
    """Draw out[t] from distribution rows[t]. For a chain, `out` may be `rows` one step on."""
    for t in range(len(out)):
        out[t] = np.searchsorted(cumulative[rows[t]], uniforms[t], "right")
