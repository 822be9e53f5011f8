import itertools

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse.linalg import spsolve

from seamcarve.retarget.removal.labelling import cheapest, links_of
from seamcarve.retarget.removal.poisson import Poisson
from tests.pictures import seeds


@given(seeds, st.integers(1, 50), st.integers(1, 50))
def test_poisson_equals_a_direct_solver(seed, height, width):
    random, size = np.random.default_rng(seed), height * width
    free = random.random((height, width)) < 0.97
    links = np.where(random.random((2, height, width)) < 0.1, 0.01, 1).astype(np.float32)
    links[0, :, -1] = links[1, -1] = 0
    sources = random.normal(0, 0.1, free.shape).astype(np.float32)
    matrix = sparse.eye(size) * 0.01
    for weights, stride in zip(links.reshape(2, -1), (1, width), strict=True):
        difference = sparse.eye(size, k=stride) - sparse.eye(size)
        matrix += difference.T @ sparse.diags(weights) @ difference
    wanted, inside = np.zeros(size), np.flatnonzero(free)
    wanted[inside] = spsolve(matrix.tocsr()[inside][:, inside], sources[free].astype(float))
    assert np.abs(Poisson(free, links, 0.01).solve(sources).ravel() - wanted).max() < 0.004


@given(seeds, st.sampled_from([[[1] * 6], [[1]] * 6, [[0, 1, 0], [1, 1, 1], [1, 0, 1]]]))
def test_labels_without_a_loop_are_the_cheapest_of_all(seed, layout):
    random, links = np.random.default_rng(seed), links_of(np.argwhere(layout))
    own, pairs = random.random((6, 3)) * 1000, random.random((6, 2, 3, 3)) * 1000

    def cost(labels):
        return own[range(6), labels].sum() + sum(
            pairs[node, way, labels[node], labels[links[node, way]]]
            for node, way in np.argwhere(links[:, :2] >= 0)
        )

    least = min(map(cost, itertools.product(range(3), repeat=6)))
    assert cost(cheapest(own, pairs, links)) < least + 1
