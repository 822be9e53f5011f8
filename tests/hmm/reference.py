"""Slow and plain versions of everything, in logarithms, to compare against."""

import itertools

import numpy as np
from hypothesis import strategies as st

from seamcarve.hmm import HMM, Gaussian

log_sum = np.logaddexp.reduce


def logs(model, observations):
    """Log start (N), transition (N x N) and emission likelihoods (T x N)."""
    with np.errstate(divide="ignore"):
        if isinstance(model.emission, Gaussian):
            means, variances = model.emission.means, model.emission.variances
            squares = (np.asarray(observations)[:, None] - means) ** 2 / variances
            densities = -(squares + np.log(2 * np.pi * variances)) / 2
            emitted = densities.reshape(len(observations), len(means), -1).sum(axis=2)
        else:
            emitted = np.log(model.emission.T[np.asarray(observations)])
        return np.log(model.start), np.log(model.transition), emitted


def path_scores(paths, start, transition, emitted):
    moves = transition[paths[..., :-1], paths[..., 1:]].sum(axis=-1)
    return start[paths[..., 0]] + moves + emitted[np.arange(len(emitted)), paths].sum(axis=-1)


def every_path(model, observations):
    """All N ** T paths, and the log of each one's joint probability with the observations."""
    paths = np.array(list(itertools.product(range(len(model.start)), repeat=len(observations))))
    return paths, path_scores(paths, *logs(model, observations))


def log_tables(model, observations):
    start, transition, emitted = logs(model, observations)
    forward, backward = [start + emitted[0]], [np.zeros_like(start)]
    for now, later in zip(emitted[1:], emitted[:0:-1], strict=True):
        forward.append(log_sum(forward[-1][:, None] + transition, axis=0) + now)
        backward.append(log_sum(transition + later + backward[-1], axis=1))
    return np.array(forward), np.array(backward[::-1])


def random_model(seed, states, features):
    """With `features` None, of five symbols; otherwise Gaussian, of that trailing shape."""
    random = np.random.default_rng(seed)
    if features is None:
        emission = random.dirichlet(np.ones(5), states)
    else:
        shape = (states, *features)
        emission = Gaussian(random.normal(0, 1, shape), random.uniform(0.5, 2, shape))
    ones = np.ones(states)
    return HMM(random.dirichlet(ones), random.dirichlet(ones, states), emission)


@st.composite
def harsh_cases(draw, *, states, steps):
    """A model full of zero and vanishing probabilities, and observations that it need not like."""

    def array(values, *shape):
        size = int(np.prod(shape))
        return np.reshape(draw(st.lists(values, min_size=size, max_size=size)), shape)

    def rows(count, length):
        sizes = st.sampled_from([0, 1, 0.3, 1e-9, 1e-70, 1e-124, 1e-149, 1e-151, 1e-200, 1e-320])
        weights = array(sizes, count, length).astype(float)
        weights[np.arange(count), array(st.integers(0, length - 1), count)] = 1
        return weights / weights.sum(axis=1, keepdims=True)

    n, length = draw(st.sampled_from(states)), draw(st.integers(1, steps))
    if draw(st.booleans()):
        emission, observations = rows(n, 3), array(st.integers(0, 2), length)
    else:
        emission = Gaussian(array(st.floats(-30, 30), n), array(st.floats(0.1, 4), n))
        observations = array(st.floats(-60, 60), length)
    return HMM(rows(1, n)[0], rows(n, n), emission), observations
