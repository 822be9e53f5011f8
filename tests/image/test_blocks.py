import numpy as np
import skimage
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import ndimage

from seamcarve.image import blocks

SHAPES = array_shapes(min_dims=2, max_dims=2, max_side=14)
PLANES = arrays(np.uint8, SHAPES, fill=st.nothing())


@given(PLANES, st.integers(1, 6))
def test_blocks_are_reduced_as_scikit_image_does(plane, side):
    means = skimage.measure.block_reduce(plane.astype(float), side, np.nanmean, np.nan)
    np.testing.assert_allclose(blocks.block_mean(plane, side), means, rtol=1e-6)
    expected = skimage.measure.block_reduce(plane > 200, side, np.any)
    assert np.array_equal(blocks.block_any(plane > 200, side), expected)


@given(PLANES, SHAPES)
def test_each_pixel_goes_to_the_cell_under_its_centre(plane, shape):
    expected = np.zeros(shape, int)
    for place, level in np.ndenumerate(plane):
        expected[*(np.add(place, 0.5) * shape // plane.shape).astype(int)] += level
    assert np.array_equal(blocks.grid_reduce(np.add, plane, shape), expected)


@given(PLANES, st.integers(0, 3))
def test_blurs_as_scipy_does(plane, radius):
    expected = ndimage.uniform_filter(plane.astype(float), 2 * radius + 1, mode="nearest")
    np.testing.assert_allclose(blocks.box_blur(plane.astype(float), radius), expected, atol=1e-9)
