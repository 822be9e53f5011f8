"""Sums over all paths through a trellis."""

import numpy as np

from seamcarve.hmm.checks import Floats, Integers
from seamcarve.hmm.trellis import Chain, Evidence, built_in, spans, workspace
from seamcarve.native.kernel import Kernel

_pack_rows = Kernel("hmm", "pack_rows")
_sweep = Kernel("hmm", "sweep")
_smooth = Kernel("hmm", "smooth")

# What `sweep` keeps in its table.
_NOTHING, _PACKED, _PLAIN, _LOGS, _PRIOR_LOGS = range(5)


class ForwardBackward:
    """The recurrences for one sequence. Tables are T x N."""

    def __init__(self, chain: Chain, evidence: Evidence) -> None:
        self._chain, self.shape = chain, evidence.shape
        self._states, self._spans = built_in(self.shape[1]), spans(*self.shape)
        self._likelihoods, self._rows = evidence
        self._shifts = np.empty(len(self._likelihoods))
        _pack_rows(self._states, self._likelihoods, self._shifts)

    def log_likelihood(self) -> float:
        return self._forward(np.empty((0, 0)), _NOTHING)

    def filter(self) -> Floats:
        self._forward(table := np.empty(self.shape), _PLAIN)
        return table

    def log_forward(self) -> Floats:
        self._forward(table := np.empty(self.shape), _LOGS)
        return table

    def log_backward(self) -> Floats:
        rows = self._rows if len(self._rows) else np.arange(self.shape[0], dtype=np.int64)
        table = np.empty(self.shape)
        self._sweep(self._chain.back_links, 1.0, rows[::-1].copy(), table, _PRIOR_LOGS)
        return table[::-1].copy()

    def smooth(self, posterior: Floats, pairs: Floats) -> float:
        """Fill `posterior`, and return the log-likelihood.

        Pairwise posteriors are added to `pairs`: (T - 1) x N x N to have each step's, 1 x N x N
        for their sum, or 0 x N x N for none.
        """
        log_likelihood = self._forward(posterior, _PACKED)
        chain, work = self._chain, workspace(1.0, self._states)
        inputs = chain.transition, chain.back_links, self._likelihoods, self._rows
        for span in reversed(self._spans):
            _smooth(self._states, *inputs, work, posterior, pairs, *span)
        return log_likelihood

    def _forward(self, table: Floats, keep: int) -> float:
        return self._sweep(self._chain.links, self._chain.packed_start, self._rows, table, keep)

    def _sweep(
        self, links: Floats, prior: Floats | float, rows: Integers, table: Floats, keep: int
    ) -> float:
        work = workspace(prior, self._states)
        inputs = links, self._likelihoods, self._shifts, rows
        for span in self._spans:
            _sweep(self._states, *inputs, work, table, keep, *span)
        return float(work[3, 0])
