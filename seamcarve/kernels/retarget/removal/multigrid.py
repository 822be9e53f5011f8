"""The halves of a V-cycle for a weighted Poisson equation, on float32 planes with a rim of zeros.

`grid` has four planes: the weight of each pixel's link to the right, that of its link downwards,
the diagonal, and the Jacobi step, which is 0 where nothing is to be solved.
"""

import numpy as np

from seamcarve.kernels.jit import Array, at, jit

# A correction that is constant over each 2x2 block comes out about half as large as it should.
_BOOST = np.float32(1.8)


@jit
def _product(grid: Array, values: Array, y: int, x: int) -> np.float32:
    row, column = at(y), at(x)
    product: np.float32 = (
        grid[2, row, column] * values[row, column]
        - grid[0, row, column] * values[row, at(x + 1)]
        - grid[0, row, at(x - 1)] * values[row, at(x - 1)]
        - grid[1, row, column] * values[at(y + 1), column]
        - grid[1, at(y - 1), column] * values[at(y - 1), column]
    )
    return product


@jit
def multiply(grid: Array, values: Array, out: Array) -> None:
    for y in range(1, len(values) - 1):
        for x in range(1, values.shape[1] - 1):
            out[at(y), at(x)] = _product(grid, values, y, x)


@jit
def add_scaled(total: Array, keep: float, more: Array, scale: float) -> None:
    """`total` times `keep`, and `more` times `scale`, in one pass."""
    for y in range(len(total)):
        for x in range(total.shape[1]):
            kept = np.float32(keep) * total[at(y), at(x)]
            total[at(y), at(x)] = kept + np.float32(scale) * more[at(y), at(x)]


@jit
def descend(grid: Array, goal: Array, guess: Array, spare: Array, coarse: Array) -> None:
    """Take a Jacobi step from zero, and sum what is left of `goal` over each 2x2 block."""
    height, width = goal.shape
    for y in range(1, height - 1):
        for x in range(1, width - 1):
            guess[at(y), at(x)] = grid[3, at(y), at(x)] * goal[at(y), at(x)]
    for y in range(1, height - 1):
        for x in range(1, width - 1):
            spare[at(y), at(x)] = goal[at(y), at(x)] - _product(grid, guess, y, x)
    for y in range(1, (height + 1) // 2):
        upper, lower = spare[2 * y - 1], spare[2 * y]
        for x in range(1, (width + 1) // 2):
            left, right = at(2 * x - 1), at(2 * x)
            coarse[at(y), at(x)] = upper[left] + upper[right] + lower[left] + lower[right]


@jit
def ascend(grid: Array, goal: Array, guess: Array, coarse: Array, out: Array) -> None:
    """Add the coarser grid's correction to `guess`, and take a Jacobi step from there."""
    height, width = goal.shape
    for y in range(1, height - 1):
        row, corrections = guess[y], coarse[(y + 1) // 2]
        for x in range(1, (width + 1) // 2):
            row[at(2 * x - 1)] += _BOOST * corrections[at(x)]
            row[at(2 * x)] += _BOOST * corrections[at(x)]
    for y in range(1, height - 1):
        for x in range(1, width - 1):
            left_over = goal[at(y), at(x)] - _product(grid, guess, y, x)
            step = grid[3, at(y), at(x)]
            out[at(y), at(x)] = (guess[at(y), at(x)] + step * left_over) * np.float32(step > 0)
