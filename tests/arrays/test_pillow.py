import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps, ImageSequence

import seamcarve
from tests.pictures import noise

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def in_mode(mode):
    if mode.startswith("I"):
        samples = noise(20, 30, 0, np.uint16)
        if mode == "I":
            return Image.fromarray(samples.astype(np.int32) * 30_000 - 10**9)
        return Image.frombytes(mode, (30, 20), samples.tobytes())
    if mode in ("1", "P", "PA", "F"):
        return Image.fromarray(noise(20, 30, 4)).convert(mode)
    return Image.frombytes(mode, (30, 20), noise(20, 30, Image.getmodebands(mode)).tobytes())


def reopened(image, format="PNG", **options):
    image.save(stream := io.BytesIO(), format, **options)
    return Image.open(stream)


def turned(image, orientation=6, **options):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return reopened(image, exif=exif, **options)


def is_subsequence(short, long):
    rest = iter(long.tolist())
    return all(value in rest for value in short.tolist())


@pytest.mark.parametrize("mode", Image.MODES)
def test_every_mode_comes_back_with_the_values_that_it_had(mode):
    image = in_mode(mode)
    result = seamcarve.resize(image, width=22, method="carve")
    assert (result.mode, result.size, result.getpalette()) == (mode, (22, 20), image.getpalette())
    assert all(map(is_subsequence, np.asarray(result), np.asarray(image)))


@pytest.mark.parametrize("mode", Image.MODES)
def test_blended_pixels_look_right_in_every_mode(mode):
    if mode.startswith("I") or mode == "F":
        flat = Image.new(mode, (30, 20), 1234)
    else:
        flat = Image.new("RGBA", (30, 20), (255, 255, 255) if mode == "1" else (51, 102, 204))
        flat = flat.convert({"La": "LA", "RGBa": "RGBA"}.get(mode, "RGB")).convert(mode)
    result = seamcarve.resize(flat, width=50, height=45)
    assert (result.mode, result.size) == (mode, (50, 45))
    assert (np.asarray(result) == np.asarray(flat)[0, 0]).all()


@pytest.mark.parametrize("format", ["PNG", "JPEG", "TIFF"])
@pytest.mark.parametrize("orientation", [1, 3, 6])
def test_a_picture_comes_back_upright_with_its_profile_and_no_exif(format, orientation):
    def opened():
        return turned(in_mode("RGB"), orientation, format=format, icc_profile=PROFILE)

    upright = np.asarray(ImageOps.exif_transpose(opened()))
    result = seamcarve.resize(opened(), width=15)
    assert np.array_equal(result, seamcarve.resize(upright, width=15))
    assert reopened(result).info["icc_profile"] == PROFILE
    assert not result.getexif()


def test_masks_may_be_turned_and_have_a_palette():
    marks = np.zeros((30, 20), bool)
    marks[4:9, 7:10] = True
    mask = Image.fromarray(np.rot90(~marks).astype(np.uint8))
    mask.putpalette([255, 255, 255, 0, 0, 0])
    image = turned(in_mode("RGB"))
    upright = np.asarray(ImageOps.exif_transpose(image))
    removed = seamcarve.remove_object(image, [turned(mask)])
    assert removed.mode == "RGB"
    assert np.array_equal(removed, seamcarve.remove_object(upright, marks))
    with pytest.raises(seamcarve.MaskError, match=r"Image\.open"):
        seamcarve.resize(image, width=9, protect="mask.png")


@pytest.mark.parametrize("mode", ["P", "RGB", "L"])
def test_a_transparent_colour_stays_transparent(mode):
    image = Image.new(mode, (40, 40), 0)
    image.paste({"P": 1, "L": 200, "RGB": (250, 10, 10)}[mode], (10, 10, 30, 30))
    if mode == "P":
        image.putpalette([0, 0, 0, 250, 10, 10])
    image = reopened(image, transparency=(0, 0, 0) if mode == "RGB" else 0)
    result = reopened(seamcarve.resize(image, width=26, height=26))
    shown = np.asarray(result.convert("RGBA"))
    assert (result.mode, shown[0, 0, 3]) == (mode, 0)
    assert np.array_equal(shown[13, 13], image.convert("RGBA").getpixel((20, 20)))
    assert shown[shown[..., 3] > 0, 0].min() > 180  # No dark fringe.


@pytest.mark.parametrize("colours", [8, 256])
def test_a_scaled_palette_picture_is_near_its_true_colours(samples, colours):
    image = Image.open(samples / "astronaut.jpg").quantize(colours)
    result = seamcarve.resize(image, width=200, height=200)
    exact = seamcarve.resize(image.convert("RGB"), width=200, height=200)
    assert result.getpalette()[: 3 * colours] == image.getpalette()[: 3 * colours]
    assert np.abs(np.asarray(result.convert("RGB"), int) - exact).mean() < 4


def test_the_frames_of_an_open_gif_stay_distinct():
    first, *rest = (Image.new("RGB", (30, 20), colour) for colour in ("red", "lime", "blue"))
    gif = reopened(first, "GIF", save_all=True, append_images=rest, duration=[50, 60, 70])
    frames = seamcarve.resize_frames(ImageSequence.Iterator(gif), width=20)
    assert [frame.convert("RGB").getpixel((3, 3)) for frame in frames] == [
        each.getpixel((0, 0)) for each in (first, *rest)
    ]
    assert [frame.info["duration"] for frame in frames] == [50, 60, 70]


def test_an_index_and_its_layers_give_pillow_images():
    index, labels = seamcarve.SeamIndex(in_mode("RGB")), in_mode("P")
    expected = seamcarve.resize(in_mode("RGB"), width=21, method="carve")
    assert index.resize(21) == expected
    carried = index.resize(21, layer=labels)
    assert (carried.mode, carried.getpalette()) == ("P", labels.getpalette())
    assert np.array_equal(carried, index.resize(21, layer=np.asarray(labels)))


def test_drawings_and_the_subject_mask_are_pillow_images_too(samples):
    image = Image.open(samples / "rocket.jpg").reduce(4)
    for draw in (seamcarve.subject_mask, seamcarve.views.energy, seamcarve.views.overlay):
        assert draw(image).tobytes() == Image.fromarray(draw(np.asarray(image))).tobytes()
    assert seamcarve.views.overlay(image.convert("CMYK")).mode == "RGB"


def test_a_picture_past_the_limit_is_not_decoded():
    image = reopened(in_mode("RGB"))
    with pytest.raises(seamcarve.LimitError):
        seamcarve.resize(image, width=9, max_pixels=599)
    assert image.tile


def test_an_upload_that_is_cut_short_raises_our_own_error():
    Image.effect_noise((40, 40), 50).save(stream := io.BytesIO(), "PNG")
    with pytest.raises(seamcarve.ReadError, match="truncated"):
        seamcarve.resize(Image.open(io.BytesIO(stream.getvalue()[:-200])), width=20)


# Orientation 6, and a resolution that is text.
ODD_EXIF = b"II*\0" + struct.pack(
    "<IH" + "HHI4s" * 2 + "I", 8, 2, 274, 3, 1, b"\6", 282, 2, 3, b"72", 0
)


@pytest.mark.parametrize(("exif", "height"), [(ODD_EXIF, 40), (b"garbage!", 30), (b"II*\0", 30)])
@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "PNG"])
def test_damaged_exif_is_read_as_a_files_is(kind, exif, height):
    Image.new("RGB", (40, 30)).save(stream := io.BytesIO(), kind, exif=b"Exif\0\0" + exif)
    written = seamcarve.resize_file(stream.getvalue(), width=20)
    assert seamcarve.resize(Image.open(stream), width=20).size == written[2:4] == (20, height)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_turned_as_pillow_turns_it(orientation):
    image = Image.fromarray(np.arange(42, dtype=np.uint8).reshape(6, 7))
    image.getexif()[274] = orientation
    result = seamcarve.resize(image, width="100%")
    assert np.array_equal(result, ImageOps.exif_transpose(image))


@pytest.mark.parametrize("mode", ["P", "HSV", "YCbCr"])
def test_black_padding_is_black_whatever_a_zero_sample_means(mode):
    image = Image.fromarray(noise(60, 120, 0) // 128)
    image.putpalette([255, 255, 255, 200, 0, 0])
    image = image if mode == "P" else image.convert("RGB").convert(mode)
    subject = np.zeros((60, 120), bool)
    subject[2:58, 4:116] = True
    result = seamcarve.resize(image, aspect="1:1", pad="black", subject=subject)
    assert (result.mode, result.convert("RGB").getpixel((0, 0))) == (mode, (0, 0, 0))
