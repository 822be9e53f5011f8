"""The recurrences of hidden Markov models, on `packed` probabilities.

`links` is 3 x N x N: the transitions from row to column, their transpose, and the log of that.
Step t's emission likelihoods are row `rows[t]` of a table, or row t if `rows` is empty.
"""

import math

from seamcarve.kernels.hmm import packed
from seamcarve.kernels.hmm.layout import FEW_STATES, LOGS, PACKED, PLAIN, PRIOR_LOGS
from seamcarve.kernels.jit import Array, at, jit


@jit
def _row(rows: Array, t: int) -> int:
    return at(rows[at(t)]) if len(rows) else at(t)


@jit
def sweep(
    states: int,
    links: Array,
    likelihoods: Array,
    rows: Array,
    shifts: Array,
    work: Array,
    table: Array,
    keep: int,
    first: int,
    stop: int,
) -> None:
    """Steps `first` to `stop` of the forward recurrence; on reversed inputs, of the backward one.

    `likelihoods` come as logarithms, and the call for step 0 packs them. From call to call, work[0]
    carries the prior, and work[3, 0] the log-likelihood. `keep` says what `table` gets.
    """
    if first == 0:
        packed.pack_rows(states, likelihoods, shifts)
    prior, weights, spare = work[0], work[1], work[2]
    # Scales are multiplied up for as long as that is safe, which saves a logarithm at most steps.
    scale, log_scale = 1.0, work[3, 0]
    for t in range(at(first), at(stop)):
        row = _row(rows, t)
        if keep == PRIOR_LOGS:
            packed.unscale(prior, log_scale + math.log(scale), table[t])
        lazy = keep != PLAIN and t + at(1) < at(stop)
        total = packed.multiply(states, prior, likelihoods[row], weights, lazy)
        log_scale += shifts[row]
        if total > 0:
            scale *= total
        else:
            log_scale += total
        if scale < packed.TINY:
            scale, log_scale = 1.0, log_scale + math.log(scale)
        if keep == PACKED:
            for j in range(at(states)):
                table[t, j] = weights[j]
        elif keep == PLAIN:
            packed.unpack(states, weights, table[t])
        elif keep == LOGS:
            packed.unscale(weights, log_scale + math.log(scale), table[t])
        packed.propagate(states, weights, links, prior, spare)
    work[3, 0] = log_scale + math.log(scale)


@jit
def _add_pairs(
    states: int, posterior: Array, work: Array, matrix: Array, logs: Array, out: Array
) -> None:
    """out[i, j] += posterior[i] * matrix[i, j] * ahead[j] / beta[i]; `logs` is log(matrix)."""
    beta, ahead, plain = work[0], work[1], work[2]
    packed.unpack(states, ahead, plain)
    for i in range(at(states)):
        if beta[i] > 0:
            share = posterior[i] / beta[i]
            for j in range(at(states)):
                out[i, j] += share * matrix[i, j] * plain[j]
        elif posterior[i] > 0:
            for j in range(len(out)):
                if matrix[i, j] > 0:
                    out[i, j] += posterior[i] * math.exp(
                        logs[i, j] + packed.log_of(ahead[j]) - beta[i]
                    )


@jit
def smooth(
    states: int,
    back_links: Array,
    likelihoods: Array,
    rows: Array,
    work: Array,
    table: Array,
    pairs: Array,
    first: int,
    stop: int,
) -> None:
    """Turn steps stop - 1 down to `first` of a packed forward table into plain posteriors.

    work[0] carries the backward weights from call to call. Pairwise posteriors are added to
    `pairs`: each step's to its own matrix, or all to the only one, or nowhere if it is empty.
    """
    beta, ahead, spare = work[0], work[1], work[2]
    for t in range(stop - 1, first - 1, -1):
        followed = t + 1 < len(table)
        if followed:
            packed.multiply(states, beta, likelihoods[_row(rows, t + 1)], ahead, True)
            packed.propagate(states, ahead, back_links, beta, spare)
        posterior = table[at(t)]
        packed.multiply(states, posterior, beta, spare, False)
        packed.unpack(states, spare, posterior)
        if followed and len(pairs):
            out = pairs[at(min(t, len(pairs) - 1))]
            _add_pairs(states, posterior, work, back_links[1], back_links[2], out)


@jit
def decode(
    states: int,
    log_matrix: Array,
    logs: Array,
    rows: Array,
    work: Array,
    table: Array,
    path: Array,
    first: int,
    stop: int,
) -> None:
    """Fill rows `first` to `stop` of Viterbi's table, and trace the path back after the last.

    From call to call, work[0] carries the prior scores, and work[3, 0] what has been taken off
    them, which ends as the best score. `table` may be `logs` if `rows` is empty. There are no
    backpointers, which leaves the inner loop a plain maximum.
    """
    n, prior, best = at(states), work[0], work[3, 0]
    for t in range(at(first), at(stop)):
        scores = table[t]
        # Lowered first, so that an outlier's huge logarithms do not round the prior away.
        best += packed.lower(states, logs[_row(rows, t)], scores)
        for j in range(n):
            scores[j] += prior[j]
        # Now and then is enough to keep the precision, and the next step need not wait for it.
        if abs(packed.largest(states, scores)) > 1000:
            best += packed.lower(states, scores, scores)
        packed.matrix_product(states, scores, log_matrix, prior, True)
    work[3, 0] = best
    if stop == len(path):
        last, state = table[stop - 1], 0
        for j in range(states):
            state = j if last[j] > last[state] else state
        path[-1] = state
        work[3, 0] += last[state]
        _trace_back(states, log_matrix, table, path)


@jit
def _predecessor(states: int, scores: Array, log_matrix: Array, state: int) -> int:
    best, choice = packed.NEVER, at(0)
    for i in range(at(states)):
        score = scores[i] + log_matrix[i, state]
        choice = i if score > best else choice
        best = packed.larger(score, best)
    return choice


@jit
def _trace_back(states: int, log_matrix: Array, table: Array, path: Array) -> None:
    """Fill `path` back from its last state. Ties go to the lowest state."""
    state = at(path[-1])
    for t in range(len(path) - 2, -1, -1):
        scores = table[at(t)]
        if states <= FEW_STATES:
            # Every state's predecessor, in two bits each, so that no step waits for the last.
            choices = at(0)
            for j in range(at(states)):
                choices |= _predecessor(states, scores, log_matrix, j) << (j + j)
            state = (choices >> (state + state)) & at(3)
        else:
            state = _predecessor(states, scores, log_matrix, state)
        path[at(t)] = state
