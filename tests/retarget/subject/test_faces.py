import numpy as np
import pytest
import skimage
from PIL import Image

from seamcarve.retarget.subject.faces import find_faces


def portrait():
    return Image.fromarray(skimage.data.astronaut()).convert("L").crop((96, 0, 352, 256))


def finds_only(picture, x, y):
    faces = find_faces(picture)
    return len(faces) == 1 and max(abs(faces[0].x - x), abs(faces[0].y - y)) < faces[0].side / 5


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
    group = Image.fromarray(np.tile(portrait().resize((96, 96)), (3, 4)))
    places = sorted((face.x // 96, face.y // 96) for face in find_faces(group))
    assert places == [(x, y) for x in range(4) for y in range(3)]


@pytest.mark.parametrize("name", ["brick", "grass", "gravel", "coins", "page", "moon"])
def test_finds_none_in_texture(name):
    picture = Image.fromarray(getattr(skimage.data, name)())
    picture.thumbnail((384, 384))
    assert find_faces(picture) == []


def test_finds_none_in_rippled_water(shared):
    beach = Image.open(shared / "photos/kodak-12.png").resize((384, 256), Image.HAMMING)
    assert all(face.x < 200 for face in find_faces(beach.getchannel("R")))
