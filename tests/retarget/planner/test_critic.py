import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamcarve.base.sizes import Axis
from seamcarve.kernels.layout import WEIGHT_BITS
from seamcarve.retarget.planner import critic
from seamcarve.retarget.planner.windows import Windows, running
from tests.pictures import seeds


def scene_and_windows(seed, strained):
    random = np.random.default_rng(seed)
    maps = random.random((8, 9, 30)) ** 4
    edges = running(random.uniform(0.5, 1.5, (30, 2)) ** strained).T
    row, length = np.array([0, 1, 1]), random.uniform(8, 20, 3)
    offset = random.random(3) * (edges[row, -1] - length)
    return maps, Windows.at(edges, row, offset, length)


@given(seeds, st.booleans())
def test_a_band_holds_the_mean_or_the_sum_of_the_columns_under_it(seed, strained):
    maps, windows = scene_and_windows(seed, strained)
    sums = critic.profiles(maps)
    bands, _ = critic.describe(sums, 9, windows)
    for seen, row, offset, length in zip(bands, *windows[1:4], strict=True):
        edges, knots = windows.edges[row], offset + length * critic._KNOTS
        ends = np.interp(knots, edges, np.arange(31))
        totals = np.diff([np.interp(ends, np.arange(31), each) for each in sums.T]).T
        shown = np.diff(knots.clip(0, edges[-1])) / np.diff(knots)
        totals[:, :16] *= (shown / np.diff(ends).clip(1e-3))[:, None]
        np.testing.assert_allclose(seen, totals, atol=2)


@pytest.mark.parametrize("axis", Axis)
def test_the_odds_are_those_of_plain_numpy(axis):
    maps, windows = scene_and_windows(0, True)
    net, sums = np.load(critic.WEIGHTS), critic.profiles(maps)
    bands, outline = critic.describe(sums, 9, windows)
    seen = np.hstack([bands.reshape(3, -1), outline]) / critic.ONE
    hidden = seen @ net["weights"][axis].T / 2**WEIGHT_BITS + net["bias"][axis] / critic.ONE
    expected = hidden.clip(0) @ net["out"] / 2**WEIGHT_BITS + net["offset"]
    np.testing.assert_allclose(critic.odds(sums, 9, windows, axis), expected, atol=0.01)
