"""Forward-backward on the seam trellis.

The forward pass works on soft minima of costs, which cannot underflow at any temperature. The
backward pass hands each pixel's probability up to its three predecessors, in their shares.
"""

from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.seams.layout import UNREACHABLE
from seamcarve.kernels.series import exp_of, log_of

_FADED = 600.0  # A way in that is this much worse than the best counts for exactly nothing.


@jit
def weigh(steps: Array, y: int, rigidity: float, beta: float, soft: Array, ways: Array) -> None:
    """For row y: `ways[0 .. 2]`, the weight of each way in, relative to the least, `ways[3]`."""
    above, from_left, from_right = soft[at(y - 1)], steps[1, at(y)], steps[2, at(y)]
    lefts, ups, rights, leasts = ways[0], ways[1], ways[2], ways[3]
    for x in range(soft.shape[1] - 2):
        left = above[at(x)] + (from_left[at(x)] + rigidity)
        up = above[at(x + 1)]
        right = above[at(x + 2)] + (from_right[at(x)] + rigidity)
        least = min(min(left, up), right)
        lefts[at(x + 1)], ups[at(x + 1)] = (left - least) * beta, (up - least) * beta
        rights[at(x + 1)], leasts[at(x + 1)] = (right - least) * beta, least
    for way in range(3):
        row = ways[way]
        for x in range(1, soft.shape[1] - 1):
            worse = row[at(x)]
            row[at(x)] = exp_of(-min(worse, _FADED)) if worse < _FADED else 0.0


@jit
def sweep(
    steps: Array, rigidity: float, beta: float, soft: Array, ways: Array, start: int, stop: int
) -> None:
    """Go from row `start` towards `stop`: downwards is the forward pass, upwards the backward.

    `soft` has a guard column on each side, and `beta` is one over the temperature. Going down,
    row y gets its soft costs. Going up, row y holds probabilities, and row y - 1 gets its own.
    """
    width, temperature = soft.shape[1] - 2, 1.0 / beta
    lefts, ups, rights, leasts = ways[0], ways[1], ways[2], ways[3]
    for y in range(start, stop, 1 if stop > start else -1):
        weigh(steps, y, rigidity, beta, soft, ways)
        row, above, own = soft[at(y)], soft[at(y - 1)], steps[0, at(y)]
        if stop > start:
            for x in range(1, width + 1):
                total = lefts[at(x)] + ups[at(x)] + rights[at(x)]
                cost = leasts[at(x)] - temperature * log_of(total) + own[at(x - 1)]
                row[at(x)] = UNREACHABLE if own[at(x - 1)] < 0 else min(cost, UNREACHABLE)
        else:
            for x in range(1, width + 1):
                leasts[at(x)] = row[at(x)] / (lefts[at(x)] + ups[at(x)] + rights[at(x)])
            for x in range(1, width + 1):
                above[at(x)] = (
                    rights[at(x - 1)] * leasts[at(x - 1)]
                    + ups[at(x)] * leasts[at(x)]
                    + lefts[at(x + 1)] * leasts[at(x + 1)]
                )
