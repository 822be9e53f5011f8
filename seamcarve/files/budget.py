"""Find the best quality at which a file fits in so many bytes, in few encodes."""

import math
from collections.abc import Callable

ENCODES = 6
# Against the logit of the quality, the log of a photo's bytes is nearly a line of this slope.
_SLOPE, _LEAST_SLOPE = 0.6, 0.05
_UNDERSHOOT = 0.02, 0.1  # The least and the most, in the log of the size.


def best_quality(size_at: Callable[[int], int], budget: int, top: int, encodes: int) -> int:
    """The highest quality up to `top` that is found to fit, by false position; or else 1.

    `size_at` is called at most `encodes` times, and one of them is for the quality returned.
    """
    excess: dict[int, float] = {}  # The log of each size over the budget.
    fits, fails, quality = 0, top + 1, top
    for left in reversed(range(encodes)):
        excess[quality] = math.log((size := size_at(quality)) / budget)
        fits, fails = (quality, fails) if size <= budget else (fits, quality)
        if fails - fits == 1 or not left:
            break
        # The last encode is kept for the lowest quality, so only what cannot fit ever fails.
        # The guesses before it aim under the budget, so that it is seldom needed.
        if fits:
            goal = _crossing(excess, [fits, fails], 0)
        elif left > 1:
            under = min(max(excess[fails], _UNDERSHOOT[0]), _UNDERSHOOT[1])
            goal = _crossing(excess, sorted(excess)[:2], -under / (left - 1) ** 2)
        else:
            goal = -math.inf
        quality = max((q for q in range(fits + 1, fails) if _logit(q) <= goal), default=fits + 1)
    return fits or 1


def _crossing(excess: dict[int, float], through: list[int], level: float) -> float:
    """The logit at which a line through one or two of the measures has this excess."""
    low, high, slope = through[0], through[-1], _SLOPE
    if low != high:
        slope = max((excess[high] - excess[low]) / (_logit(high) - _logit(low)), _LEAST_SLOPE)
    return _logit(low) + (level - excess[low]) / slope


def _logit(quality: int) -> float:
    return math.log((quality + 10) / (110 - quality))
