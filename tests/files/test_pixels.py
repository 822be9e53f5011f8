"""What goes in comes out, or a note says what did not."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from seamcarve.base.errors import WriteError
from seamcarve.files import Picture, check_fits, decode, encode, format_for, to_rgb
from seamcarve.files.formats import FORMATS
from tests.files.pictures import few_colours, noise, ramp, read, reread, rgba, shown, write

ANY = (1, 2, 3, 4)
EXACT = {
    "png": (ANY, ("u1", "u2")),
    "tif": (ANY, ("u1", "u2", "f4", "f8")),
    "webp": ((3, 4), ("u1",)),
    "avif": (ANY, ("u1",)),
    "bmp": ((1, 3, 4), ("u1",)),
    "pnm": ((1, 3), ("u1", "u2")),
    "jxl": (ANY, ("u1", "u2", "f4")),
    "jp2": (ANY, ("u1", "u2")),
    "j2k": (ANY, ("u1", "u2")),
    "qoi": ((3, 4), ("u1",)),
    "tga": (ANY, ("u1",)),
}
RED = (255, 0, 0)


@pytest.mark.parametrize("extension", EXACT)
@settings(max_examples=25)
@given(data=st.data(), height=st.integers(1, 20), width=st.integers(1, 20))
def test_lossless_formats_are_exact(extension, data, height, width):
    channels, dtype = (data.draw(st.sampled_from(options)) for options in EXACT[extension])
    frame = noise(channels, dtype, height=height, width=width)
    if channels in (2, 4):
        frame[0, 0, -1] = 0  # hidden colour is kept too
        assume(extension != "bmp" or frame[..., -1].any())  # which would mean no alpha
    encoded = write(frame, extension)
    (result,) = read(encoded.data).frames
    assert (result.dtype, encoded.notes) == (frame.dtype, [])
    assert np.array_equal(result, frame)


@pytest.mark.parametrize("extension", ["png", "tif", "webp", "bmp", "pnm", "jp2"])
def test_imagemagick_reads_the_same_pixels(extension, magick):
    for channels in EXACT[extension][0]:
        for dtype in EXACT[extension][1]:
            frame = noise(channels, dtype)
            (seen,) = magick.read(write(frame, extension).data, extension, frame.shape)
            assert np.abs(rgba(seen) - rgba(frame)).max() < 1e-4, (channels, dtype)


@pytest.mark.parametrize("extension", ["jpg", "webp", "avif", "heic"])
def test_imagemagick_reads_lossy_files_closely(extension, magick):
    frame = ramp(64, 64)
    (seen,) = magick.read(write(frame, extension, quality=90).data, extension, frame.shape)
    assert np.abs(shown(seen) - shown(frame)).mean() < 2


@pytest.mark.parametrize(
    "arguments",
    [
        "-compress none ppm:-",
        "-colorspace gray -compress none pgm:-",
        "-monochrome pbm:-",
        "-monochrome -compress none pbm:-",
        "-depth 10 ppm:-",
        "-colors 9 -interlace gif gif:-",
        "-colors 9 -compress rle bmp3:-",
        "-colors 9 -type palette tif:-",
        "-colorspace gray -depth 4 tif:-",
        "-monochrome -compress group4 tif:-",
        "-define tiff:tile-geometry=16x16 -compress zip tif:-",
        "-alpha set -channel A -evaluate set 60% +channel -define tiff:alpha=associated tif:-",
        "-compress jpeg tif:-",
        "tiff64:-",
        "-depth 16 jp2:-",
        "-depth 12 jp2:-",
        "j2k:-",
        "-define bmp:subtype=RGB565 bmp:-",
        "-define bmp:subtype=RGB555 bmp:-",
        "psd:-",
        "-compress rle psd:-",
        "-depth 16 psd:-",
        "-depth 16 -compress rle psb:-",
        "-colorspace gray psd:-",
        "ico:-",
        "-colors 9 -alpha set -channel A -fx i>9 +channel ico:-",
        "-colors 9 -orient top-left tga:-",
    ],
)
def test_we_read_what_imagemagick_writes(arguments, magick):
    frame = ramp()
    data = magick.convert(write(frame, "png").data, *arguments.split())
    seen, *_ = magick.read(data, arguments.split()[-1].removesuffix(":-"), frame.shape)
    assert np.abs(shown(read(data).frames[0]) - shown(seen)).max() <= 1


@pytest.mark.parametrize("format", FORMATS, ids=repr)
def test_every_format_takes_every_picture_the_same_way_twice(format):
    pictures = [Picture([noise(c, dtype)]) for c, dtype in zip(ANY, "HBfH", strict=True)]
    for picture in [*pictures, Picture([noise(4)], cmyk=True), Picture([noise()[:1, :1, :1]])]:
        data = write(picture, format.extension[1:]).data
        assert read(data).frames[0].shape[:2] == picture.frames[0].shape[:2]
        assert data == write(picture, format.extension[1:]).data


@pytest.mark.parametrize("extension", ["avif", "heic", "jxl", "jp2"])
@pytest.mark.parametrize("bits", [10, 12])
def test_10_and_12_bits_are_kept(extension, bits):
    top = (1 << bits) - 1
    frame = np.rint((noise(3, "u2") & top) * (65535 / top)).astype(np.uint16)
    result = reread(Picture([frame], bits=bits), extension)
    assert result.bits == bits
    assert np.array_equal(result.frames[0], frame)


@pytest.mark.parametrize("extension", ["png", "gif", "bmp", "tif"])
def test_a_palette_keeps_its_order_and_takes_in_red(extension):
    frame = few_colours()
    colours = np.unique(rgba(frame).reshape(-1, 4) * 255, axis=0).round().astype(np.uint8)[::-1]
    frame[3] = RED
    result = reread(Picture([frame], palette=colours), extension)
    assert np.array_equal(result.frames[0], frame)
    assert np.array_equal(result.palette[: len(colours)], colours)


@pytest.mark.parametrize("extension", ["png", "gif", "bmp", "tif"])
def test_red_stays_exact_on_a_full_palette(extension):
    colours = noise(height=16, width=16)
    source = reread(np.tile(colours, (2, 2, 1)), "gif")
    frame = source.frames[0].copy()
    frame[0, 0] = RED
    (result,) = reread(replace(source, frames=[frame]), extension).frames
    assert tuple(result[0, 0]) == RED
    assert (result != frame).any(axis=2).sum() <= (4 if extension == "gif" else 0)


def test_a_photo_is_dithered_for_gif_around_red_and_transparency():
    frame = np.dstack([ramp(), np.full((32, 48), 255, np.uint8)])
    frame[5, :, :3], frame[9, :, 3], frame[10, :, 3] = RED, 0, 200
    encoded = write(frame, "gif")
    (result,) = read(encoded.data).frames
    assert encoded.notes == ["partial transparency made clear or opaque", "reduced to 256 colours"]
    assert (result[5, :, :3] == RED).all()
    assert np.array_equal(result[..., 3] == 0, frame[..., 3] == 0)
    assert np.abs(shown(result) - shown(frame))[11:].mean() < 5


@pytest.mark.parametrize("extension", ["png", "tif", "bmp", "pnm"])
def test_one_bit_lasts_until_a_grey_appears(extension):
    frame = noise(1) // 128 * 255
    for bits in 1, 8:
        result = reread(Picture([frame], bits=1), extension)
        assert (result.bits or 8) == bits
        assert np.array_equal(result.frames[0], frame)
        frame[0, 0] = 99


@pytest.mark.parametrize(
    ("pixel", "dtype", "extension", "expected", "notes"),
    [
        ([0, 0, 0, 0], "u1", "jpg", [255] * 3, ["transparency flattened onto white"]),
        ([0, 51], "u1", "pgm", 204, ["transparency flattened onto white"]),
        ([1, 2, 3, 255], "u1", "ppm", [1, 2, 3], []),
        ([128, 129, 65535], "u2", "bmp", [0, 1, 255], ["16 bits scaled to 8"]),
        ([-1, np.nan, 7], "f4", "png", [0, 0, 65535], ["floating point scaled to 16 bits"]),
        ([0, 255, 0], "u1", "pgm", 182, ["colour converted to grey"]),
        ([200], "u1", "pbm", 255, ["reduced to black and white"]),
        ([77], "u1", "ppm", [77] * 3, []),
    ],
)
def test_what_a_format_cannot_hold(pixel, dtype, extension, expected, notes):
    encoded = write(np.full((8, 8, len(pixel)), pixel, dtype), extension)
    assert (read(encoded.data).frames[0][0, 0].tolist(), encoded.notes) == (expected, notes)


@pytest.mark.parametrize("extension", ["jpg", "tif"])
def test_cmyk_stays_ink(extension, magick):
    cyan = Picture([np.full((8, 8, 4), (255, 0, 0, 0), np.uint8)], cmyk=True)
    data = write(cyan, extension).data
    assert read(data).cmyk
    assert list(magick.convert(data, "-colorspace", "sRGB", "rgb:-")[:3]) == [0, 255, 255]
    assert to_rgb(read(data)).frames[0][0, 0].tolist() == [0, 255, 255]
    assert write(cyan, "png").notes == ["converted CMYK to RGB"]


@pytest.mark.parametrize("subsampling", ["444", "422", "420"])
def test_jpeg_is_at_95_with_the_subsampling_it_had(subsampling, magick):
    factor = ":".join(subsampling)
    source = read(magick.convert(write(ramp(), "png").data, "-sampling-factor", factor, "jpg:-"))
    luma = {"444": "1x1", "422": "2x1", "420": "2x2"}[subsampling]
    for quality in None, 60:
        data = write(source, "jpg", quality=quality).data
        seen = magick.convert(data, "-format", "%Q %[jpeg:sampling-factor]", "info:")
        assert seen.decode() == f"{quality or 95} {luma},1x1,1x1"


@pytest.mark.parametrize("extension", ["webp", "avif", "heic", "jxl"])
def test_lossless_stays_lossless_unless_a_quality_is_given(extension):
    assert reread(ramp(), extension).lossless
    assert not reread(ramp(), extension, quality=80).lossless
    assert not reread(reread(ramp(), "jpg"), extension).lossless


@pytest.mark.parametrize(("channels", "dtype"), [(1, "u1"), (2, "u1"), (1, "u2"), (2, "u2")])
def test_grey_avif_obeys_the_quality(channels, dtype):
    frame = noise(channels, dtype, height=48, width=48)
    low, high = (write(frame, "avif", quality=quality).data for quality in (10, 90))
    assert len(low) < 0.9 * len(high)
    assert read(low).frames[0].shape == frame.shape


def test_tiff_pages_are_separate_pictures():
    frames = [noise(1), noise(4, "u2", width=5), noise(3, "f4", height=3)]
    pages = decode(encode([Picture([frame]) for frame in frames], format_for("tif")).data)
    assert [page.frames[0].tobytes() for page in pages] == [frame.tobytes() for frame in frames]


@pytest.mark.parametrize(
    ("extension", "width", "frames", "pages", "words"),
    [
        ("jpg", 4, 2, 1, "2 frames"),
        ("tif", 4, 2, 1, "2 frames"),
        ("gif", 4, 1, 3, "3 pages"),
        ("webp", 16_384, 1, 1, "16,383"),
        ("jpg", 65_501, 1, 1, "65,500"),
    ],
)
def test_what_cannot_fit_is_refused(extension, width, frames, pages, words):
    format = format_for(extension)
    with pytest.raises(WriteError, match=words):
        check_fits(format, width=width, height=1, frames=frames, pages=pages)
    with pytest.raises(WriteError, match=words):
        encode([Picture([noise(height=1, width=width)] * frames)] * pages, format)


@pytest.mark.parametrize("extension", ["jpg", "png", "webp", "avif", "tif", "gif", "bmp"])
def test_the_longest_side_allowed_works(extension):
    width = format_for(extension).max_side
    assert reread(np.zeros((2, width, 3), np.uint8), extension).width == width
