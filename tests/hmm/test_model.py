"""Making a model, sampling from it, and what it says about bad input."""

import re
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from seamcarve.base.errors import ModelError
from seamcarve.hmm import HMM, Gaussian, viterbi

START, MOVES, EMITS = [0, 1], [[0.7, 0.3], [0.4, 0.6]], [[0.2, 0.8, 0], [0, 0.5, 0.5]]
SYMBOLS = HMM(START, MOVES, EMITS)
VECTORS = HMM(START, MOVES, Gaussian([[0, 10], [5, -5]], [[1, 4], [9, 0.25]]))

MISTAKES = {
    "start sums to 1.1, but must sum to 1": lambda: HMM([0.5, 0.6], MOVES, EMITS),
    "row 1 of transition sums to 0.9": lambda: HMM(START, [[1, 0], [0.4, 0.5]], EMITS),
    "row 0 of emission sums to inf": lambda: HMM(START, MOVES, [[np.inf], [1]]),
    "transition[0, 1] is -0.5": lambda: HMM(START, [[1.5, -0.5], [0, 1]], EMITS),
    "start[0] is nan": lambda: HMM([np.nan, 1], MOVES, EMITS),
    "start must have shape (states,), not (1, 2)": lambda: HMM([START], MOVES, EMITS),
    "transition must have shape (2, 2), not (3, 3)": lambda: HMM(START, np.eye(3), EMITS),
    "emission must have shape (2, symbols), not (3, 3)": lambda: HMM(START, MOVES, np.eye(3)),
    "the rows of emission differ in length": lambda: HMM(START, MOVES, [[1], [0.5, 0.5]]),
    "means must have shape (2,), not (1,)": lambda: HMM(START, MOVES, Gaussian([0], [1])),
    "means must have shape (states,) or (states, features)": lambda: Gaussian(0, 1),
    "variances must have shape (2,), not (1,)": lambda: Gaussian([0, 1], [1]),
    "variances[1] is 0.0": lambda: Gaussian([0, 1], [1, 0]),
    "means[0] is inf": lambda: Gaussian([np.inf], [1]),
    "min_variance is 2": lambda: Gaussian([0], [1], min_variance=2),
    "[1] is 3, but symbols are whole numbers from 0 to 2": lambda: SYMBOLS.filter([0, 3]),
    "observations[0] is -1": lambda: SYMBOLS.viterbi([-1]),
    "observations[0] is 0.5": lambda: SYMBOLS.posterior([0.5]),
    "observations must not be empty": lambda: SYMBOLS.log_likelihood([]),
    "observations must hold real numbers": lambda: SYMBOLS.log_likelihood(["walk"]),
    "observations must have shape (steps,), not (1, 2)": lambda: SYMBOLS.filter([[0, 1]]),
    "observations must have shape (steps, 2), not (2,)": lambda: VECTORS.filter([0, 1]),
    "observations[0, 1] is nan": lambda: VECTORS.filter([[0, np.nan]]),
    "steps must be a whole number": lambda: SYMBOLS.sample(2.5),
    "write fit([observations])": lambda: SYMBOLS.fit(np.array([1, 2])),
    "at least one sequence": lambda: SYMBOLS.fit([]),
    "sequences[1][0] is 7": lambda: SYMBOLS.fit([[1], [7]]),
    "sequences[1] is impossible under this model at step 0": lambda: SYMBOLS.fit([[1], [0, 1]]),
    "iterations must be a whole number, 1 or more": lambda: SYMBOLS.fit([[1]], iterations=0),
    "tolerance must be 0 or more": lambda: SYMBOLS.fit([[1]], tolerance=-1),
    "log_likelihoods must have shape (steps, 1)": lambda: viterbi([0], [[0]], [[0, 0]]),
    "log_transition[0, 0] is inf": lambda: viterbi([0], [[np.inf]], [[0]]),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_errors_name_the_cause(message):
    with pytest.raises(ModelError, match=re.escape(message)):
        MISTAKES[message]()


def test_parameters_are_copied_and_read_only():
    moves = np.array(MOVES)
    model = HMM(START, moves, EMITS)
    moves[:] = 0
    assert_array_equal(model.transition, MOVES)
    fitted, _ = model.fit([[1, 2]])
    gaussian = VECTORS.emission
    arrays = fitted.start, fitted.transition, fitted.emission, gaussian.means, gaussian.variances
    assert not any(array.flags.writeable for array in arrays)


def test_rounding_in_a_distribution_is_forgiven_and_removed():
    model = HMM(np.full(3, 1 / 3, np.float32), np.eye(3), np.eye(3))
    assert model.start.sum() == pytest.approx(1, abs=1e-15)


def test_a_seed_repeats_a_sample():
    first = SYMBOLS.sample(50, seed=3)
    assert_array_equal(first, SYMBOLS.sample(50, seed=np.random.default_rng(3)))
    assert not np.array_equal(first, SYMBOLS.sample(50, seed=4))


def test_samples_follow_the_model():
    states, symbols = SYMBOLS.sample(100_000, seed=0)
    assert states[0] == 1
    for expected, pairs in ((MOVES, (states[:-1], states[1:])), (EMITS, (states, symbols))):
        counts = np.zeros_like(expected)
        np.add.at(counts, pairs, 1)
        assert_allclose(counts / counts.sum(axis=1, keepdims=True), expected, rtol=0.03)


def test_gaussian_samples_have_their_states_moments():
    states, points = VECTORS.sample(100_000, seed=0)
    groups = [points[states == state] for state in (0, 1)]
    assert_allclose([each.mean(axis=0) for each in groups], VECTORS.emission.means, atol=0.05)
    assert_allclose([each.var(axis=0) for each in groups], VECTORS.emission.variances, rtol=0.03)


def test_importing_loads_neither_numba_nor_scipy():
    code = "import sys, seamcarve.hmm; print({'numba', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
