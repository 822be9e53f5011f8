import subprocess
import sys
from functools import partial

import numpy as np
import pytest
import skimage
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageDraw, ImageFont

import seamcarve
from seamcarve.image.luma import WHITE
from seamcarve.image.pixels import spread
from seamcarve.image.raster import Raster
from seamcarve.retarget.subject import analyse
from seamcarve.retarget.subject.detectors import users_map

Y, X = np.indices((200, 300))


def disc(x, y=100, radius=40):
    return (X - x) ** 2 + (Y - y) ** 2 < radius**2


def on_texture(shape):
    picture = np.random.default_rng(0).integers(100, 150, (200, 300, 3), np.uint8)
    picture[shape] = 220, 40, 30
    return picture


def oval_in(box):
    y, x = (np.linspace(-1, 1, side) for side in box.shape)
    return box[y[:, None] ** 2 + x**2 < 1]


def outlines(mask, shape):
    return mask[shape].mean() > 0.95 and mask.sum() < 1.7 * shape.sum()


@pytest.mark.parametrize("place", [(150, 100), (60, 70), (15, 100), (150, 185), (285, 100)])
def test_outlines_an_object_even_where_it_touches_the_border(place):
    assert outlines(seamcarve.subject_mask(on_texture(disc(*place))), disc(*place))


@pytest.mark.parametrize(
    "convert",
    [
        lambda rgb: rgb[..., 1],
        lambda rgb: rgb * np.uint16(257),
        lambda rgb: rgb * np.uint16(4),
        lambda rgb: (rgb / 255).astype(np.float32),
        lambda rgb: rgb * 40.0 - 3000,
        lambda rgb: np.asfortranarray(np.dstack([rgb, np.full_like(X, 255, np.uint8)])),
    ],
    ids=["grey", "16 bits", "10 bits", "float", "float of any range", "opaque alpha"],
)
def test_sees_the_same_object_in_any_pixel_format(convert):
    assert outlines(seamcarve.subject_mask(convert(on_texture(disc(90)))), disc(90))


def test_the_fourth_channel_is_black_ink_in_cmyk():
    inks = np.dstack([255 - on_texture(disc(90)), np.zeros_like(X, np.uint8)])
    assert outlines(seamcarve.subject_mask(inks, cmyk=True), disc(90))
    assert not seamcarve.subject_mask(inks).any()


def test_what_is_transparent_is_no_subject():
    picture = np.dstack([on_texture(disc(70) | disc(220)), np.uint8(255) * (X > 150)])
    mask = seamcarve.subject_mask(picture)
    assert mask[disc(220)].all()
    assert not mask[disc(70)].any()


def test_nothing_stands_out_of_a_plain_or_an_even_texture():
    assert not seamcarve.subject_mask(np.full((90, 120), 7, np.uint8)).any()
    assert not seamcarve.subject_mask(on_texture(X < 0)).any()


def test_a_face_is_padded_to_the_whole_head():
    heads = analyse(Raster([skimage.data.astronaut()])).regions.heads
    assert oval_in(spread(heads, (512, 512))[45:175, 170:280]).all()
    assert (heads > 0).mean() < 0.1


@pytest.mark.parametrize("mirror", [1, -1])
@pytest.mark.parametrize("width", [300, 768, 2000])
def test_finds_a_dark_painted_face_that_touches_the_border(shared, width, mirror):
    photo = Image.open(shared / "photos/kodak-15.png").resize((width, width * 2 // 3))
    heads = analyse(Raster([np.asarray(photo)[:, ::mirror]])).regions.heads[:, ::mirror]
    assert oval_in(heads[5:50, 50:86]).all()


def test_frames_share_one_analysis():
    subject = analyse(Raster([on_texture(disc(x)) for x in (60, 150, 240)])).regions.subject
    assert subject[32, [19, 48, 77]].all()
    assert not subject[5].any()


def test_what_moves_is_an_object_in_every_frame():
    ground = skimage.data.coffee()[:200, :300]
    places = range(20, 280, 13)
    frames = [ground - np.uint8(60) * disc(x, 185, 6)[..., None] for x in places]
    subject = spread(analyse(Raster(frames)).regions.subject, X.shape)
    assert subject[185, places].all()


def test_the_motion_of_a_pan_or_of_noise_adds_no_object():
    gravel, random = skimage.data.gravel(), np.random.default_rng(0)
    pan = [gravel[:200, x : x + 300] for x in range(0, 48, 6)]
    for frames in (pan, list(random.integers(0, 256, (8, 64, 96), np.uint8))):
        stills = np.any([analyse(Raster([frame])).regions.subject for frame in frames], axis=0)
        assert (analyse(Raster(frames)).regions.subject == stills).all()
        assert not stills.all()


@pytest.mark.parametrize("ground", [(255, 255, 255), (20, 30, 60), (90, 90, 90, 0)])
def test_art_on_a_plain_ground_is_found_exactly(ground):
    ring, mast = disc(80) & ~disc(80, radius=36), (X == 220) & (abs(Y - 100) < 80)
    ink = (215, 225, 235, 255)[: len(ground)]
    found = analyse(Raster([np.where((ring | mast)[..., None], ink, ground).astype(np.uint8)]))
    objects = spread(found.regions.objects, X.shape)
    assert sorted([*set(objects[mast]), *set(objects[disc(80)])]) == [1, 2]
    assert not objects[~disc(80, radius=46) & (abs(X - 220) > 6)].any()


def test_the_users_map_stands_in_for_ours():
    given = np.int16(WHITE * disc(240, radius=30) + WHITE // 5 * disc(160, radius=20))
    found = analyse(Raster([skimage.data.astronaut()[:200, 150:450]]), partial(users_map, given))
    assert outlines(spread(found.regions.subject, X.shape), disc(240, radius=30))
    importance = spread(found.maps.subject, X.shape)
    assert importance[100, [75, 160, 240]] == pytest.approx([0, 0.2, 1], abs=0.01)
    assert not found.regions.heads.any()


def test_a_head_within_the_users_map_is_still_a_head():
    given = np.int16(WHITE * (X < 150))
    heads = analyse(
        Raster([skimage.data.astronaut()[:200, 150:450]]), partial(users_map, given)
    ).regions.heads
    assert spread(heads, X.shape)[80:160, 40:110].all()


@pytest.mark.parametrize(("height", "place"), [(13, (440, 380)), (22, (10, 4)), (60, (20, 300))])
def test_finds_a_caption_or_a_credit_on_a_photo(height, place):
    photo = Image.fromarray(skimage.data.rocket()[:400, :600])
    draw, font = ImageDraw.Draw(photo), ImageFont.load_default(height)
    draw.text(place, "Launch pad at dusk", "white", font)
    left, top, right, bottom = draw.textbbox(place, "Launch pad at dusk", font)
    found = analyse(Raster([np.asarray(photo)]))
    line = np.s_[(top + bottom) // 2, left + 3 : right - 3]
    assert spread(found.regions.lettering, (400, 600))[line].all()
    assert len(set(spread(found.regions.lettering, (400, 600))[line])) == 1


def test_finds_a_small_figure_beside_a_large_subject(shared):
    photo = np.asarray(Image.open(shared / "gallery/castle.jpg"))
    objects = spread(analyse(Raster([photo])).regions.objects, (100, 100))
    assert 0 != objects[80, 9] != objects[50, 72] != 0
    assert not objects[:60, :45].any()


def test_a_line_is_fragile_across_itself_and_a_small_circle_is_no_line():
    picture = np.where((X > 200) | disc(60, radius=12), 200, 50).astype(np.uint8)
    down, across = analyse(Raster([picture])).lines
    assert across[2:-2, 63:66].any(axis=1).all()
    assert not across[:, :60].any()
    assert not down.any()


def test_print_is_lettering_but_gravel_and_noise_are_not():
    page = skimage.data.page()
    for sheet in (page, 255 - page):
        assert analyse(Raster([sheet])).regions.lettering.any(axis=0).mean() > 0.9
    for photo in (skimage.data.coffee(), skimage.data.gravel(), on_texture(disc(150, radius=80))):
        assert not analyse(Raster([photo])).regions.lettering.any()


@given(
    arrays(
        st.sampled_from([np.uint8, np.uint16, np.float32, np.float64]),
        st.tuples(*[st.sampled_from([1, 2, 3, 9, 24, 31, 500])] * 2, st.integers(1, 4)),
    )
)
@pytest.mark.filterwarnings("error")
def test_any_picture_gets_a_mask_of_its_size(picture):
    mask = seamcarve.subject_mask(picture)
    assert (mask.shape, mask.dtype) == (picture.shape[:2], bool)


def test_refuses_what_is_not_a_picture():
    with pytest.raises(seamcarve.ImageError):
        seamcarve.subject_mask(np.zeros((4, 4), np.int32))


def test_imports_neither_pillow_nor_scikit_image_nor_scipy(monkeypatch):
    monkeypatch.delenv("NUMBA_BOUNDSCHECK", raising=False)
    script = (
        "import sys, numpy, seamcarve; seamcarve.subject_mask(numpy.eye(64));"
        "print({'PIL', 'skimage', 'scipy'} & set(sys.modules))"
    )
    # The first run may have to compile, and Numba imports SciPy.
    runs = [subprocess.check_output([sys.executable, "-c", script], text=True) for _ in range(2)]
    assert runs[-1].strip() == "set()"
