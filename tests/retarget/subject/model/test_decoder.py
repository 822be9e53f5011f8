import numpy as np
import pytest
import skimage

from seamcarve.image.pixels import spread
from seamcarve.image.raster import Raster
from seamcarve.retarget.subject import analyse
from seamcarve.retarget.subject.detectors import model
from tests.pictures import load


def importance(rgb, shape):
    return spread(analyse(Raster([rgb]), model).maps.subject, shape)


def test_it_gives_every_map():
    maps = analyse(Raster([skimage.data.astronaut()]), model).maps
    at_her_nose = {
        name: spread(grid, (512, 512))[125, 225] > 0.5 for name, grid in maps._asdict().items()
    }
    assert [name for name, found in at_her_nose.items() if found] == [
        "subject",
        "figure",
        "head",
        "face",
        "key",
    ]
    assert maps.outline.max() > 0.5


def test_an_object_stands_out_from_a_texture_wherever_it_lies():
    """The decoder was not fitted to this ground, or to any such collage."""
    cat = skimage.data.chelsea()[::2, 60:360:2]
    for top, left in (32, 48), (304, 320):
        picture = np.dstack(3 * [skimage.data.grass()])
        picture[top : top + 150, left : left + 150] = cat
        found = importance(picture, (32, 32)) > 0.5
        assert found[top // 16 + 2 :, left // 16 + 2 :][:6, :6].mean() > 0.9
        assert found.mean() < 0.2


@pytest.mark.parametrize(
    ("name", "subjects", "grounds"),
    [
        ("65210163", [(44, 75), (57, 70)], [(80, 40), (20, 78)]),  # The couple, not sky or sea.
        ("29386679", [(38, 33)], [(70, 10), (50, 80)]),  # The egret, not the water.
        ("64765319", [(33, 40), (68, 56), (77, 49)], [(80, 15), (70, 90)]),  # The whole dog.
        ("castle", [(9, 79), (74, 50)], [(30, 35), (40, 93)]),  # The walker too.
    ],
)
def test_the_subject_of_a_hard_photo_is_found(shared, name, subjects, grounds):
    grid = importance(load(shared / "gallery" / f"{name}.jpg"), (100, 100))
    assert min(grid[y, x] for x, y in subjects) > 0.5
    assert max(grid[y, x] for x, y in grounds) < 0.1


@pytest.mark.parametrize("shape", [(1, 1), (1, 500), (500, 1), (60, 90)])
def test_a_blank_picture_of_any_shape_has_no_subject(shape):
    grid = importance(np.full((*shape, 3), 200, np.uint8), (3, 7))
    assert grid.shape == (3, 7)
    assert 0 <= grid.min() <= grid.max() < 0.5
