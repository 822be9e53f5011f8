from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import seamcarve
from tests import reference
from tests.image.test_masks import assert_rigid
from tests.pictures import blots, codes_of, noise, numbered, seeds

carve = partial(seamcarve.remove_object, method="carve")


@given(st.data(), seeds, st.sampled_from([None, "vertical", "horizontal"]), st.booleans())
def test_every_marked_pixel_goes(data, seed, direction, shrink):
    image, mask = numbered(24, 28, seed), data.draw(blots((24, 28)))
    result = carve(image, mask, direction=direction, shrink=shrink)
    assert not np.isin(codes_of(image)[mask], codes_of(result)).any()
    same = (result.shape[0] == 24, result.shape[1] == 28)
    if shrink:
        assert (
            same
            in {"vertical": [(1, 0)], "horizontal": [(0, 1)], None: [(1, 0), (0, 1)]}[direction]
        )
    else:
        assert all(same)


def test_it_equals_the_reference_with_a_reward_for_marked_pixels():
    image, mask = noise(30, 40), np.zeros((30, 40), bool)
    mask[5:20, 10:17] = True
    result = carve(image, mask, direction="vertical", shrink=True)
    assert np.array_equal(result, reference.narrowed(image, 33, bias=-1e9 * mask))


@pytest.mark.parametrize(("box", "shape"), [((9, 5, 3, 20), (30, 37)), ((5, 9, 20, 3), (27, 40))])
def test_the_cheaper_direction_is_chosen(box, shape):
    assert carve(noise(30, 40), box=box, shrink=True).shape[:2] == shape


def test_cost_counts_for_more_than_the_number_of_seams():
    stripes = np.tile(noise(1, 40, 0), (30, 1))
    assert carve(stripes, box=(9, 5, 3, 9), shrink=True).shape == (21, 40)


def test_protection_is_honoured_and_can_decide_the_direction():
    image, protect = numbered(30, 40), np.zeros((30, 40), bool)
    protect[2:4] = True
    result = carve(image, box=(9, 9, 2, 9), protect=protect)
    assert_rigid(image, protect, result)
    assert not np.isin(codes_of(image)[9:18, 9:11], codes_of(result)).any()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "nothing is marked"),
        ({"box": (0, 0, 40, 30)}, "nothing would be left"),
        ({"box": [(0, 9, 40, 2), (9, 0, 2, 30)]}, "spans the picture"),
        ({"box": (5, 5, 4, 4), "protect_box": (8, 7, 4, 4)}, "2 pixels are marked both"),
        ({"box": (5, 5, 4, 4), "protect_box": [(0, 0, 40, 2), (0, 0, 2, 30)]}, "no seam can reach"),
    ],
)
def test_what_cannot_be_removed_is_refused(options, words):
    with pytest.raises(seamcarve.SeamcarveError, match=words):
        carve(noise(30, 40), **options)
