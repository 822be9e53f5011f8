"""The path through tables of costs that are written by hand, so no detector is involved."""

import numpy as np

from seamcarve.video.path import path_through

PLACES, WINDOW = np.arange(130), 60
SAMPLED, TIMES = np.arange(81) / 4, np.arange(601) / 30


def costs_near(centres):
    return np.minimum(30 * ((PLACES - np.asarray(centres)[:, None]) / WINDOW) ** 2, 6)


def path(costs):
    return path_through(costs, SAMPLED, TIMES, 1 / WINDOW)


def test_it_holds_still_for_a_subject_that_sways_or_is_missed():
    costs = costs_near(90 + 6 * np.sin(SAMPLED) + np.random.default_rng(0).normal(0, 2, 81))
    costs[30:32] = costs_near([10, 10])
    found = path(costs)
    assert np.ptp(found) < 1e-9
    assert abs(found[0] - 90) <= 3


def test_it_holds_then_pans_one_way_smoothly_then_holds():
    centres = np.interp(TIMES, [8, 12], [15, 115])
    found = path(costs_near(np.interp(SAMPLED, TIMES, centres)))
    speeds = np.diff(found).round(9)
    moving = np.flatnonzero(speeds)
    assert 7 * 30 < moving[0] < moving[-1] < 13 * 30
    assert (speeds[moving[0] : moving[-1]] > 0).all()
    assert abs(np.diff(speeds)).max() < 0.1
    assert abs(found - centres).max() < WINDOW / 5


def test_it_stays_with_one_of_two_who_take_turns_to_seem_better():
    lead = 0.8 * np.sin(2 * SAMPLED)[:, None]
    found = path(np.minimum(costs_near([15] * 81) + lead, costs_near([115] * 81) - lead))
    assert set(found.round()) in ({15}, {115})
