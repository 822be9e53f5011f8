"""Operations on matrices whose rows are probability distributions."""

import numpy as np

from seamcarve.hmm.checks import Floats, Integers
from seamcarve.native.kernel import Kernel

_draw = Kernel("hmm.emissions", "draw")


def log(probabilities: Floats) -> Floats:
    """Contiguous logarithms, with -inf for zero and no warning about it."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities, order="C")


def from_counts(counts: Floats, fallback: Floats) -> Floats:
    """Rows of `counts` scaled to sum to 1. A row with no counts is taken from `fallback`."""
    rows, sums = fallback.copy(), counts.sum(axis=1, keepdims=True)
    np.divide(counts, sums, out=rows, where=sums > 0)
    return rows


def draw(matrix: Floats, rows: Integers, random: np.random.Generator, out: Integers) -> None:
    """Draw each out[t] in turn from the distribution matrix[rows[t]]."""
    cumulative = matrix.cumsum(axis=1)
    # Ending on exactly 1 keeps a trailing zero probability from ever being drawn.
    _draw(cumulative / cumulative[:, -1:], rows, random.random(len(out)), out)
