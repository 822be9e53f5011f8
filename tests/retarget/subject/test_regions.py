import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import ndimage

from seamcarve.retarget.subject import regions

GRIDS = arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12), fill=st.nothing())
SQUARE = np.ones((3, 3))


@given(GRIDS)
def test_numbers_and_fills_as_scipy_does(cells):
    assert (regions.numbered(cells) == ndimage.label(cells, SQUARE)[0]).all()
    assert (regions.filled(cells) == ndimage.binary_fill_holes(cells)).all()


@given(GRIDS, st.integers(0, 3), st.integers(0, 3))
def test_grows_and_closes_as_scipy_does(cells, down, across):
    window = np.ones((2 * down + 1, 2 * across + 1))
    assert (regions.grown(cells, down, across) == ndimage.binary_dilation(cells, window)).all()
    expected = ndimage.binary_closing(np.pad(cells, 3), window)[3:-3, 3:-3]
    assert (regions.closed(cells, down, across) == expected).all()


@given(GRIDS)
def test_holds_what_a_seed_can_reach(cells):
    seeds = np.eye(*cells.shape, dtype=bool)
    expected = ndimage.binary_propagation(seeds & cells, SQUARE, cells)
    assert (regions.holding(cells, seeds) == expected).all()
