"""Why some codecs do their own work. When one of these fails, a library can take that work over."""

import io

import imagecodecs
import numpy as np
import pytest
from PIL import Image, ImageSequence

from seamcarve.files import Metadata, Picture
from tests.files.pictures import few_colours, noise, read, saved, shown, write


def pillow_frames(data):
    return [
        np.asarray(f.convert("RGBA")) for f in ImageSequence.Iterator(Image.open(io.BytesIO(data)))
    ]


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_pillow_merges_identical_frames(kind):
    image = Image.fromarray(few_colours())
    data = saved(image, kind, save_all=True, append_images=[image], duration=50, lossless=True)
    assert len(read(data).frames) == 1


@pytest.mark.parametrize("decode", [pillow_frames, imagecodecs.gif_decode])
def test_both_paint_a_disposed_gif_frame_that_should_be_clear(decode, magick):
    arguments = "-dispose background -size 6x5 -page +2+3 xc:red -page +9+9 xc:blue gif:-"
    data = magick.convert(write(few_colours(), "gif").data, *arguments.split())
    assert magick.read(data, "gif", (18, 26))[2, 4, 4, 3] == read(data).frames[2][4, 4, 3] == 0
    assert shown(decode(data)[2])[4, 4, 3] == 255


@pytest.mark.parametrize("decode", [pillow_frames, imagecodecs.apng_decode])
def test_both_get_alpha_wrong_when_they_blend_png_frames(decode):
    under, over = (Image.new("RGBA", (4, 4), (red, 0, 0, 128)) for red in (0, 255))
    data = saved(under, "PNG", save_all=True, append_images=[over], blend=1)
    assert read(data).frames[1][0, 0, 3] == 192
    assert decode(data)[1][0, 0, 3] != 192


@pytest.mark.parametrize("extension", ["png", "ppm", "jp2"])
def test_pillow_cuts_16_bit_colour_to_8(extension):
    image = Image.open(io.BytesIO(write(noise(3, "u2"), extension).data))
    assert np.asarray(image).dtype == np.uint8


def test_neither_reads_a_bmps_undeclared_alpha_nor_writes_its_profile():
    profile = imagecodecs.cms_profile("adobergb")
    data = saved(noise(4), "BMP", icc_profile=profile)
    assert profile not in data
    assert (Image.open(io.BytesIO(data)).mode, imagecodecs.bmp_decode(data).shape[2]) == ("RGB", 3)


def test_pillow_does_not_report_an_avifs_depth():
    image = Image.open(io.BytesIO(write(noise(3, "u2"), "avif").data))
    assert (np.asarray(image).dtype, image.info.keys() & {"bit_depth", "depth"}) == ("u1", set())


def test_pillow_refuses_a_16_bit_psd(magick):
    data = magick.convert(write(noise(3, "u2"), "png").data, "psd:-")
    with pytest.raises(OSError, match="cannot identify"):
        Image.open(io.BytesIO(data))


def test_imagecodecs_loses_a_jpeg_xls_profile():
    curve = np.linspace(0, 1, 64, dtype=np.float32) ** 2 * 0.9
    icc = imagecodecs.cms_profile("gray", whitepoint=[0.3127, 0.329, 1], transferfunction=curve)
    grey = Picture([np.full((8, 8), 128, np.uint8)], metadata=Metadata(icc=icc))
    data = write(grey, "jxl", quality=90).data
    assert abs(read(data).frames[0].mean() - 128) < 2
    assert imagecodecs.jpegxl_decode(data).mean() < 70  # Linear light, and nothing says so.
