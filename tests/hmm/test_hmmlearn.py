"""Agreement with an independent implementation."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tests.hmm.reference import random_model

hmmlearn = pytest.importorskip("hmmlearn.hmm")

CLOSE = {"rtol": 1e-8, "atol": 1e-12}
pytestmark = [
    pytest.mark.parametrize("states", [2, 3, 7, 37]),
    pytest.mark.parametrize("features", [None, (), (3,)]),
]


def twin(model, features):
    states, options = len(model.start), {"init_params": "", "n_iter": 4, "tol": -np.inf}
    if features is None:
        theirs = hmmlearn.CategoricalHMM(states, **options)
        theirs.emissionprob_ = model.emission.copy()
    else:
        theirs = hmmlearn.GaussianHMM(states, covars_prior=0, **options)
        theirs.means_ = model.emission.means.reshape(states, -1).copy()
        theirs.covars_ = model.emission.variances.reshape(states, -1).copy()
    theirs.startprob_, theirs.transmat_ = model.start.copy(), model.transition.copy()
    return theirs


def test_inference_agrees(states, features):
    model = random_model(states, states, features)
    _, observations = model.sample(300, seed=1)
    theirs, columns = twin(model, features), observations.reshape(300, -1)
    assert_allclose(model.log_likelihood(observations), theirs.score(columns), rtol=0, atol=1e-8)
    assert_allclose(model.posterior(observations), theirs.predict_proba(columns), **CLOSE)
    assert_allclose(
        model.filter(observations)[99], theirs.predict_proba(columns[:100])[-1], **CLOSE
    )
    path, best = model.viterbi(observations)
    their_best, their_path = theirs.decode(columns)
    assert_allclose(best, their_best, rtol=0, atol=1e-8)
    if features is not None:  # Repeated symbols can make two paths tie.
        assert_array_equal(path, their_path)


def test_fitting_agrees(states, features):
    model, lengths = random_model(states, states, features), [400, 1, 250]
    source = random_model(99, states, features)
    sequences = [source.sample(length, seed=length)[1] for length in lengths]
    fitted, history = model.fit(sequences, iterations=4, tolerance=None)
    theirs = twin(model, features).fit(np.concatenate(sequences).reshape(sum(lengths), -1), lengths)
    assert_allclose(history, list(theirs.monitor_.history), rtol=0, atol=1e-8)
    assert_allclose(fitted.start, theirs.startprob_, **CLOSE)
    assert_allclose(fitted.transition, theirs.transmat_, **CLOSE)
    if features is None:
        assert_allclose(fitted.emission, theirs.emissionprob_, **CLOSE)
    else:
        variances = theirs.covars_.diagonal(axis1=1, axis2=2)
        assert_allclose(fitted.emission.means.ravel(), theirs.means_.ravel(), **CLOSE)
        assert_allclose(fitted.emission.variances.ravel(), variances.ravel(), **CLOSE)
