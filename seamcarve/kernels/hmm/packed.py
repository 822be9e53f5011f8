"""Arithmetic on probabilities that never underflows.

Scaled probabilities are fast, but lose a state that falls 1e-308 behind, which may later be the
only one left. Logarithms lose nothing, and are slow. So probabilities here are *packed*: a positive
number is the probability itself, and a negative one is the logarithm of a probability too small to
multiply safely (-inf for zero). Sums run over the positive ones, and only a sum so small that the
others could matter is redone in logarithms.

`states` is N, passed apart from the shapes so that it can be built in.
"""

import math
import sys

from seamcarve.kernels.hmm.layout import FEW_STATES
from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.series import exp_of

TINY = 1e-150  # The product of two of these is still a normal number.
_LOG_TINY = math.log(TINY)
_SAFE = 1e-125  # In a sum this large, terms under TINY are lost in the rounding.
NEVER = -math.inf
_HUGE = sys.float_info.max


@jit
def larger(a: float, b: float) -> float:
    """One instruction, where the built-in `max` also looks out for NaN."""
    return a if a > b else b


@jit
def _pack(log: float) -> float:
    """For log <= 0."""
    return exp_of(larger(log, _LOG_TINY)) if log > _LOG_TINY else log


@jit
def log_of(packed: float) -> float:
    return math.log(packed) if packed > 0 else packed


@jit
def largest(states: int, values: Array) -> float:
    top: float = values[0]
    for j in range(at(states)):
        top = larger(values[j], top)
    return top


@jit
def lower(states: int, logs: Array, out: Array) -> float:
    """Shift logarithms so that the largest is 0, unless all are -inf. Returns that largest."""
    top = largest(states, logs)
    shift = larger(top, -_HUGE)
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
def pack_rows(states: int, logs: Array, shifts: Array) -> None:
    """Pack each row of logarithms in place, relative to its largest, which goes to `shifts`."""
    for k in range(at(len(logs))):
        shifts[k] = lower(states, logs[k], logs[k])
    cells = logs.flat
    for i in range(at(logs.size)):
        cells[i] = _pack(cells[i])


@jit
def unpack(states: int, packed: Array, out: Array) -> None:
    small = False
    for j in range(at(states)):
        out[j] = packed[j]
        small |= packed[j] < 0
    if small:
        for j in range(len(out)):
            if out[j] < 0:
                out[j] = math.exp(out[j])


@jit
def unscale(packed: Array, log_scale: float, out: Array) -> None:
    for j in range(len(out)):
        out[j] = log_of(packed[j]) + log_scale


@jit
def _multiply_logs(a: Array, b: Array, out: Array) -> float:
    """`multiply`, for when every product is small."""
    for j in range(len(out)):
        out[j] = log_of(a[j]) + log_of(b[j])
    top = lower(len(out), out, out)
    if top == NEVER:
        return top
    total = 0.0
    for j in range(len(out)):
        total += math.exp(out[j])
    log_total = math.log(total)
    for j in range(len(out)):
        out[j] = _pack(out[j] - log_total)
    return top + log_total


@jit
def multiply(states: int, a: Array, b: Array, out: Array, lazy: bool) -> float:
    """out = a * b, divided by its sum. Returns the divisor. All are packed.

    If `lazy`, the divisor is 1 while the sum is far from underflow: the next step would have to
    wait for a division.
    """
    total, small = 0.0, False
    for j in range(at(states)):
        out[j] = product = larger(a[j], 0.0) * larger(b[j], 0.0)
        total += product
        small |= product <= TINY
    if not small and lazy and total > 1e-30:
        return 1.0
    if total < _SAFE:
        return _multiply_logs(a, b, out)
    scale = 1 / total
    if small:
        log_total = math.log(total)
        for j in range(len(out)):
            if out[j] > TINY:
                out[j] *= scale
            else:
                out[j] = _pack(log_of(a[j]) + log_of(b[j]) - log_total)
    else:
        for j in range(at(states)):
            out[j] *= scale
    return total


@jit
def _log_dot(a: Array, b: Array) -> float:
    """The log of a dot product, from the logs of its two vectors."""
    top, total = NEVER, 0.0
    for i in range(at(len(a))):
        term = a[i] + b[i]
        if term > top:
            top, total = term, total * math.exp(top - term) + 1
        elif term - top > -50:
            total += math.exp(term - top)
    return top + math.log(total) if total > 1 else top


@jit
def _term(weight: float, link: float, maximise: bool) -> float:
    return weight + link if maximise else larger(weight, 0.0) * link


@jit
def _merge(a: float, b: float, maximise: bool) -> float:
    return larger(a, b) if maximise else a + b


@jit
def matrix_product(states: int, weights: Array, matrix: Array, out: Array, maximise: bool) -> None:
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
        out[j] = NEVER if maximise else 0.0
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
def propagate(states: int, weights: Array, links: Array, out: Array, spare: Array) -> None:
    """out = weights @ matrix, packed."""
    matrix_product(states, weights, links[0], out, False)
    small = False
    for j in range(at(states)):
        small |= out[j] < _SAFE
    if small:
        unscale(weights, 0.0, spare)
        for j in range(len(out)):
            if out[j] < _SAFE:
                out[j] = _pack(_log_dot(spare, links[2, j]))
