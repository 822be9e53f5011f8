"""Sums over all paths through a trellis. Each function uses up the evidence it is given."""

import numpy as np

from seamcarve.hmm.chain import Chain, Evidence, built_in, spans, workspace
from seamcarve.hmm.checks import Floats
from seamcarve.kernels.hmm import layout
from seamcarve.native.kernel import Kernel

_sweep = Kernel("hmm.recurrences", "sweep")
_smooth = Kernel("hmm.recurrences", "smooth")


def log_likelihood(chain: Chain, evidence: Evidence) -> float:
    return _run(chain.links, chain.packed_start, evidence, np.empty((0, 0)), layout.NOTHING)


def forward(chain: Chain, evidence: Evidence, keep: int) -> Floats:
    """The T x N forward table: PLAIN for rows that sum to 1, or LOGS."""
    table = np.empty(evidence.shape)
    _run(chain.links, chain.packed_start, evidence, table, keep)
    return table


def log_backward(chain: Chain, evidence: Evidence) -> Floats:
    """The T x N backward table."""
    table = np.empty(evidence.shape)
    rows = evidence.rows if len(evidence.rows) else np.arange(len(table), dtype=np.int64)
    _run(
        chain.back_links, 1.0, Evidence(evidence.logs, rows[::-1].copy()), table, layout.PRIOR_LOGS
    )
    return table[::-1].copy()


def smooth(chain: Chain, evidence: Evidence, posterior: Floats, pairs: Floats) -> float:
    """Fill `posterior` (T x N), and return the log-likelihood.

    Pairwise posteriors are added to `pairs`: (T - 1) x N x N to have each step's, 1 x N x N for
    their sum, or 0 x N x N for none.
    """
    total = _run(chain.links, chain.packed_start, evidence, posterior, layout.PACKED)
    steps, states = posterior.shape
    work = workspace(1.0, states)
    for span in reversed(spans(steps, states)):
        _smooth(built_in(states), chain.back_links, *evidence, work, posterior, pairs, *span)
    return total


def _run(
    links: Floats, prior: Floats | float, evidence: Evidence, table: Floats, keep: int
) -> float:
    steps, states = evidence.shape
    work, shifts = workspace(prior, states), np.empty(len(evidence.logs))
    for span in spans(steps, states):
        _sweep(built_in(states), links, *evidence, shifts, work, table, int(keep), *span)
    return float(work[3, 0])
