import io
import struct
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import tifffile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from seamcarve.base.errors import LimitError, ReadError, WriteError
from seamcarve.files import Metadata, Picture, decode, encode, format_for, probe
from tests.files.pictures import few_colours, noise, psd, read, saved, write

STILL = ["jpg", "png", "webp", "avif", "heic", "tif", "gif", "bmp", "ppm", "jp2", "qoi", "tga"]
STILL += ["jxl", "j2k", "psd", "ico"]
MOVING = ["png", "webp", "gif", "jxl"]


@pytest.fixture(scope="module", params=[(e, 1) for e in STILL] + [(e, 3) for e in MOVING], ids=str)
def sample(request):
    extension, count = request.param
    if extension == "psd":
        return psd(3, np.moveaxis(few_colours(), 2, 0))
    if extension == "ico":
        return saved(few_colours(), "ICO", sizes=[(26, 18)], bitmap_format="bmp")
    frames = [few_colours(seed=seed) for seed in range(count)]
    return write(Picture(frames, metadata=Metadata(dpi=(72, 96))), extension).data


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_a_file_cut_short_is_refused_quietly(sample, share, capfd):
    with pytest.raises(ReadError):
        decode(sample[: int(len(sample) * share)])
    assert capfd.readouterr() == ("", "")


@pytest.mark.filterwarnings("error")
def test_a_spoilt_file_is_refused_or_gives_a_sound_picture(sample, capfd):
    places = st.integers(0, len(sample) - 1)

    @given(st.dictionaries(places | st.integers(0, 80), st.integers(0, 255), max_size=4))
    def check(changes):
        data = bytes(changes.get(at, byte) for at, byte in enumerate(sample))
        try:
            pages = decode(data, max_pixels=100_000)
        except (ReadError, LimitError):
            return
        assert probe(io.BytesIO(data))[:2] == (pages[0].width, pages[0].height)
        assert read(encode(pages[:1], format_for("png")).data).width == pages[0].width

    check()
    assert capfd.readouterr() == ("", "")


def test_every_frame_counts_towards_the_limit(sample):
    pixels = 18 * 26 * probe(io.BytesIO(sample)).frames
    assert decode(sample, max_pixels=pixels)
    with pytest.raises(LimitError, match="--max-pixels"):
        decode(sample, max_pixels=pixels - 1)


def test_pillows_own_limit_does_not_apply(sample, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    with warnings.catch_warnings(action="error"):
        assert read(sample).width == 26
    assert Image.MAX_IMAGE_PIXELS == 10


def test_threads_agree(sample):
    with ThreadPoolExecutor(4) as pool:
        results = {picture.frames[-1].tobytes() for picture in pool.map(read, [sample] * 8)}
    assert len(results) == 1


def test_limits_are_checked_before_any_pixel_is_read():
    with pytest.raises(LimitError, match="60000x60000"):
        decode(b"P6 60000 60000 255 ")
    with pytest.raises(LimitError, match="65,535"):
        decode(b"P5 70000 1 255 ")


@pytest.mark.parametrize("data", [b"", b"<html>", b"%!PS-Adobe-3.0 EPSF-3.0\n", b"P5 0 0 255 "])
def test_other_content_is_refused(data):
    with pytest.raises(ReadError):
        probe(io.BytesIO(data))


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (b"\0\0\0\x20ftypisom", "a video.*ffmpeg"),
        (b"\0\0\0\x14ftypqt  ", "a video"),
        (b"\x1aE\xdf\xa3", "a video"),
        (b"II*\0\x10\0\0\0CR\x02\0", "raw file.*Develop"),
        (b"\0\0\0\x18ftypcrx ", "raw file"),
        (b"FUJIFILMCCD-RAW", "raw file"),
        (b"<svg xmlns=", "a drawing"),
    ],
)
def test_a_video_or_raw_file_is_called_what_it_is(start, words):
    with pytest.raises(ReadError, match=words):
        probe(io.BytesIO(start + bytes(100)))


@pytest.mark.parametrize("preview", [0, 1])
def test_a_raw_file_is_not_taken_for_the_tiff_that_it_starts_as(preview):
    stream = io.BytesIO()
    with tifffile.TiffWriter(stream) as file:
        file.write(noise(), subfiletype=preview, subifds=1)
        file.write(noise(1, "u2"), photometric="cfa")
    with pytest.raises(ReadError, match="raw file"):
        decode(stream.getvalue())


@pytest.mark.parametrize("compression", ["lzw", "packbits"])
@pytest.mark.parametrize("tile", [None, (16, 16)])
def test_a_short_strip_is_refused_even_if_tifffile_pads_it(compression, tile, monkeypatch):
    stream = io.BytesIO()
    tifffile.imwrite(stream, noise(), compression=compression, tile=tile)
    whole = stream.getvalue()
    stream.seek(0)
    with tifffile.TiffFile(stream, mode="r+") as file:
        counts = file.pages[0].tags["TileByteCounts" if tile else "StripByteCounts"]
        counts.overwrite((counts.value[0] // 2, *counts.value[1:]))
    padded = noise()[None, None]
    padded[:, :, 8:] = 0
    monkeypatch.setattr(tifffile.TiffPage, "asarray", lambda *_, **__: padded)
    assert decode(whole)
    with pytest.raises(ReadError, match="cut short"):
        decode(stream.getvalue())


def test_a_valid_file_that_we_cannot_read_is_not_called_damaged():
    data = bytearray(write(noise(), "bmp").data)
    data[28] = 64  # bits in a pixel
    with pytest.raises(ReadError, match="this kind of BMP file cannot be read"):
        decode(bytes(data))


def test_a_jpeg_is_whole_by_its_pixels_and_not_by_its_last_marker():
    data = write(noise(height=64), "jpg").data
    assert np.array_equal(read(data[:-2]).frames, read(data).frames)
    with pytest.raises(ReadError, match="cut short"):
        decode(data[: len(data) // 2] + data[-2:])
    grey = np.full((16, 16), 128, np.uint8)  # what libjpeg pads with
    assert np.array_equal(read(write(grey, "jpg").data).frames[0], grey)


def test_tiff_pages_count_together_and_are_never_lost():
    data = encode([Picture([noise()])] * 2, format_for("tif")).data
    with pytest.raises(LimitError, match="2 pages"):
        decode(data, max_pixels=18 * 26)
    with pytest.raises(ReadError):
        decode(data[: len(data) * 3 // 4])


def test_tiff_pages_that_link_back_are_read_once():
    data = bytearray(encode([Picture([noise()])] * 2, format_for("tif")).data)
    link = tifffile.TiffFile(io.BytesIO(data)).pages.next_page_offset
    data[link : link + 4] = data[4:8]
    assert len(decode(bytes(data))) == 2


def test_a_tiff_thumbnail_is_not_a_page():
    stream = io.BytesIO()
    with tifffile.TiffWriter(stream) as file:
        file.write(noise(width=5), subfiletype=1)
        file.write(noise())
    assert read(stream.getvalue()).width == 26


@pytest.mark.parametrize(
    ("frame", "photometric", "words"),
    [(noise(1, "i2"), "minisblack", "int16"), (noise(), "cielab", "CIELAB")],
)
def test_an_unusual_tiff_is_refused_by_name(frame, photometric, words):
    stream = io.BytesIO()
    tifffile.imwrite(stream, frame, photometric=photometric)
    with pytest.raises(ReadError, match=words):
        decode(stream.getvalue())


def test_a_damaged_extra_does_not_spoil_a_png():
    data = write(noise(), "png").data
    extra = struct.pack(">I4s3sI", 3, b"tEXt", b"a\0b", 0)
    assert np.array_equal(read(data[:33] + extra + data[33:]).frames[0], noise())


def test_heic_without_its_extra_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(ReadError, match=r"seamcarve\[heic\]"):
        decode(b"\0\0\0\x18ftypheic" + bytes(40))
    with pytest.raises(WriteError, match=r"seamcarve\[heic\]"):
        encode([Picture([noise()])], format_for("heic"))


def test_ffmpeg_s_lossless_rgb_jpeg_is_refused_and_not_shown_in_other_colours():
    data = bytearray(write(noise(), "jpg").data)
    frame = data.index(b"\xff\xc0")
    data[frame + 1], data[frame + 4] = 0xC3, 9  # lossless, of 9 bits
    with pytest.raises(ReadError, match="this kind of JPEG"):
        decode(bytes(data))
