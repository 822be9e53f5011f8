"""The recurrences of hidden Markov models.

Scaled probabilities are fast, but lose a state that falls 1e-308 behind, which may later be the
only one left. Logarithms lose nothing, and are slow. So probabilities here are *packed*: a positive
number is the probability itself, and a negative one is the logarithm of a probability too small to
multiply safely (-inf for zero). Sums run over the positive ones, and only a sum so small that the
others could matter is redone in logarithms.

`links` is 3 x N x N: the transitions from row to column, their transpose, and the log of that.
Step t's emission likelihoods are row `rows[t]` of a table, or row t if `rows` is empty.
`states` is N, passed apart from the shapes so that it can be built in.
"""

import math
import sys

from seamcarve.kernels.hmm.layout import FEW_STATES, LOGS, PACKED, PLAIN, PRIOR_LOGS
from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.series import exp_of

_TINY = 1e-150  # The product of two of these is still a normal number.
_LOG_TINY = math.log(_TINY)
_SAFE = 1e-125  # In a sum this large, terms under _TINY are lost in the rounding.
_NEVER = -math.inf
_HUGE = sys.float_info.max


@jit
def _larger(a: float, b: float) -> float:
    """One instruction, where the built-in `max` also looks out for NaN."""
    return a if a > b else b


@jit
def _pack(log: float) -> float:
    """For log <= 0."""
    return exp_of(_larger(log, _LOG_TINY)) if log > _LOG_TINY else log


@jit
def _log(packed: float) -> float:
    return math.log(packed) if packed > 0 else packed


@jit
def _row(rows: Array, t: int) -> int:
    return at(rows[at(t)]) if len(rows) else at(t)


@jit
def _largest(states: int, values: Array) -> float:
    top: float = values[0]
    for j in range(at(states)):
        top = _larger(values[j], top)
    return top


@jit
def _lower(states: int, logs: Array, out: Array) -> float:
    """Shift logarithms so that the largest is 0, unless all are -inf. Returns that largest."""
    top = _largest(states, logs)
    shift = _larger(top, -_HUGE)
    if states <= FEW_STATES:
        # Or this would be a masked vector store, which stalls the next row's load.
        for j in range(FEW_STATES):
            if j == states:
                break
            out[j] = logs[j] - shift
    else:
        for j in range(at(states)):
            out[j] = logs[j] - shift
    return top


@jit
def _multiply_logs(a: Array, b: Array, out: Array) -> float:
    """`_multiply`, for when every product is small."""
    for j in range(len(out)):
        out[j] = _log(a[j]) + _log(b[j])
    top = _lower(len(out), out, out)
    if top == _NEVER:
        return top
    total = 0.0
    for j in range(len(out)):
        total += math.exp(out[j])
    log_total = math.log(total)
    for j in range(len(out)):
        out[j] = _pack(out[j] - log_total)
    return top + log_total


@jit
def _multiply(states: int, a: Array, b: Array, out: Array, lazy: bool) -> float:
    """out = a * b, divided by its sum. Returns the divisor. All are packed.

    If `lazy`, the divisor is 1 while the sum is far from underflow: the next step would have to
    wait for a division.
    """
    total, small = 0.0, False
    for j in range(at(states)):
        out[j] = product = _larger(a[j], 0.0) * _larger(b[j], 0.0)
        total += product
        small |= product <= _TINY
    if not small and lazy and total > 1e-30:
        return 1.0
    if total < _SAFE:
        return _multiply_logs(a, b, out)
    scale = 1 / total
    if small:
        log_total = math.log(total)
        for j in range(len(out)):
            if out[j] > _TINY:
                out[j] *= scale
            else:
                out[j] = _pack(_log(a[j]) + _log(b[j]) - log_total)
    else:
        for j in range(at(states)):
            out[j] *= scale
    return total


@jit
def _log_dot(a: Array, b: Array) -> float:
    """The log of a dot product, from the logs of its two vectors."""
    top, total = _NEVER, 0.0
    for i in range(at(len(a))):
        term = a[i] + b[i]
        if term > top:
            top, total = term, total * math.exp(top - term) + 1
        elif term - top > -50:
            total += math.exp(term - top)
    return top + math.log(total) if total > 1 else top


@jit
def _term(weight: float, link: float, maximise: bool) -> float:
    return weight + link if maximise else _larger(weight, 0.0) * link


@jit
def _merge(a: float, b: float, maximise: bool) -> float:
    return _larger(a, b) if maximise else a + b


@jit
def _product(states: int, weights: Array, matrix: Array, out: Array, maximise: bool) -> None:
    """out = weights @ matrix over the positive weights; or, to `maximise`, in max and plus."""
    n = at(states)
    if n <= FEW_STATES:  # Finish each column in a register.
        for j in range(n):
            column = _term(weights[0], matrix[0, j], maximise)
            for i in range(at(1), n):
                column = _merge(column, _term(weights[i], matrix[i, j], maximise), maximise)
            out[j] = column
        return
    for j in range(n):
        out[j] = _NEVER if maximise else 0.0
    # Four rows at a time quarters the traffic through `out`.
    for group in range(n >> at(2)):
        i0 = group * at(4)
        i1, i2, i3 = i0 + at(1), i0 + at(2), i0 + at(3)
        a, b, c, d = weights[i0], weights[i1], weights[i2], weights[i3]
        for j in range(n):
            column = _merge(out[j], _term(a, matrix[i0, j], maximise), maximise)
            column = _merge(column, _term(b, matrix[i1, j], maximise), maximise)
            column = _merge(column, _term(c, matrix[i2, j], maximise), maximise)
            out[j] = _merge(column, _term(d, matrix[i3, j], maximise), maximise)
    for i in range(n - (n & at(3)), n):
        a = weights[i]
        for j in range(n):
            out[j] = _merge(out[j], _term(a, matrix[i, j], maximise), maximise)


@jit
def _propagate(states: int, weights: Array, links: Array, out: Array, spare: Array) -> None:
    """out = weights @ matrix, packed."""
    _product(states, weights, links[0], out, False)
    small = False
    for j in range(at(states)):
        small |= out[j] < _SAFE
    if small:
        _unscale(weights, 0.0, spare)
        for j in range(len(out)):
            if out[j] < _SAFE:
                out[j] = _pack(_log_dot(spare, links[2, j]))


@jit
def _pack_rows(states: int, logs: Array, shifts: Array) -> None:
    """Pack each row of logarithms in place, relative to its largest, which goes to `shifts`."""
    for k in range(at(len(logs))):
        shifts[k] = _lower(states, logs[k], logs[k])
    cells = logs.flat
    for i in range(at(logs.size)):
        cells[i] = _pack(cells[i])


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
        _pack_rows(states, likelihoods, shifts)
    prior, weights, spare = work[0], work[1], work[2]
    # Scales are multiplied up for as long as that is safe, which saves a logarithm at most steps.
    scale, log_scale = 1.0, work[3, 0]
    for t in range(at(first), at(stop)):
        row = _row(rows, t)
        if keep == PRIOR_LOGS:
            _unscale(prior, log_scale + math.log(scale), table[t])
        lazy = keep != PLAIN and t + at(1) < at(stop)
        total = _multiply(states, prior, likelihoods[row], weights, lazy)
        log_scale += shifts[row]
        if total > 0:
            scale *= total
        else:
            log_scale += total
        if scale < _TINY:
            scale, log_scale = 1.0, log_scale + math.log(scale)
        if keep == PACKED:
            for j in range(at(states)):
                table[t, j] = weights[j]
        elif keep == PLAIN:
            _unpack(states, weights, table[t])
        elif keep == LOGS:
            _unscale(weights, log_scale + math.log(scale), table[t])
        _propagate(states, weights, links, prior, spare)
    work[3, 0] = log_scale + math.log(scale)


@jit
def _unscale(packed: Array, log_scale: float, out: Array) -> None:
    for j in range(len(out)):
        out[j] = _log(packed[j]) + log_scale


@jit
def _unpack(states: int, packed: Array, out: Array) -> None:
    small = False
    for j in range(at(states)):
        out[j] = packed[j]
        small |= packed[j] < 0
    if small:
        for j in range(len(out)):
            if out[j] < 0:
                out[j] = math.exp(out[j])


@jit
def _add_pairs(
    states: int, posterior: Array, work: Array, matrix: Array, logs: Array, out: Array
) -> None:
    """out[i, j] += posterior[i] * matrix[i, j] * ahead[j] / beta[i]; `logs` is log(matrix)."""
    beta, ahead, plain = work[0], work[1], work[2]
    _unpack(states, ahead, plain)
    for i in range(at(states)):
        if beta[i] > 0:
            share = posterior[i] / beta[i]
            for j in range(at(states)):
                out[i, j] += share * matrix[i, j] * plain[j]
        elif posterior[i] > 0:
            for j in range(len(out)):
                if matrix[i, j] > 0:
                    out[i, j] += posterior[i] * math.exp(logs[i, j] + _log(ahead[j]) - beta[i])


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
            _multiply(states, beta, likelihoods[_row(rows, t + 1)], ahead, True)
            _propagate(states, ahead, back_links, beta, spare)
        posterior = table[at(t)]
        _multiply(states, posterior, beta, spare, False)
        _unpack(states, spare, posterior)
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
        best += _lower(states, logs[_row(rows, t)], scores)
        for j in range(n):
            scores[j] += prior[j]
        # Now and then is enough to keep the precision, and the next step need not wait for it.
        if abs(_largest(states, scores)) > 1000:
            best += _lower(states, scores, scores)
        _product(states, scores, log_matrix, prior, True)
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
    best, choice = _NEVER, at(0)
    for i in range(at(states)):
        score = scores[i] + log_matrix[i, state]
        choice = i if score > best else choice
        best = _larger(score, best)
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
