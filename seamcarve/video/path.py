"""The window's way through one shot: a Viterbi path whose states are a place and a speed."""

import numpy as np

from seamcarve.image.pixels import Array
from seamcarve.retarget.planner.windows import between
from seamcarve.video.survey import INTERVAL

# Prices, in the planner's unit for one second. Distances are in lengths of the window.
_START = 0.8  # for starting or stopping, and twice for turning back
_TRAVEL = 1.5
_ACCELERATION = 0.4  # for its square
# A place that is within this of a frame's best is nearly as good. Otherwise, in a long shot, any
# trifle would in the end pay for a move.
_TOLERANCE, _TRIFLE = 0.2, 0.05
_FASTEST = 24  # places in a step
_EASE, _FINE = 3, 8  # A change of speed is spread over so many steps, of so many parts each.


def path_through(costs: Array, sampled: Array, times: Array, spacing: float) -> Array:
    """The place at each of `times`, which need not be whole.

    `costs` has a row for each of the times `sampled`, and a column for each of some evenly spaced
    places. `spacing` is their distance, in lengths of the window.
    """
    excess = costs - costs.min(axis=1, keepdims=True)
    excess = np.maximum(excess - _TOLERANCE, 0) + _TRIFLE * excess
    if len(sampled) == 1:
        return np.full(len(times), excess.argmin())
    # A frame that is held for an hour needs no more steps than one held for a second.
    steps = int(np.clip(round((times[-1] - times[0]) / INTERVAL), 1, 4 * len(sampled)))
    clock, step = np.linspace(times[0], times[-1], steps + 1, retstep=True)
    rows = np.interp(clock, sampled, np.arange(len(sampled)))
    places = _viterbi(between(excess, rows) * step, spacing, float(step))

    fine = np.linspace(times[0], times[-1], steps * _FINE + 1)
    kernel = np.hanning(_EASE * _FINE + 1)
    padded = np.pad(np.interp(fine, clock, places), len(kernel) // 2, "edge")
    return np.asarray(np.interp(times, fine, np.convolve(padded, kernel / kernel.sum(), "valid")))


def _viterbi(costs: Array, spacing: float, step: float) -> Array:
    """`hmm`'s prices every pair of states, but here a place and a speed fix the last place."""
    count = costs.shape[1]
    speeds = np.arange(-_FASTEST, _FASTEST + 1)
    ways, resting = np.sign(speeds), _START * (speeds != 0)
    changing = _ACCELERATION * ((speeds[:, None] - speeds) * spacing / step) ** 2 / step
    changing += _START * abs(ways[:, None] - ways) + _TRAVEL * spacing * abs(speeds[:, None])
    origins = np.arange(count)[:, None] - speeds
    outside = np.where((origins < 0) | (origins >= count), np.inf, 0)
    arrivals = origins.clip(0, count - 1), np.arange(len(speeds))

    totals = costs[0][:, None] + resting  # By place, and by the speed that it was reached at.
    earlier = np.zeros((len(costs), *totals.shape), np.uint8)
    for now in range(1, len(costs)):
        leaving = totals[:, None, :] + changing  # By place, new speed and old speed.
        best = leaving.argmin(axis=2)
        earlier[now] = best[arrivals]
        totals = leaving[*arrivals, earlier[now]] + outside + costs[now][:, None]

    place, speed = divmod(int((totals + resting).argmin()), len(speeds))
    places = np.zeros(len(costs))
    for now in reversed(range(len(costs))):
        places[now] = place
        place, speed = place - speeds[speed], earlier[now, place, speed]
    return places
