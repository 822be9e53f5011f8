"""Inputs on which plain or scaled probabilities underflow."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from seamcarve.hmm import HMM, Gaussian
from tests.hmm import reference

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

# Symbol 1 favours the absorbing state, and only the first state can emit symbol 0.
LEFT_TO_RIGHT = HMM([1, 0], [[0.5, 0.5], [0, 1]], [[0.9, 0.1, 0], [0, 0.9, 0.1]])


def test_a_state_left_far_behind_can_turn_out_to_be_the_only_one():
    model, observations = LEFT_TO_RIGHT, [1] * 2000 + [0]
    only = 2000 * np.log(0.05) + np.log(0.9)
    assert model.log_likelihood(observations) == pytest.approx(only, rel=1e-12)
    assert_array_equal(model.filter(observations)[-2:].round(12), [[0, 1], [1, 0]])
    assert_allclose(model.posterior(observations), [[1, 0]] * 2001)
    assert_allclose(model.pairwise_posterior(observations), [[[1, 0], [0, 0]]] * 2000)
    path, best = model.viterbi(observations)
    assert not path.any()
    assert best == pytest.approx(only, rel=1e-12)
    forward, backward = reference.log_tables(model, observations)
    assert_allclose(model.log_forward(observations), forward, rtol=1e-11)
    assert_allclose(model.log_backward(observations), backward, rtol=1e-11)
    fitted, _ = model.fit([observations], iterations=1)
    assert_allclose(fitted.emission[0], [1 / 2001, 2000 / 2001, 0])


def test_two_explanations_that_each_vanish_in_one_direction_stay_level():
    model = HMM([0.25, 0.75], np.eye(2), [[0.9, 0.1], [0.1, 0.9]])
    observations = [0] * 1000 + [1] * 1000
    assert_allclose(model.posterior(observations), [[0.25, 0.75]] * 2000)
    assert_allclose(model.pairwise_posterior(observations), [np.diag([0.25, 0.75])] * 1999)


def test_impossible_observations_have_probability_zero():
    model, observations = LEFT_TO_RIGHT, [0, 2, 0, 1]
    assert model.log_likelihood(observations) == model.viterbi(observations)[1] == -np.inf
    assert_allclose(model.filter(observations), [[1, 0], [0, 1], [0, 0], [0, 0]])
    assert_array_equal(model.posterior(observations), np.zeros((4, 2)))
    assert_array_equal(model.pairwise_posterior(observations), np.zeros((3, 2, 2)))
    assert_array_equal(model.log_forward(observations)[2:], -np.inf)


def test_a_million_steps_match_the_closed_form():
    # With equal rows of transitions, the steps are independent.
    model = HMM([0.3, 0.7], [[0.3, 0.7]] * 2, [[0.9, 0.1], [0.2, 0.8]])
    _, observations = model.sample(1_000_000, seed=0)
    joint = model.start * model.emission.T[observations]
    each = joint.sum(axis=1, keepdims=True)
    total = pytest.approx(np.log(each).sum(), rel=1e-10)
    assert model.log_likelihood(observations) == total
    assert_allclose(model.posterior(observations), joint / each, rtol=1e-12)
    middle = model.log_forward(observations)[500_000] + model.log_backward(observations)[500_000]
    assert reference.log_sum(middle) == total
    path, best = model.viterbi(observations)
    assert_array_equal(path, joint.argmax(axis=1))
    assert best == pytest.approx(np.log(joint.max(axis=1)).sum(), rel=1e-10)


@pytest.mark.parametrize("outlier", [1e3, 1e12, 1e150])
def test_an_outlier_costs_the_other_steps_no_precision(outlier):
    model = HMM([0.5, 0.5], [[0.8, 0.2], [0.3, 0.7]], Gaussian([0, 3], [1, 2]))
    rest = [0.1, -0.5, 3.2, 2.5, 0.0]
    observations = [outlier, *rest]
    after = HMM(model.transition[1], model.transition, model.emission)
    assert_allclose(model.posterior(observations), [[0, 1], *after.posterior(rest)], rtol=1e-12)
    assert model.viterbi(observations)[0].tolist() == [1, *after.viterbi(rest)[0]]
    assert model.log_likelihood(observations) == pytest.approx(-((outlier - 3) ** 2) / 4, rel=1e-3)
    _, history = model.fit([observations], iterations=5)
    assert np.isfinite(history).all()


def test_an_outlier_is_explained_by_a_far_state_when_the_near_one_is_ruled_out():
    model = HMM([1, 0], np.eye(2), Gaussian([0, 1000], [1, 1]))
    assert model.log_likelihood([1000]) == pytest.approx(-500_000 - np.log(2 * np.pi) / 2, abs=1e-8)
    assert_array_equal(model.posterior([1000]), [[1, 0]])


def test_an_outlier_whose_log_density_overflows_counts_as_impossible():
    model = HMM([1], [[1]], Gaussian([0], [1]))
    assert model.log_likelihood([0, 1e300]) == -np.inf
    assert_array_equal(model.posterior([0, 1e300]), [[0], [0]])
