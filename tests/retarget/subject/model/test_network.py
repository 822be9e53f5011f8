"""The network, against numbers from transformers 5.27's Dinov2Model after nine layers."""

import numpy as np
import pytest

from seamcarve.retarget.subject.model import load


def test_features_and_attention_are_those_of_transformers():
    places = np.indices((70, 112, 3))
    _, features, attention = load()(
        (places.prod(axis=0) // 7 + places.sum(axis=0)).astype(np.uint8)
    )
    assert features[0, 0, :4] == pytest.approx([1.4087, -9.8741, -1.2347, 2.3357], abs=0.02)
    assert features[2, 5, 100:104] == pytest.approx([-0.5875, -2.8674, 0.6288, 0.4011], abs=0.02)
    assert features[4, 7, -4:] == pytest.approx([-0.0193, 0.6379, 0.0049, -10.6188], abs=0.02)
    looks = 100 * attention[2, 5, [0, 20, 40, 53]]
    assert looks == pytest.approx([1.3351, 0.0557, 0.6923, 0.4623], rel=0.01)
