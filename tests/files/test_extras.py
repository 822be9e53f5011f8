"""What a file holds besides its picture is named, so that its only copy is not overwritten."""

import io
import struct

import pytest
import tifffile
from PIL import Image, PngImagePlugin

from seamcarve.files import all_extras, probe
from tests.files.pictures import noise, read, saved, write

VIDEO = b"\0\0\0\x18ftypmp42" + bytes(40)
ARCHIVE, UNKNOWN = b"PK\3\4" * 2000, ("data of an unknown kind",)
SECOND = {"save_all": True, "append_images": [Image.fromarray(noise(seed=1))]}


def extras(data):
    found = probe(io.BytesIO(data)).extras
    notes = write(read(data), "png").notes
    assert all(any(extra in note for note in notes) for extra in found)
    return found


@pytest.mark.parametrize("extension", ["jpg", "png", "webp", "avif", "heic", "jxl", "tif", "ppm"])
def test_a_plain_picture_has_none(extension):
    assert extras(write(noise(4), extension).data) == ()


@pytest.mark.parametrize("one", [b"P6 1 1 255\nP6 ", b"P4 9 1\nab", b"P2 1 1 9 # P2 \n 7\n"])
def test_further_pictures_of_a_pnm(one):
    assert (extras(one), extras(one * 3)) == ((), ("2 more pictures",))


def test_an_mpo_has_another_picture_unless_that_is_a_thumbnail():
    data = saved(noise(), "MPO", **SECOND)
    assert extras(data) == ("another picture",)
    entry = data.index(b"MPF\0") + 4 + 50 + 16  # the second, in the table that follows the tags
    assert extras(data[:entry] + struct.pack("<I", 0x010001) + data[entry + 4 :]) == ()


def test_a_gain_map():
    data = saved(
        noise(), "MPO", xmp=b'xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/"', **SECOND
    )
    assert extras(data) == ("a gain map",)


def test_a_motion_photo_has_a_video_only_while_it_is_there():
    data = saved(noise(), "JPEG", xmp=b'Camera:MotionPhoto="1" <Container:Directory>')
    assert (extras(data), extras(data + bytes(9)), extras(data + VIDEO)) == ((), (), ("a video",))
    heic = write(noise(), "heic").data + struct.pack(">I4s", 8 + len(VIDEO), b"mpvd") + VIDEO
    assert extras(heic) == ("a video",)


@pytest.mark.parametrize(
    ("marker", "body", "words"),
    [
        (0xE1, b"FLIR\0\1\0\0", "thermal data"),
        (0xE1, b"http://ns.adobe.com/xmp/extension/\0", "extended XMP"),
        (0xEB, b"JP\0\1jumbjumdc2pa", "content credentials"),
        (0xED, b"Photoshop 3.0\0" + b"8BIM\x07\xd0" + bytes(6), "paths"),
    ],
)
def test_segments_that_are_not_written_back(marker, body, words):
    data = write(noise(), "jpg").data
    segment = struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body
    assert extras(data[:2] + segment + data[2:]) == (words,)


def with_segments(data, marker, payload):
    parts = [payload[at : at + 60_000] for at in range(0, len(payload), 60_000)]
    blocks = (struct.pack(">BBH", 0xFF, marker, len(part) + 2) + part for part in parts)
    return data[:2] + b"".join(blocks) + data[2:]


@pytest.mark.parametrize("extension", ["jpg", "png", "webp"])
def test_a_long_trailer_of_an_unknown_kind_but_not_padding_or_a_few_notes(extension):
    data = write(noise(), extension).data
    assert extras(data + ARCHIVE) == UNKNOWN
    assert extras(data + bytes(8000)) == extras(data + b"Image_UTC_Data" * 20) == ()


def test_a_smaller_picture_is_a_preview_and_hides_nothing_else():
    data, preview = (write(noise(height=height), "jpg").data for height in (400, 300))
    assert extras(data + preview + bytes(9)) == extras(with_segments(data, 0xE2, preview)) == ()
    assert extras(data + preview + ARCHIVE) == UNKNOWN
    assert extras(data + preview + data + bytes(9)) == ("another picture",)


def test_a_trailer_that_ends_as_a_jpeg_does_is_found_by_a_full_pass():
    data = write(noise(), "jpg").data
    for file, expected in (data, ()), (data * 2, ("another picture",)):
        assert all_extras(io.BytesIO(file), probe(io.BytesIO(file))) == expected


def test_unnamed_segments_such_as_a_drone_s_raw_temperatures():
    data, temperatures = write(noise(), "jpg").data, noise(1, "u2", height=256, width=320).tobytes()
    assert extras(with_segments(data, 0xE3, temperatures)) == UNKNOWN
    assert extras(with_segments(data, 0xE4, temperatures[:500] + bytes(60_000))) == ()


def test_captions_that_an_editor_appended():
    trailer = b"\x1c\x02\x78\0\3Ada" + b"\0\1\0\0\0\x12\xa1\xb2\xc3\xd4"
    assert extras(write(noise(), "jpg").data + trailer) == ("captions after the picture",)


def test_a_program_s_own_chunks():
    info = PngImagePlugin.PngInfo()
    info.add(b"prVt", ARCHIVE)
    assert extras(saved(noise(), "PNG", pnginfo=info)) == UNKNOWN
    for name, expected in (b"DPTH", UNKNOWN), (b"C2PA", ("content credentials",)):
        body = saved(noise(), "WEBP", xmp=b" ")[8:] + name + struct.pack("<I", 8000) + ARCHIVE
        assert extras(b"RIFF" + struct.pack("<I", len(body)) + body) == expected


def test_further_pictures_of_a_heic_but_not_its_thumbnails():
    file = pytest.importorskip("pillow_heif").from_pillow(Image.fromarray(noise(height=80)))
    for expected in (), ("another picture",), ("2 more pictures",):
        file[0].info["thumbnails"] = [32]
        stream = io.BytesIO()
        file.save(stream)
        assert extras(stream.getvalue()) == expected
        file.add_from_pillow(Image.fromarray(noise()))


def test_geo_tags_and_pictures_below_a_tiff_page():
    for reduced, expected in (1, ("GeoTIFF tags",)), (0, ("GeoTIFF tags", "another picture")):
        stream = io.BytesIO()
        with tifffile.TiffWriter(stream) as file:
            file.write(noise(), subifds=1, extratags=[(33550, "d", 3, (1, 1, 0))])
            file.write(noise(width=9), subfiletype=reduced)
        assert extras(stream.getvalue()) == expected


def test_the_poster_of_an_animated_png():
    frames = [Image.fromarray(noise(seed=seed)) for seed in (1, 2)]
    data = saved(noise(), "PNG", save_all=True, append_images=frames, default_image=True)
    assert extras(data) == ("a still picture beside the animation",)


@pytest.mark.parametrize(("size", "expected"), [(100, ()), (len(ARCHIVE), UNKNOWN)])
def test_a_tiffs_private_tag_and_a_gifs_trailer(size, expected):
    tiff, gif, pixels = io.BytesIO(), io.BytesIO(), noise()
    tifffile.imwrite(tiff, pixels, extratags=[(65000, 7, size, ARCHIVE[:size], True)])
    Image.fromarray(pixels).save(gif, "GIF")
    for data in (tiff.getvalue(), gif.getvalue() + ARCHIVE[:size]):
        assert extras(data) == expected
