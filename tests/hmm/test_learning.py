import pickle

import numpy as np
import pytest
from hypothesis import assume, given
from numpy.testing import assert_allclose, assert_array_equal

from seamcarve.hmm import HMM, Gaussian
from tests.hmm.reference import harsh_cases, random_model


@given(harsh_cases(states=[1, 2, 3, 5], steps=30))
def test_the_likelihood_never_falls(case):
    model, observations = case
    first = model.log_likelihood(observations)
    assume(first > -np.inf)
    fitted, history = model.fit([observations], iterations=12, tolerance=None)
    assert len(history) == 12
    assert history[0] == first
    assert np.diff([*history, fitted.log_likelihood(observations)]).min() > -1e-9
    assert not fitted.transition[model.transition == 0].any()
    assert_allclose([fitted.start.sum(), *fitted.transition.sum(axis=1)], 1)


@pytest.mark.parametrize("features", [None, (), (2,)])
def test_fitting_leaves_the_model_unchanged(features):
    model = random_model(0, 3, features)
    before = repr(model)
    fitted, _ = model.fit([model.sample(100, seed=0)[1]], iterations=3)
    assert repr(model) == before != repr(fitted)
    assert repr(pickle.loads(pickle.dumps(fitted))) == repr(fitted)


def test_a_model_is_learnt_back_from_its_samples():
    truth = HMM([1, 0], [[0.9, 0.1], [0.3, 0.7]], Gaussian([1e9, 1e9 + 4], [1, 2]))
    guess = HMM([0.5, 0.5], [[0.5, 0.5]] * 2, Gaussian([1e9 + 1, 1e9 + 2], [5, 5]))
    fitted, history = guess.fit((truth.sample(2000, seed=i)[1] for i in range(5)), tolerance=0.01)
    assert np.diff(history)[-1] < 0.01 <= np.diff(history)[:-1].min()
    assert_allclose(fitted.transition, truth.transition, atol=0.02)
    assert_allclose(fitted.emission.means - 1e9, [0, 4], atol=0.1)
    assert_allclose(fitted.emission.variances, [1, 2], atol=0.15)


def test_a_state_that_is_never_visited_keeps_its_parameters():
    chain = [1, 0], [[1, 0], [0.4, 0.6]]
    fitted, _ = HMM(*chain, [[0.5, 0.5], [0.2, 0.8]]).fit([[0, 0, 0, 1]])
    assert_array_equal(fitted.transition, chain[1])
    assert_allclose(fitted.emission, [[0.75, 0.25], [0.2, 0.8]])
    fitted, _ = HMM(*chain, Gaussian([0, 7], [1, 3])).fit([[1, 5]])
    assert_allclose([fitted.emission.means, fitted.emission.variances], [[3, 7], [4, 3]])


@pytest.mark.parametrize(("minimum", "floor"), [(None, 4e-9), (0.25, 0.25)])
def test_a_variance_stops_at_its_floor(minimum, floor):
    model = HMM([1], [[1]], Gaussian([0], [4], min_variance=minimum))
    fitted, _ = model.fit([[2, 2, 2]], iterations=5, tolerance=None)
    assert_allclose(fitted.emission.variances, [floor])
