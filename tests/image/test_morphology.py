import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import ndimage

from seamcarve.image import morphology

GRIDS = arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12), fill=st.nothing())
SQUARE = np.ones((3, 3))


@given(GRIDS)
def test_labels_and_fills_as_scipy_does(cells):
    assert (morphology.label(cells) == ndimage.label(cells, SQUARE)[0]).all()
    assert (morphology.fill_holes(cells) == ndimage.binary_fill_holes(cells)).all()


@given(GRIDS, st.integers(0, 3), st.integers(0, 3))
def test_dilates_and_closes_as_scipy_does(cells, down, across):
    window = np.ones((2 * down + 1, 2 * across + 1))
    assert (morphology.dilate(cells, down, across) == ndimage.binary_dilation(cells, window)).all()
    expected = ndimage.binary_closing(np.pad(cells, 3), window)[3:-3, 3:-3]
    assert (morphology.closing(cells, down, across) == expected).all()


@given(GRIDS)
def test_hysteresis_keeps_what_a_seed_can_reach(cells):
    seeds = np.eye(*cells.shape, dtype=bool)
    expected = ndimage.binary_propagation(seeds & cells, SQUARE, cells)
    assert (morphology.hysteresis(cells, seeds) == expected).all()


def test_seeds_share_a_region_by_distance_and_other_regions_get_new_numbers():
    mask, seeds = np.array([[1, 1, 1, 1, 1, 1, 0, 1], [2, 0, 0, 0, 0, 1, 0, 0]])[:, None]
    assert morphology.label(mask > 0, seeds).tolist() == [[2, 2, 2, 1, 1, 1, 0, 3]]
