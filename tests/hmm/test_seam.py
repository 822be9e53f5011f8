"""A seam is the Viterbi path of a trellis."""

import numpy as np
import pytest
from PIL import Image

import seamcarve


def assert_same_cost(image):
    energy = seamcarve.energy_map(image, energy="gradient")
    height, width = energy.shape
    columns = np.arange(width)
    band = np.where(abs(columns[:, None] - columns) <= 1, 0, -np.inf)
    path, score = seamcarve.hmm.viterbi(np.zeros(width), band, -energy)
    seam = seamcarve.SeamIndex(image, min_width=width - 1, energy="gradient").order == 0
    assert abs(np.diff(path)).max() <= 1
    assert -score == pytest.approx(energy[np.arange(height), path].sum(), rel=1e-10)
    assert -score == pytest.approx(energy[seam].sum(), rel=1e-10)


@pytest.mark.parametrize("shape", [(5, 5), (40, 2), (2, 30), (31, 47, 3)])
def test_viterbi_matches_the_engine_on_noise(shape):
    assert_same_cost(np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8))


def test_viterbi_matches_the_engine_on_a_photo(samples):
    with Image.open(samples / "coffee.jpg") as photo:
        assert_same_cost(np.asarray(photo))
