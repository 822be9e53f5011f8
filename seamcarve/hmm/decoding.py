"""The best path through a trellis."""

import numpy as np
from numpy.typing import ArrayLike

from seamcarve.hmm import checks
from seamcarve.hmm.chain import Evidence, built_in, spans, workspace
from seamcarve.hmm.checks import Floats, Integers
from seamcarve.native.kernel import Kernel

_decode = Kernel("hmm.recurrences", "decode")


def viterbi(
    log_start: ArrayLike, log_transition: ArrayLike, log_likelihoods: ArrayLike
) -> tuple[Integers, float]:
    """The path (T) with the highest total score, and that score, with no model of the emissions.

    `log_start` (N) scores the first state, `log_transition` (N x N) each move from row to column,
    and `log_likelihoods` (T x N) each state at each step. Nothing need sum to 1, so negated costs
    will do; -inf forbids. Ties go to the lowest last state and the lowest predecessor. If every
    path is forbidden, the score is -inf and the path means nothing.
    """
    start = _scores("log_start", log_start, "states")
    transition = _scores("log_transition", log_transition, len(start), len(start))
    logs = _scores("log_likelihoods", log_likelihoods, "steps", len(start))
    return best_path(start, transition, Evidence(logs.copy()))


def best_path(
    log_start: Floats, log_transition: Floats, evidence: Evidence
) -> tuple[Integers, float]:
    """`viterbi`, for arguments that are already checked."""
    steps, states = evidence.shape
    table = np.empty((steps, states)) if len(evidence.rows) else evidence.logs
    work, path = workspace(log_start, states), np.empty(steps, np.int64)
    for span in spans(steps, states):
        _decode(built_in(states), log_transition, *evidence, work, table, path, *span)
    return path, float(work[3, 0])


def _scores(name: str, values: ArrayLike, *shape: int | str) -> Floats:
    array = checks.floats(name, values)
    checks.require_shape(name, array, *shape)
    checks.require(name, array, array < np.inf, "a score must be finite or -inf")
    return array
