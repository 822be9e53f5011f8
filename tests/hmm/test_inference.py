import numpy as np
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose, assert_array_equal

from seamcarve.hmm import HMM, chain, viterbi
from tests.hmm import reference

TABLES = ["filter", "posterior", "pairwise_posterior", "log_forward", "log_backward"]


@pytest.mark.parametrize(
    ("parameters", "observations", "likelihood", "path", "joint"),
    [
        (
            ([0.6, 0.4], [[0.7, 0.3], [0.4, 0.6]], [[0.1, 0.4, 0.5], [0.6, 0.3, 0.1]]),
            [0, 1, 2],
            0.033612,
            [1, 0, 0],
            0.01344,
        ),
        (
            ([1, 0], [[0.6, 0.4], [0, 1]], [[0.8, 0.2], [0.3, 0.7]]),
            [0, 0, 1],
            0.2208,
            [0, 0, 1],
            0.10752,
        ),
    ],
)
def test_worked_examples(parameters, observations, likelihood, path, joint):
    model = HMM(*parameters)
    assert np.exp(model.log_likelihood(observations)) == pytest.approx(likelihood, rel=1e-12)
    found, log_probability = model.viterbi(observations)
    assert found.tolist() == path
    assert np.exp(log_probability) == pytest.approx(joint, rel=1e-12)


@settings(max_examples=150)
@given(reference.harsh_cases(states=[1, 2, 3, 5], steps=5))
def test_everything_equals_brute_force(case):
    model, observations = case
    paths, scores = reference.every_path(model, observations)
    total = reference.log_sum(scores)
    assert model.log_likelihood(observations) == pytest.approx(total, rel=1e-11, abs=1e-11)

    weights = np.exp(scores - total) if total > -np.inf else np.zeros(len(paths))
    visits = np.eye(len(model.start))[paths]
    posterior = np.einsum("p,pti->ti", weights, visits)
    pairs = np.einsum("p,pti,ptj->tij", weights, visits[:, :-1], visits[:, 1:])
    assert_allclose(model.posterior(observations), posterior, rtol=1e-8, atol=1e-300)
    assert_allclose(model.pairwise_posterior(observations), pairs, rtol=1e-8, atol=1e-170)
    assert_allclose(model.filter(observations)[-1], posterior[-1], rtol=1e-8, atol=1e-300)

    path, best = model.viterbi(observations)
    assert best == pytest.approx(scores.max(), rel=1e-11, abs=1e-11)
    taken = reference.path_scores(path, *reference.logs(model, observations))
    assert taken == pytest.approx(best, rel=1e-11, abs=1e-11)


@given(reference.harsh_cases(states=[2, 3, 6, 9], steps=40))
def test_log_tables_equal_the_plain_recurrences(case):
    model, observations = case
    forward, backward = reference.log_tables(model, observations)
    assert_allclose(model.log_forward(observations), forward, rtol=1e-11, atol=1e-9)
    assert_allclose(model.log_backward(observations), backward, rtol=1e-11, atol=1e-9)


@pytest.mark.parametrize("features", [None, (2,)])
def test_working_in_spans_changes_nothing(monkeypatch, features):
    model = reference.random_model(0, 3, features)
    _, observations = model.sample(50, seed=0)

    def results():
        tables = [getattr(model, name)(observations) for name in TABLES]
        return [*tables, *model.viterbi(observations), model.log_likelihood(observations)]

    whole = results()
    monkeypatch.setattr(chain, "_CELLS_PER_SPAN", 1300)
    assert len(chain.spans(50, 3)) == 8
    for found, expected in zip(results(), whole, strict=True):
        assert_allclose(found, expected, rtol=1e-12)


@pytest.mark.parametrize("features", [None, (), (2,)])
def test_observations_may_have_any_layout_and_are_left_alone(features):
    model = reference.random_model(1, 3, features)
    _, observations = model.sample(20, seed=0)
    before, expected = observations.copy(), model.posterior(observations)
    swapped = observations.astype(observations.dtype.newbyteorder())
    strided = observations.repeat(2, axis=0)[::2]
    for variant in (swapped, strided, np.asfortranarray(before), before.tolist(), before * 1.0):
        assert_array_equal(model.posterior(variant), expected)
    assert_array_equal(observations, before)


def test_viterbi_takes_scores_that_are_not_probabilities():
    scores = np.array([[5.0, 1, 0], [0, 1, 9], [0, 3, 1]])
    band = [[0, 0, -np.inf], [0, 0, 0], [-np.inf, 0, 0]]
    path, total = viterbi([0, 0, 0], band, scores)
    assert (path.tolist(), total) == ([1, 2, 1], 13)
    assert scores[0].tolist() == [5, 1, 0]


@pytest.mark.parametrize("states", [2, 4, 7])
def test_viterbi_ties_go_to_the_lowest_state(states):
    best = np.array([states - 2, 0, states - 1, states - 2])
    scores = np.where(np.arange(states) >= best[:, None], 0, -1)
    path, _ = viterbi(np.zeros(states), np.zeros((states, states)), scores)
    assert_array_equal(path, best)
