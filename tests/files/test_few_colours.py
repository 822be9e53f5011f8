"""A picture of few colours, once it has been scaled."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from seamcarve.files import Picture
from tests.conftest import ROOT
from tests.files.pictures import noise, read, reread, saved, shown, write
from tests.pictures import load


def astronaut():
    return load(ROOT / "sample_images/astronaut.jpg")


def scaled(picture, scale):
    size = round(picture.width * scale), round(picture.height * scale)
    images = (Image.fromarray(frame).resize(size, Image.LANCZOS) for frame in picture.frames)
    return replace(picture, frames=[np.asarray(image) for image in images])


def error(result, expected):
    return np.sqrt(np.mean((shown(result)[..., :3] - shown(expected)[..., :3]) ** 2))


def page():
    image = Image.new("1", (600, 400), 1)
    for line in range(10):
        words = f"{line} quick brown foxes jump over {7**line} lazy dogs"
        ImageDraw.Draw(image).text((20, 36 * line + 10), words, 0, font_size=24)
    return image


def portrait(left):
    image = Image.new("RGB", (400, 300), "#eee")
    image.paste(Image.fromarray(astronaut()).resize((200, 200)), (left, 50))
    return image.quantize(255)


@pytest.mark.parametrize("count", [1, 3])
def test_a_gif_on_a_plain_ground_keeps_its_colours(count):
    first, *rest = (portrait(60 + 40 * number) for number in range(count))
    small = scaled(read(saved(first, "GIF", save_all=True, append_images=rest)), 0.75)
    for result, expected in zip(reread(small, "gif").frames, small.frames, strict=True):
        assert error(result, expected) < 2.5
        ground = (expected == expected[0, 0]).all(axis=2)
        assert np.array_equal(result[ground], expected[ground])


def test_a_photo_on_a_plain_ground_gets_its_own_palette():
    frame = np.full((300, 400, 3), 238, np.uint8)
    frame[86:214, 136:264] = astronaut()[::4, ::4]
    assert error(reread(frame, "gif").frames[0], frame) < 3


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "BMP", "PPM", "palette", "GIF"])
def test_a_scan_stays_bilevel_with_the_same_ink(kind):
    two_colours = page().convert("RGB").quantize(2)
    source = two_colours if kind in ("palette", "GIF") else page()
    data = saved(source, kind.replace("palette", "PNG"))
    small = scaled(read(data), 0.6)
    encoded = write(small, small.format.extension[1:])
    (result,) = read(encoded.data).frames
    assert np.unique(result).tolist() == [0, 255]
    assert (255 - result).mean() == pytest.approx((255 - small.frames[0]).mean(), rel=0.05)
    assert (len(encoded.data) < len(data), encoded.notes) == (True, [])


def test_a_fax_is_no_larger_for_being_scaled_down():
    data = saved(page(), "TIFF", compression="group4")
    small = scaled(read(data), 0.9)
    result = write(small, "tif").data
    assert len(result) < len(data)
    assert np.array_equal(read(result).frames, reread(small, "png").frames)


def test_a_halftone_keeps_its_tones():
    wedge = Image.linear_gradient("L")
    (result,) = reread(scaled(read(saved(wedge.convert("1"), "PNG")), 0.5), "png").frames
    tones = np.asarray(Image.fromarray(result).reduce(16))
    assert np.abs(tones - np.asarray(wedge.reduce(32), int)).max() < 12


def test_a_palette_stays_one_only_where_that_does_not_show():
    data = saved(portrait(100), "PNG")
    small = scaled(read(data), 0.75)
    result = write(small, "png").data
    assert read(result).palette is not None
    assert len(result) < len(data)
    assert error(read(result).frames[0], small.frames[0]) < 4
    confetti = scaled(
        read(saved(Image.fromarray(noise(height=90, width=90)).quantize(), "PNG")), 0.9
    )
    assert np.array_equal(reread(confetti, "png").frames, confetti.frames)


def test_a_picture_made_larger_or_lossy_keeps_its_greys():
    source = read(saved(page(), "PNG"))
    for picture, extension in (scaled(source, 1.1), "png"), (scaled(source, 0.5), "webp"):
        assert error(reread(picture, extension).frames[0], picture.frames[0]) == 0
    assert reread(Picture(scaled(source, 0.5).frames, bits=1), "png").bits == 8
