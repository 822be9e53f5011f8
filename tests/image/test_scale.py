import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from seamcarve.base.sizes import Size
from seamcarve.image.raster import Raster
from seamcarve.image.steps import Scale
from tests.pictures import noise, seeds

sides = st.integers(1, 60)


def scaled(image, width, height, rows=None, columns=None):
    picture = Raster([image])
    return Scale(picture.size, Size(width, height), (rows, columns)).paint(picture)[0]


def edges(*runs):
    """From pairs of a number of pixels and their scale."""
    return np.append(0, np.concatenate([np.full(*run) for run in runs]).cumsum())


@given(sides, sides, sides, sides, seeds)
def test_an_even_scale_is_pillows_lanczos(width, height, new_width, new_height, seed):
    image = noise(height, width, 0, np.float32, seed)
    expected = np.asarray(Image.fromarray(image).resize((new_width, new_height), Image.LANCZOS))
    expected = expected.clip(image.min(), image.max())
    assert scaled(image, new_width, new_height) == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float64])
@pytest.mark.parametrize("channels", [1, 3])
def test_every_type_gives_the_same_picture(dtype, channels):
    image = noise(30, 40, channels) // 2 + 64
    image[0, :2] = [[0], [255]]
    top = 1 if dtype is np.float64 else np.iinfo(dtype).max
    result = scaled((image * (top / 255)).astype(dtype), 27, 45)
    planes = [scaled(image[..., n] / np.float32(255), 27, 45) for n in range(channels)]
    assert result.dtype == dtype
    assert result / top == pytest.approx(np.dstack(planes), abs=0.51 / 255)


def test_each_part_of_a_graded_scale_is_as_its_even_scale_would_be():
    image = noise(4, 120, 0, np.float32)
    result = scaled(image, 100, 4, columns=edges((80, 0.25), (40, 2.0)))
    assert result[:, 3:17] == pytest.approx(scaled(image[:, :80], 20, 4)[:, 3:17], abs=0.02)
    assert result[:, 28:92] == pytest.approx(scaled(image[:, 80:], 80, 4)[:, 8:72], abs=0.02)


def test_fine_stripes_do_not_alias_where_they_are_squeezed():
    stripes = np.tile(np.uint8([0, 255]), (3, 100))
    result = scaled(stripes, 130, 3, columns=edges((100, 0.3), (100, 1.0)))
    assert np.abs(result[:, 3:27] - 127.5).max() < 2


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32, np.float64])
@pytest.mark.parametrize("channels", [0, 2, 3, 4])
def test_what_is_only_moved_keeps_its_bits(dtype, channels):
    image = noise(9, 50, channels, dtype)
    result = scaled(image, 45, 9, columns=edges((20, 0.25), (20, 1.0), (10, 2.0)))
    assert np.array_equal(result[:, 5:25], image[:, 20:40])


def test_hidden_colours_do_not_spread():
    image = np.zeros((20, 20, 4), np.uint8)
    image[:, :10], image[:, 10:] = (0, 0, 200, 255), (255, 0, 0, 0)
    result = scaled(image, 33, 13)
    assert (result[result[..., 3] > 0][:, :3] == (0, 0, 200)).all()


def test_holes_stay_holes_and_do_not_spread():
    image = np.full((20, 20), 0.5)
    image[8:12, 8:12] = np.nan
    result = scaled(image, 40, 40)
    assert np.isnan(result).sum() == 64
    assert result[~np.isnan(result)] == pytest.approx(0.5)


def test_layers_follow_a_graded_scale_and_come_back():
    step = Scale(Size(6, 1), Size(6, 1), (None, edges((4, 0.5), (2, 2.0))))
    assert step.carry(np.arange(6)[None]).tolist() == [[1, 3, 4, 4, 5, 5]]
    assert step.trace_back(np.arange(6)[None]).tolist() == [[0, 0, 1, 1, 3, 5]]
