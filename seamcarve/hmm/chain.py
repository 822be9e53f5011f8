"""A chain of states, and its recurrences. Each uses up the evidence that it is given."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from seamcarve.hmm.checks import Floats, Integers
from seamcarve.hmm.probabilities import log
from seamcarve.kernels.hmm import layout
from seamcarve.native.kernel import Constant, Kernel

_sweep = Kernel("hmm.recurrences", "sweep")
_smooth = Kernel("hmm.recurrences", "smooth")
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

    def forward(self, evidence: Evidence, table: Floats, keep: int) -> float:
        """Return the log-likelihood, and fill `table` (T x N) with what `keep` says."""
        return _swept(self.links, self.packed_start, evidence, table, keep)

    def log_backward(self, evidence: Evidence) -> Floats:
        """The T x N backward table."""
        table = np.empty(evidence.shape)
        rows = evidence.rows if len(evidence.rows) else np.arange(len(table), dtype=np.int64)
        backwards = Evidence(evidence.logs, rows[::-1].copy())
        _swept(self.back_links, 1.0, backwards, table, layout.PRIOR_LOGS)
        return table[::-1].copy()

    def smooth(self, evidence: Evidence, posterior: Floats, pairs: Floats) -> float:
        """Fill `posterior` (T x N), and return the log-likelihood.

        Pairwise posteriors are added to `pairs`: (T - 1) x N x N to have each step's, 1 x N x N for
        their sum, or 0 x N x N for none.
        """
        total = self.forward(evidence, posterior, layout.PACKED)
        steps, states = posterior.shape
        work = workspace(1.0, states)
        for span in reversed(spans(steps, states)):
            _smooth(built_in(states), self.back_links, *evidence, work, posterior, pairs, *span)
        return total


def _swept(
    links: Floats, prior: Floats | float, evidence: Evidence, table: Floats, keep: int
) -> float:
    steps, states = evidence.shape
    work, shifts = workspace(prior, states), np.empty(len(evidence.logs))
    for span in spans(steps, states):
        _sweep(built_in(states), links, *evidence, shifts, work, table, keep, *span)
    return float(work[3, 0])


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
