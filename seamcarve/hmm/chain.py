"""What the recurrences run on: a chain of states, and the evidence about each step."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from seamcarve.hmm.checks import Floats, Integers
from seamcarve.hmm.probabilities import log
from seamcarve.kernels.hmm import layout
from seamcarve.native.kernel import Constant

_CELLS_PER_SPAN = 1 << 24


class Evidence(NamedTuple):
    """log P(observation t | state j) is logs[rows[t], j], so that equal symbols can share a row.

    With no `rows`, it is logs[t, j]. The recurrences overwrite `logs`.
    """

    logs: Floats
    rows: Integers = np.empty(0, np.int64)

    @property
    def shape(self) -> tuple[int, int]:
        """T and N."""
        return len(self.rows) or len(self.logs), self.logs.shape[1]


class Chain:
    """Start (N) and transition (N x N) probabilities, and the forms that the kernels take."""

    def __init__(self, start: Floats, transition: Floats) -> None:
        self.start, self.transition = start, transition

    @cached_property
    def log_start(self) -> Floats:
        return log(self.start)

    @cached_property
    def packed_start(self) -> Floats:
        return np.where(self.start > 0, self.start, -np.inf)

    @cached_property
    def log_transition(self) -> Floats:
        return log(self.transition)

    @cached_property
    def links(self) -> Floats:
        return np.array([self.transition, self.transition.T, self.log_transition.T])

    @cached_property
    def back_links(self) -> Floats:
        return np.array([self.transition.T, self.transition, self.log_transition])


def spans(steps: int, states: int) -> list[tuple[int, int]]:
    """Ranges of steps that each take some tens of milliseconds at most: Ctrl-C waits for one."""
    length = 1 + _CELLS_PER_SPAN // (states * (states + 64))
    return [(first, min(first + length, steps)) for first in range(0, steps, length)]


def built_in(states: int) -> int:
    """N as kernels take it. With very few states, setting loops up would cost more than running
    them, so each such N gets its own unrolled code.
    """
    return Constant(states) if 2 <= states <= layout.FEW_STATES else states


def workspace(weights: Floats | float, states: int) -> Floats:
    """A recurrence's 4 x N memory: its `weights`, two rows of scratch, and its running total."""
    work = np.zeros((4, states))
    work[0] = weights
    return work
