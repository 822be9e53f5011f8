import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import seamcarve
from seamcarve import SeamIndex
from tests import reference
from tests.pictures import greys, noise


@given(greys(), st.lists(st.integers(1, 200), min_size=1, max_size=4))
def test_any_width_equals_a_separate_run(image, widths):
    index = SeamIndex(image, min_width=min(widths), max_width=max(widths))
    turned = SeamIndex(image.T, min_height=min(widths), max_height=max(widths))
    for width in widths:
        expected = seamcarve.resize(image, width=width, method="carve")
        assert np.array_equal(index.resize(width), expected)
        assert np.array_equal(turned.resize(height=width), expected.T)


def test_the_order_is_the_references():
    image = noise(20, 30)
    assert np.array_equal(SeamIndex(image, min_width=18).order, reference.order([image], 12))


@pytest.mark.parametrize("width", [9, 30, 44, 80])
def test_a_layer_follows_the_picture_and_is_never_averaged(width):
    image, labels = noise(20, 30), np.arange(600).reshape(20, 30) * 1000
    carried = SeamIndex(image, min_width=9, max_width=80).resize(width, layer=labels)
    assert carried.shape == (20, width)
    assert carried.dtype == labels.dtype
    assert np.isin(carried, labels).all()
    assert (np.diff(carried) >= 0).all()
    if width <= 30:
        expected = seamcarve.resize(image, width=width, method="carve")
        assert np.array_equal(image.reshape(-1, 3)[carried // 1000], expected)
    else:
        assert np.isin(labels, carried).all()


def test_it_does_not_depend_on_the_array_that_it_was_given():
    image = noise(9, 12)
    index, expected = SeamIndex(image), reference.narrowed(image, 5)
    image[:] = 0
    assert np.array_equal(index.resize(5), expected)


def test_it_can_be_sent_to_another_process():
    index = SeamIndex(noise(9, 12), min_width=5, max_width=40, progress=lambda _: None)
    assert np.array_equal(pickle.loads(pickle.dumps(index)).resize(33), index.resize(33))


def test_what_it_cannot_give_is_refused():
    index = SeamIndex(noise(9, 20), min_width="75%")
    with pytest.raises(seamcarve.OptionError, match=r"from 15 to 25, not 14.*min_width"):
        index.resize(14)
    with pytest.raises(seamcarve.OptionError, match="no height"):
        index.resize(height=5)
    with pytest.raises(seamcarve.ImageError, match=r"\(9, 20\)"):
        index.resize(16, layer=np.zeros((20, 9)))
    with pytest.raises(seamcarve.ProtectionError, match="--width 12 or more"):
        SeamIndex(noise(9, 20), protect_box=(3, 0, 12, 9)).resize(11)
