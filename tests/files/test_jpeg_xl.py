"""cjxl writes the sources, and djxl and jxlinfo say what a viewer makes of a file."""

import re
import struct

import imagecodecs
import numpy as np
import pytest

from seamcarve.base.errors import LimitError, ReadError, WriteError
from seamcarve.files import Metadata, Picture, decode, to_screen
from seamcarve.files.codecs.jxl.bits import Reader
from seamcarve.files.codecs.jxl.header import Colour, Parts, colour_bits
from seamcarve.files.codecs.jxl.header import read as read_header
from tests.files.conftest import run
from tests.files.pictures import noise, ramp, read, rgba, shown, write

DEEP = ramp().astype(np.uint16) * 40 + 25_000
PROPHOTO = imagecodecs.cms_profile(
    "rgb",
    whitepoint=[0.3457, 0.3585, 1],
    primaries=[0.7347, 0.2653, 1, 0.1596, 0.8404, 1, 0.0366, 0.0001, 1],
    transferfunction=np.linspace(0, 1, 256, dtype=np.float32) ** 1.8,
)
GREY = imagecodecs.cms_profile(
    "gray",
    whitepoint=[0.3457, 0.3585, 1],
    transferfunction=np.linspace(0, 1, 64, dtype=np.float32) ** 1.5 * 0.95,
)


def coded(libjxl, space, *options):
    return libjxl(write(DEEP, "ppm").data, "ppm", "-x", f"color_space={space}", *options)


def on_screen(data):
    return shown(to_screen(read(data)).frames[0])


@pytest.mark.parametrize("target", ["jxl", "png", "jpg", "avif"])
@pytest.mark.parametrize("distance", ["0", "0.5"])
def test_the_curve_of_bt709_is_not_taken_for_srgbs(libjxl, target, distance):
    value = DEEP / 65535
    light = np.where(value < 0.081, value / 4.5, ((value + 0.099) / 1.099) ** (1 / 0.45))
    data = write(read(coded(libjxl, "RGB_D65_SRG_Rel_709", "-d", distance)), target).data
    assert np.abs(on_screen(data)[..., :3] - 255 * (1.055 * light ** (1 / 2.4) - 0.055)).mean() < 2


@pytest.mark.parametrize("distance", ["0", "0.5"])
@pytest.mark.parametrize(
    ("curve", "nits"), [("Lin", 4000), ("PeQ", 1000), ("HLG", 600), ("SRG", 100)]
)
def test_the_intensity_target_is_kept(libjxl, tmp_path, curve, nits, distance):
    source = coded(libjxl, f"RGB_D65_202_Rel_{curve}", f"--intensity_target={nits}", "-d", distance)
    (tmp_path / "out.jxl").write_bytes(data := write(read(source), "jxl", strip=True).data)
    assert (
        float(
            re.findall(rb"intensity_target: (\S+)", run("jxlinfo", "-v", tmp_path / "out.jxl"))[0]
        )
        == nits
    )
    before, after = (imagecodecs.png_decode(libjxl(each, "jxl")) / 257 for each in (source, data))
    assert np.abs(before - after).mean() < 2.5


@pytest.mark.parametrize("quality", [None, 95])
@pytest.mark.parametrize("channels", [[0], [0, 1], [0, 1, 2], [0, 1, 2, 0]], ids=len)
def test_a_profile_with_no_name_and_its_numbers_come_back(quality, channels):
    frame, icc = (
        (ramp() // 2 + 60).take(channels, axis=2).squeeze(),
        GREY if len(channels) < 3 else PROPHOTO,
    )
    picture = read(write(Picture([frame], metadata=Metadata(icc=icc)), "jxl", quality=quality).data)
    assert (picture.metadata.icc, picture.frames[0].dtype) == (icc, np.uint8)
    assert np.abs(picture.frames[0] - frame.astype(int)).mean() <= (2 if quality else 0)


def light_of(picture):
    """Linear sRGB, unclipped, by Little CMS."""
    frame, icc = picture.frames[0], picture.metadata.icc
    values = (frame[..., :3] / np.iinfo(frame.dtype).max).astype(np.float32)
    linear = imagecodecs.cms_profile("linearrgb")
    return imagecodecs.cms_transform(values, icc, linear, colorspace="rgb", outcolorspace="rgb")


def djxl_floats(data, folder, space):
    (folder / "in.jxl").write_bytes(data)
    run("djxl", folder / "in.jxl", folder / "out.npy", f"--color_space={space}")
    return np.load(folder / "out.npy")[0]


def test_lossy_colours_beyond_srgb_are_kept_both_ways(libjxl, tmp_path):
    source = Picture(
        [np.full((16, 16, 3), (90, 200, 80), np.uint8)], metadata=Metadata(icc=PROPHOTO)
    )
    truth = light_of(source)
    assert truth.min() < -0.1
    ours = write(source, "jxl", quality=99).data
    theirs = libjxl(write(source, "png").data, "png", "-d", "0.2")
    seen = [djxl_floats(data, tmp_path, "RGB_D65_SRG_Rel_Lin") for data in (ours, theirs)]
    assert np.abs(seen[0] - seen[1]).max() < 0.01
    for data in ours, theirs:
        assert np.abs(light_of(read(data)) - truth).max() < 0.01


@pytest.mark.parametrize(
    ("tags", "space"),
    [
        (Metadata(cicp=(9, 16)), "RGB_D65_202_Rel_PeQ"),
        (Metadata(cicp=(9, 18), nits=600), "RGB_D65_202_Rel_HLG"),
        (Metadata(cicp=(11, 17)), "RGB_DCI_DCI_Rel_DCI"),
        (Metadata(cicp=(12, 13), nits=80), "RGB_D65_DCI_Rel_SRG"),
        (Metadata(icc=imagecodecs.cms_profile("srgb")), "RGB_D65_SRG_Rel_SRG"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_lossy_file_has_the_same_numbers_in_a_named_space(libjxl, tmp_path, tags, space):
    data = write(Picture([DEEP], metadata=tags), "jxl", quality=98).data
    assert np.abs(djxl_floats(data, tmp_path, space) - DEEP / 65535).mean() < 0.5 / 255
    assert np.abs(imagecodecs.jpegxl_decode(data) - DEEP.astype(int)).mean() < 0.5 * 257


@pytest.mark.parametrize("dtype", ["u1", "u2"])
@pytest.mark.parametrize("colours", [1, 3])
def test_alpha_is_exact_in_a_lossy_file(libjxl, colours, dtype):
    alpha = (np.arange(32 * 48) * 37 + 1).reshape(32, 48).astype(dtype)
    frame = np.dstack([ramp()[..., :colours].astype(dtype) * (np.iinfo(dtype).max // 255), alpha])
    data = write(Picture([frame], metadata=Metadata(nits=300)), "jxl", quality=95).data
    for result in read(data).frames[0], imagecodecs.png_decode(libjxl(data, "jxl")):
        assert np.array_equal(result[..., -1], alpha)
        assert np.abs(rgba(result) - rgba(frame)).mean() < 2 / 255


@pytest.mark.parametrize("quality", [None, 90, 70])
@pytest.mark.parametrize("channels", [[0], [0, 1], [0, 1, 2], [0, 1, 2, 0]], ids=len)
def test_any_animation_keeps_its_frames_and_delays(libjxl, channels, quality):
    frames = [(ramp() // 2 + 40 * step).take(channels, axis=2).squeeze() for step in range(3)]
    source = Picture(frames, delays_ms=[1, 200, 7000], plays=300)
    data = write(source, "jxl", quality=quality).data
    for result in read(data), read(libjxl(data, "jxl")):
        assert (result.delays_ms, result.plays) == ([1, 200, 7000], 300)
        for frame, truth in zip(result.frames, frames, strict=True):
            assert np.abs(rgba(frame) - rgba(truth)).mean() <= (3 / 255 if quality else 0)


def test_an_animation_of_frames_that_are_encoded_in_pieces(libjxl):
    """Past 2048 pixels, libjxl puts a frame's sections in another order."""
    frames = [np.tile(ramp(8), (1, 45, 1)) // step for step in (1, 2)]
    data = write(Picture(frames, delays_ms=[30, 400]), "jxl", quality=95).data
    for result in read(data), read(libjxl(data, "jxl")):
        assert result.delays_ms == [30, 400]
        assert np.abs(np.array(result.frames, int) - frames).mean() < 3


@pytest.mark.parametrize(
    "options",
    [
        "-d 0 -g 0 --group_order=1",
        "-d 1 --group_order=1 --progressive",
        "-d 1 --progressive_dc=1",
        "-d 1 --resampling=4",
        "-d 1 --epf=3 --gaborish=0 --container=1",
        "-d 1 --modular=1",
    ],
)
def test_every_layout_of_frames_is_followed(libjxl, options):
    frames = [ramp(140, 520) // step for step in (1, 2)]
    source = write(Picture(frames, delays_ms=[20, 500], metadata=Metadata(icc=PROPHOTO)), "png")
    result = read(libjxl(source.data, "png", "-e", "3", *options.split()))
    assert (result.delays_ms, result.metadata.icc) == ([20, 500], PROPHOTO)
    assert np.abs(np.array(result.frames, int) - frames).mean() < 4


@pytest.mark.parametrize("bits", [1, 4, 7, 14])
def test_any_depth_fills_its_dtype(bits):
    top = (1 << bits) - 1
    values = (noise(1, "u2") & top).astype("u2" if bits > 8 else "u1")
    result = read(imagecodecs.jpegxl_encode(values, bitspersample=bits))
    assert result.bits == bits
    assert np.array_equal(result.frames[0], np.rint(values / top * (65535 if bits > 8 else 255)))


def test_grey_with_extra_channels_is_its_first_plane():
    planes = np.moveaxis(noise(), 2, 0).copy()
    result = read(imagecodecs.jpegxl_encode(planes, planar=True))
    assert np.array_equal(result.frames, planes[:1])
    assert result.losses == ("left out extra channels",)


@pytest.mark.parametrize(
    ("kept", "file"),
    [
        (3, "ff0a087050a003e80009080000010044004b188b1542a1a1f1011880220038001700"),
        (4, "ff0a087050480748080000010044004b188b1542a1a1f1011880220038001700"),
        (2, "ff0a0870504807a0b811080000010034004b188b15c298f8011840110000"),
    ],
    ids=["rgb", "rgba", "grey and alpha"],
)
def test_only_colour_and_alpha_are_kept_of_more_channels(kept, file):
    """Each is 4x2, and its channels hold 1, 2, 3 and so on. Not every imagecodecs writes them."""
    result = read(bytes.fromhex(file))
    assert np.array_equal(result.frames[0], np.tile(np.arange(1, kept + 1), (2, 4, 1)))
    assert result.losses == ("left out extra channels",)


def with_table(table):
    """PROPHOTO, with a private tag in place of its description."""
    at = PROPHOTO.index(b"desc", 128)
    entry = struct.pack(">4sII", b"priv", len(PROPHOTO), len(table))
    return (
        (len(PROPHOTO) + len(table)).to_bytes(4)
        + PROPHOTO[4:at]
        + entry
        + PROPHOTO[at + 12 :]
        + table
    )


@pytest.mark.parametrize(
    "table",
    [
        b"data" + bytes(20_000),
        b"data" + noise(height=100).tobytes(),
        b"sf32" + bytes(4) + np.arange(0, 1 << 20, 999, ">u4").tobytes(),
        b"gbd " + bytes(4) + np.arange(0, 1 << 20, 999, ">u4").tobytes(),
    ],
    ids=["zeros", "noise", "sf32", "gbd"],
)
def test_a_profile_passes_byte_for_byte_between_us_and_libjxl(libjxl, tmp_path, table):
    source = Picture([ramp()], metadata=Metadata(icc=(icc := with_table(table))))
    assert read(libjxl(write(source, "png").data, "png", "-d", "0")).metadata.icc == icc
    libjxl(write(source, "jxl").data, "jxl", f"--orig_icc_out={tmp_path / 'out.icc'}")
    assert (tmp_path / "out.icc").read_bytes() == icc


@pytest.mark.parametrize("quality", [None, 90])
def test_a_damaged_profile_is_not_written(quality):
    with pytest.raises(WriteError, match="JPEG XL"):
        write(Picture([ramp()], metadata=Metadata(icc=PROPHOTO[:200])), "jxl", quality=quality)


def test_a_spoilt_profile_is_refused_or_read(libjxl, capfd):
    source = write(Picture([ramp(8, 8)[..., 0]], metadata=Metadata(icc=GREY)), "png").data
    data, refused = libjxl(source, "png", "-d", "1"), 0
    for at in range(2, len(data), 3):
        with pytest.raises(ReadError, match="cut short"):
            decode(data[:at])
        try:
            decode(data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :], max_pixels=10_000)
        except (ReadError, LimitError):
            refused += 1
    assert refused  # Not all are: a changed byte of a curve makes another valid profile.
    assert capfd.readouterr() == ("", "")


def test_a_few_bytes_cannot_claim_a_huge_profile():
    """Each byte of it takes no bits, by a prefix code of one symbol."""
    header = Parts(size="1" + "00000" + "100", colour=colour_bits(Colour(icc=True)))
    length, code = "11" + "0" * 12 + "1" + "0" * 8 + "1" + "11000000" + "0", "0100111110"
    with pytest.raises(ReadError, match="damaged") as error:
        decode(header.joined(length + code) + bytes(20))
    assert "too long for the file" in str(error.value.__cause__)


def taken_apart(frame):
    """The header's parts and the frame, for files that cjxl has no option to make."""
    bits = Reader(imagecodecs.jpegxl_encode(frame))
    _, parts = read_header(bits)
    return parts, bits.data[(bits.at + 7) // 8 :]


def test_a_preview_is_not_a_frame(libjxl):
    (_, preview), (parts, frame) = taken_apart(ramp(16, 16)), taken_apart(ramp())
    square_of_16 = "1" + "01" + "10000" + "100"
    data = parts._replace(presentation=f"00001{square_of_16}0").joined() + preview + frame
    for result in read(data), read(libjxl(data, "jxl")):
        assert np.array_equal(result.frames, [ramp()])


def with_extra_channel(fields):
    parts, frame = taken_apart(np.full((16, 16, 4), (100, 50, 20, 128), np.uint8))
    return parts._replace(channels=f"1100{fields}0").joined() + frame


def test_premultiplied_alpha_is_undone(libjxl, tmp_path):
    (tmp_path / "in.jxl").write_bytes(data := with_extra_channel("00" + "000" + "0000" + "1"))
    assert b"alpha_premultiplied: 1" in run("jxlinfo", "-v", tmp_path / "in.jxl")
    assert (read(data).frames[0] == [199, 100, 40, 128]).all()


def test_cmyk_is_refused_by_name():
    with pytest.raises(ReadError, match="CMYK"):
        decode(with_extra_channel("010100" + "000" + "0000"))


def test_a_frame_with_no_duration_is_a_layer_of_the_next(libjxl):
    frames = [noise(seed=seed) for seed in range(3)]
    result = read(
        libjxl(write(Picture(frames, delays_ms=[30, 0, 50]), "png").data, "png", "-d", "0")
    )
    assert result.delays_ms == [30, 50]
    assert np.array_equal(result.frames, frames[::2])


@pytest.mark.parametrize(
    ("space", "words"),
    [
        ("RGB_D65_SRG_Rel_709", b"sRGB primaries, 709 transfer"),
        ("RGB_D65_DCI_Rel_SRG", b"P3 primaries, sRGB transfer"),
    ],
)
def test_a_lossy_file_names_a_common_profile(libjxl, tmp_path, space, words):
    source = read(write(read(coded(libjxl, space, "-d", "0")), "tif").data)
    assert source.metadata.icc
    (tmp_path / "out.jxl").write_bytes(write(source, "jxl", quality=90).data)
    assert words in run("jxlinfo", tmp_path / "out.jxl")
