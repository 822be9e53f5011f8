"""exp and log, spelt out: a loop that calls the C library's cannot be vectorised."""

import math

import numpy as np

from seamcarve.kernels.jit import jit

_LN2_HIGH = 0.6931471803691238  # Its multiples are exact.
_LN2_LOW = 1.9082149292705877e-10
_EXP = tuple(1 / math.factorial(power) for power in range(13, -1, -1))
_ATANH = tuple(1 / power for power in range(23, 0, -2))
_ROOT3 = math.sqrt(3)


@jit
def exp_of(x: float) -> float:
    """For x from -700 to 0."""
    twos = np.int32(x * (1 / math.log(2)) - 0.5)
    rest, series = x - twos * _LN2_HIGH - twos * _LN2_LOW, 0.0
    for coefficient in _EXP:
        series = series * rest + coefficient
    return series * np.int64((twos + 1023) << 52).view(np.float64)


@jit
def log_of(x: float) -> float:
    """For x from 1 to 3, and good to 1e-14."""
    ratio, series = (x - _ROOT3) / (x + _ROOT3), 0.0
    for coefficient in _ATANH:
        series = series * (ratio * ratio) + coefficient
    return 2.0 * ratio * series + math.log(_ROOT3)
