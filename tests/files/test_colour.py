"""Whatever the formats, depth, alpha and colour tag, a viewer shows the same picture."""

import io
import itertools
import random
import struct
from dataclasses import replace

import imagecodecs
import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms

from seamcarve.files import Metadata, Picture, to_screen
from seamcarve.files.formats import FORMATS, GIF, PBM, PGM
from tests.files.pictures import ramp, read, rgba, write

EXTENSIONS = [format.extension[1:] for format in FORMATS if format not in (PBM, PGM)]
# From linear sRGB, by H.273's primaries (CSS Color 4, ITU-R BT.2087).
FROM_SRGB = {
    1: np.eye(3),
    12: [[0.8225, 0.1775, 0], [0.0332, 0.9668, 0], [0.0171, 0.0724, 0.9105]],
    9: [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]],
    "adobe": [[0.7151, 0.2849, 0], [0, 1, 0], [0, 0.0412, 0.9588]],
}
P3_POINTS = struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)
ADOBE = imagecodecs.cms_profile("adobergb")


def srgb(light):
    return np.where(light < 0.0031308, 12.92 * light, 1.055 * np.abs(light) ** (1 / 2.4) - 0.055)


def pq(light):
    y = (light * 203 / 10_000) ** 0.1593017578125
    return ((0.8359375 + 18.8515625 * y) / (1 + 18.6875 * y)) ** 78.84375


def hlg(light):
    shown = light * 203 / 1000
    luminance = shown @ [[0.2627], [0.6780], [0.0593]] if shown.shape[2] == 3 else shown
    scene = shown / np.maximum(luminance, 1e-9) ** (0.2 / 1.2)
    bright = 0.17883277 * np.log(np.maximum(12 * scene - 0.28466892, 1e-9)) + 0.55991073
    return np.where(scene <= 1 / 12, np.sqrt(3 * scene), bright)


def undo(curve, values):
    light = np.linspace(0, 1, 4096) ** 3
    return np.interp(values, curve(light), light)


def power(gamma):
    return lambda light: light ** (1 / gamma)


def chunk(gamma):
    return b"gAMA", round(1e5 / gamma).to_bytes(4)


TAGS = {
    "none": (1, srgb, Metadata()),
    "profile": ("adobe", power(2.2), Metadata(icc=ADOBE)),
    "linear profile": (1, power(1), Metadata(icc=imagecodecs.cms_profile("linearrgb"))),
    "linear gamma": (1, power(1), Metadata(gamma=(chunk(1),))),
    "chromaticities": (12, power(1.8), Metadata(gamma=(chunk(1.8), (b"cHRM", P3_POINTS)))),
    "P3": (12, srgb, Metadata(cicp=(12, 13))),
    "P3 over a profile": (12, srgb, Metadata(cicp=(12, 13), icc=ADOBE)),
    "PQ": (9, pq, Metadata(cicp=(9, 16))),
    "PQ over a profile": (9, pq, Metadata(cicp=(9, 16), icc=ADOBE)),
    "HLG": (9, hlg, Metadata(cicp=(9, 18))),
}


def tagged(tag, channels=3, dtype="u2"):
    """A picture in the tag's colour space, and the sRGB that it stands for."""
    primaries, curve, metadata = TAGS[tag]
    truth = ramp()[..., : 3 if channels > 2 else 1] * 0.7 + 50
    light = undo(srgb, truth / 255)
    values = curve(light @ np.transpose(FROM_SRGB[primaries]) if channels > 2 else light)
    if channels % 2 == 0:
        opaque = np.broadcast_to(np.arange(48) >= 16, (32, 48))
        values, truth = np.dstack([values, opaque]), np.where(opaque[..., None], truth, 255)
    if dtype != "f4":
        values = np.rint(values * np.iinfo(dtype).max)
    return Picture([values.astype(dtype).squeeze()], metadata=metadata), truth


def opened(data, extension):
    """The samples and the description that other libraries find in a file."""
    if extension == "heic":
        file = pytest.importorskip("pillow_heif").open_heif(data)
        return np.asarray(file)[:, : file.size[0]], file.info
    if extension == "tif":
        page = tifffile.TiffFile(io.BytesIO(data)).pages[0]
        return page.asarray() if page.colormap is None else page.asrgb(), {"icc": page.iccprofile}
    image = Image.open(io.BytesIO(data))
    if extension == "png":
        return imagecodecs.png_decode(data), image.info
    if extension in ("jp2", "j2k"):
        bits = data[data.index(b"\xff\x4f\xff\x51") + 42] + 1
        return imagecodecs.jpeg2k_decode(data) / (2**bits - 1), {}
    if extension == "bmp" and b"DEBM" in data[:138]:
        image.info["icc"] = data[data.index(b"acsp") - 36 :]
    return np.asarray(image, "u2") if image.mode == "I" else image.convert("RGBA"), image.info


def view(data, extension, libjxl):
    """The sRGB on white that a viewer shows, by each format's rule for its tags."""
    if extension == "jxl":
        depth = f"--bits_per_sample={8 * read(data).frames[0].itemsize}"
        data, extension = libjxl(data, "jxl", depth), "png"
    samples, info = opened(data, extension)
    values = rgba(np.asarray(samples))
    colour = in_srgb(values[..., :3], data, info.get("icc_profile") or info.get("icc"), info)
    return 255 * (values[..., 3:] * (colour - 1) + 1)


def in_srgb(colour, data, icc, info):
    if b"cICP" in data:
        code = tuple(data.partition(b"cICP")[2][:2])
    elif icc:
        if icc[16:20] == b"GRAY":
            levels = Image.fromarray(np.arange(256, dtype=np.uint8)[None])
            table = ImageCms.profileToProfile(
                levels, io.BytesIO(icc), ImageCms.createProfile("sRGB"), outputMode="RGB"
            )
            return np.interp(colour, np.linspace(0, 1, 256), np.asarray(table)[0, :, 1] / 255)
        spaces = {"colorspace": "rgb", "outcolorspace": "rgb"}
        return imagecodecs.cms_transform(
            colour.copy(), icc, imagecodecs.cms_profile("srgb"), **spaces
        )
    elif b"nclx" in data:
        code = struct.unpack_from(">HH", data.partition(b"nclx")[2])
    else:
        code = 12 if "chromaticity" in info else 1, 13
    curve = {13: srgb, 8: power(1), 16: pq, 18: lambda light: light}[code[1]]
    light = undo(power(1 / info["gamma"]) if "gamma" in info and code[1] == 13 else curve, colour)
    if code[1] == 18:
        bright = (np.exp((colour - 0.55991073) / 0.17883277) + 0.28466892) / 12
        scene = np.where(colour <= 0.5, colour**2 / 3, bright)
        light = scene * (scene @ [[0.2627], [0.6780], [0.0593]]) ** 0.2 * 1000 / 203
    return srgb(light @ np.linalg.inv(FROM_SRGB[code[0]]).T)


def error_through(source, target, tag, channels, dtype, libjxl):
    if target == "jxl":  # djxl can put neither floats nor grey HDR in a PNG
        dtype, channels = dtype.replace("f4", "u2"), channels + 2 * (channels < 3 and tag.isupper())
    picture, truth = tagged(tag, channels, dtype)
    data = write(read(write(picture, source).data), target).data
    return np.abs(view(data, target, libjxl) - truth).mean()


def kinds():
    """Grey has no use for an RGB profile."""
    every = itertools.product(TAGS, (1, 2, 3, 4), ("u1", "u2", "f4"))
    return [kind for kind in every if kind[1] > 2 or "profile" not in kind[0]]


@pytest.mark.parametrize("source", EXTENSIONS)
def test_every_format_into_every_format(source, libjxl):
    chosen = random.Random(source).sample(kinds(), len(EXTENSIONS))
    for target, kind in zip(EXTENSIONS, chosen, strict=True):
        assert error_through(source, target, *kind, libjxl) < 3, (target, kind)


@pytest.mark.parametrize("tag", TAGS)
def test_every_tag_into_every_format(tag, libjxl):
    picture, truth = tagged(tag)
    for target in EXTENSIONS:
        assert np.abs(view(write(picture, target).data, target, libjxl) - truth).mean() < 3, target


@pytest.mark.parametrize("tag", TAGS)
def test_a_screen_gets_srgb(tag):
    picture, truth = tagged(tag)
    (frame,) = to_screen(picture).frames
    assert frame.dtype == np.uint8
    assert np.abs(frame - truth).max() < 1.5


def test_highlights_are_rolled_off_and_shadows_left_alone():
    light = np.tile([0.05, 0.2, 0.5, 1, 2, 4], (8, 1))
    picture = Picture([np.rint(pq(light) * 65535).astype("u2")], metadata=Metadata(cicp=(9, 16)))
    encoded = write(picture, "pgm")
    row = read(encoded.data).frames[0][0] / 65535
    assert row[:3] == pytest.approx(srgb(light[0, :3]), abs=0.002)
    assert row[2] < row[3] < row[4] < row[5] == 1
    assert encoded.notes == ["HDR tone-mapped to sRGB"]


def test_the_gamma_that_stands_for_srgb_changes_nothing():
    picture = Picture([ramp()], metadata=Metadata(gamma=(chunk(2.2),)))
    assert write(picture, "tif") == write(ramp(), "tif")


def test_an_avifs_code_points_do_not_contradict_its_profile():
    data = write(tagged("profile")[0], "avif").data
    assert struct.unpack_from(">HH", data.partition(b"nclx")[2]) == (2, 2)


def test_a_gif_that_came_with_a_profile_keeps_it():
    picture = Picture([ramp()], metadata=Metadata(icc=ADOBE))
    assert write(picture, "gif").notes[0] == "colours converted to sRGB"
    assert read(write(replace(picture, format=GIF), "gif").data).metadata.icc == ADOBE


def test_an_avif_animation_keeps_its_colours(libjxl):
    picture, truth = tagged("P3")
    data = write(Picture(picture.frames * 2, metadata=picture.metadata), "avif").data
    assert np.abs(view(data, "avif", libjxl) - truth).mean() < 3
