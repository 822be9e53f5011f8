import numpy as np
import pytest
import skimage
from PIL import Image
from scipy import ndimage

from seamcarve.image.pixels import spread
from seamcarve.image.raster import Raster
from seamcarve.retarget.subject import analyse
from seamcarve.retarget.subject.maps import Maps
from seamcarve.retarget.subject.objects import Regions


def heads_in(picture):
    pixels = np.asarray(picture)
    return spread(analyse(Raster([pixels])).regions.heads > 0, pixels.shape)


def portrait():
    return Image.fromarray(skimage.data.astronaut()).crop((96, 0, 352, 256))


def finds_only(picture, x, y):
    heads = heads_in(picture)
    miss = np.abs(np.subtract(ndimage.center_of_mass(heads), (y, x))).max()
    return ndimage.label(heads)[1] == 1 and miss < heads.sum() ** 0.5 / 5


@pytest.mark.parametrize("side", [80, 128, 256, 384])
def test_finds_a_face_at_any_size(side):
    assert finds_only(portrait().resize((side, side)), side / 2, side * 118 / 256)


@pytest.mark.parametrize("angle", [-25, -12, 12, 25])
def test_finds_a_tilted_face(angle):
    assert finds_only(portrait().rotate(angle, Image.BICUBIC, center=(128, 118)), 128, 118)


@pytest.mark.parametrize(("gain", "gamma"), [(0.15, 1), (1, 2.5), (1, 0.5)])
def test_finds_a_face_however_dark_or_light(gain, gamma):
    shaded = portrait().point(lambda level: round(255 * gain * (level / 255) ** gamma))
    assert finds_only(shaded, 128, 118)


def test_finds_a_face_against_the_border():
    assert finds_only(portrait().crop((84, 70, 256, 256)), 44, 48)


def test_finds_every_face_of_a_group():
    group = Image.fromarray(np.tile(portrait().resize((96, 96)), (3, 4, 1)))
    heads = heads_in(group)
    assert heads[44::96, 48::96].all()
    assert not heads[:, ::96].any()


@pytest.mark.parametrize("name", ["brick", "grass", "gravel", "coins", "page", "moon"])
def test_finds_none_in_texture(name):
    picture = Image.fromarray(getattr(skimage.data, name)())
    picture.thumbnail((384, 384))
    assert not heads_in(picture).any()


def test_finds_none_in_rippled_water(shared):
    heads = heads_in(Image.open(shared / "photos/kodak-12.png").resize((384, 256)))
    heads[20:90, 95:190] = False  # The couple's own.
    assert not heads.any()


def test_a_face_that_the_file_names_is_a_head_with_room_for_hair():
    found = analyse(Raster([np.zeros((96, 96), np.uint8)], faces=((0.5, 0.25, 0.75, 0.5),)))
    heads = found.regions.heads > 0
    assert heads[18:48, 48:72].all()
    assert heads.sum() < 2 * 24 * 24
    assert (found.regions.subject == heads).all()
    assert found.regions.faces[32:44, 52:68].all()


@pytest.mark.parametrize("box", [(170, 70, 280, 175), (180, 85, 270, 160)])
def test_finds_a_face_that_fills_the_frame(box):
    close = Image.fromarray(skimage.data.astronaut()).crop(box).resize((400, 380), Image.BICUBIC)
    assert analyse(Raster([np.asarray(close)])).maps.face[30:60, 30:65].mean() > 0.7


def test_finds_a_cats_head():
    assert heads_in(skimage.data.chelsea())[100:250, 150:330].all()


def test_finds_a_dogs_head(shared):
    assert heads_in(Image.open(shared / "gallery/65171835.jpg"))[160, 370]


def test_figures_that_touch_are_separate_objects(shared):
    child_and_man = np.asarray(Image.open(shared / "retargetme/67.jpg"))
    objects = spread(analyse(Raster([child_and_man])).regions.objects, (100, 100))
    assert 0 != objects[70, 25] != objects[50, 75] != 0


def standing_figure():
    maps = Maps(*np.zeros((len(Maps._fields), 60, 60)))
    maps.subject[5:55, 10:30] = maps.figure[5:55, 10:30] = maps.head[5:20, 10:30] = 0.9
    return maps


def test_a_hat_is_not_another_figure():
    maps = standing_figure()
    maps.outline[8:10] = 0.9  # Its brim.
    assert Regions.of(maps).objects.max() == 1


@pytest.mark.parametrize(("figure", "count"), [(0.3, 1), (0.02, 2)])
def test_a_thing_is_parted_from_a_figure_but_doubtful_clothes_are_not(figure, count):
    maps = standing_figure()
    maps.figure[30:55, 10:30] = figure
    assert Regions.of(maps).objects.max() == count
