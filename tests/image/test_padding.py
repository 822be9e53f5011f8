import numpy as np
import pytest

from seamcarve.base.sizes import Axis, Box, Size
from seamcarve.image.padding import Pad, plain_ends
from seamcarve.image.raster import Raster
from tests.pictures import load, noise


@pytest.mark.parametrize("shift", [0, 2, 4, 8])
def test_a_photos_edges_are_not_plain_at_any_depth(samples, shift):
    photo = load(samples / "rocket.jpg").astype(np.uint16) << shift
    assert plain_ends(Raster([photo]), Axis.HEIGHT) == (False, False)


def test_only_the_plain_end_is_plain():
    picture = noise(50, 200)
    picture[:, :20] = 240
    assert plain_ends(Raster([picture]), Axis.WIDTH) == (True, False)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32])
def test_a_clear_margin_is_plain_whatever_it_hides(dtype):
    picture = noise(50, 200, 4, dtype)
    picture[:, -20:, 3] = 0
    assert plain_ends(Raster([picture]), Axis.WIDTH) == (False, True)


@pytest.mark.parametrize(
    ("frame", "cmyk", "expected"),
    [
        (np.zeros((1, 1, 3), np.uint16), False, (65535, 32896, 32896)),
        (np.zeros((1, 1, 4), np.uint8), False, (255, 0, 0, 127)),
        (np.zeros((1, 1, 4), np.uint8), True, (0, 127, 127, 0)),
        (np.zeros((1, 1, 2), np.uint8), False, (54, 127)),
        (np.full((1, 1, 3), 255, np.float32), False, (255, 128, 128)),
    ],
)
def test_a_colour_is_written_in_the_pictures_own_channels(frame, cmyk, expected):
    (padded,) = Pad(Box(1, 0, 1, 1), Size(2, 1), (255, 0, 0, 127)).paint(Raster([frame], cmyk))
    assert padded[0, 0].tolist() == pytest.approx(expected)
    assert np.array_equal(padded[:, 1:], frame)
