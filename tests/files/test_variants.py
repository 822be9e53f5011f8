"""The less usual ways in which other programs store a picture."""

import io
import struct
import zlib

import imagecodecs
import numpy as np
import pytest
from PIL import Image

from seamcarve.base.errors import ReadError, WriteError
from seamcarve.files import Metadata, Picture, decode, probe, to_screen
from seamcarve.files.codecs import heif_boxes
from seamcarve.files.metadata import exif, ifd
from tests.files.pictures import noise, psd, ramp, read, saved, shown, write

PROFILE = imagecodecs.cms_profile("adobergb")


def difference(picture, frame):
    return np.abs(shown(picture.frames[0]) - shown(frame)).mean()


@pytest.mark.parametrize("reduction", [2, 4, 8])
@pytest.mark.parametrize("mode", ["L", "RGB", "CMYK"])
def test_a_jpeg_is_decoded_at_a_fraction_upright(mode, reduction):
    turned = Image.Exif()
    turned[274] = 6
    data = saved(Image.fromarray(ramp(64, 97)).convert(mode), "JPEG", quality=95, exif=turned)
    assert probe(io.BytesIO(data)).reductions == (1, 2, 4, 8)
    (small,) = decode(data, reduction=reduction)[0].frames
    expected = np.asarray(Image.fromarray(read(data).frames[0], mode).reduce(reduction))
    assert small.shape == expected.shape
    assert np.abs(small - expected.astype(int)).mean() < 2
    for cut in data[:-300], data[:-300] + data[-2:]:
        with pytest.raises(ReadError, match="cut short"):
            decode(cut, reduction=reduction)


def test_a_bmp_with_no_masks_has_alpha_unless_it_is_all_zero():
    frame = noise(4)
    assert np.array_equal(read(saved(frame, "BMP")).frames[0], frame)
    frame[..., 3] = 0
    assert np.array_equal(read(saved(frame, "BMP")).frames[0], frame[..., :3])


@pytest.mark.parametrize(
    ("bits", "masks"),
    [
        (16, (0x7C00, 0x3E0, 0x1F, 0x8000)),
        (16, (0xF00, 0xF0, 0xF, 0xF000)),
        (16, (0xF00, 0xF0, 0xF, 0)),
        (32, (0xFF000000, 0xFF0, 0xFF0000, 0)),
        (32, (0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000)),
    ],
)
@pytest.mark.parametrize("height", [2, -2])
def test_a_bmp_may_put_its_channels_anywhere(bits, masks, height):
    words = noise(1, f"u{bits // 8}", height=2, width=6)
    info = struct.pack("<IiiHHI20x4I52x", 108, 6, height, 1, bits, 3, *masks)
    data = struct.pack("<2sI4xI", b"BM", 122 + words.nbytes, 122) + info + words.tobytes()
    expected = np.dstack([(words & mask) / mask for mask in masks if mask])[:: -np.sign(height)]
    assert np.abs(shown(read(data).frames[0]) - shown(expected)).max() <= 1.5


@pytest.mark.parametrize("arguments", ["-compress lzw", "-compress none -orient left-bottom"])
def test_a_ycbcr_tiff_is_read(arguments, magick):
    options = "-colorspace", "YCbCr", *arguments.split(), "tif:-"
    picture = read(magick.convert(write(ramp(), "png").data, *options))
    assert difference(picture, np.rot90(ramp()) if "orient" in arguments else ramp()) < 1


def test_ffmpegs_jpeg_2000_has_the_range_of_video():
    full = np.asarray(Image.fromarray(ramp()).convert("YCbCr"), float)
    planes = np.rint(full * [219, 224, 224] / 255 + [16, 15.6, 15.6]).astype(np.uint8)
    data = saved(Image.fromarray(planes, "YCbCr"), "JPEG2000", comment="Lavc59.37.100")
    assert difference(read(data), ramp()) < 1
    standard = saved(Image.fromarray(ramp()).convert("YCbCr"), "JPEG2000")
    assert difference(read(standard), ramp()) < 1


def test_jpeg_2000_may_be_cmyk_or_signed_or_have_a_profile():
    assert read(saved(Image.fromarray(noise(4), "CMYK"), "JPEG2000")).cmyk
    signed = imagecodecs.jpeg2k_encode(np.array([[-32768, 0, 32767]] * 3, np.int16))
    assert read(signed).frames[0][0].tolist() == [0, 32768, 65535]
    boxes = dict(heif_boxes.split(write(ramp(), "jp2").data))
    header = dict(heif_boxes.split(boxes[b"jp2h"])) | {b"colr": b"\2\0\0" + PROFILE}
    boxes[b"jp2h"] = heif_boxes.join(header.items())
    picture = read(heif_boxes.join(boxes.items()))
    assert (picture.metadata.icc, difference(picture, ramp())) == (PROFILE, 0)


def test_jpeg_2000_keeps_exif_and_xmp(exiftool):
    data = exiftool.write(write(ramp(), "jp2").data, "-EXIF:Make=Example", "-XMP-dc:Title=Coffee")
    tags = exiftool.read(write(read(data), "jp2").data)
    assert (tags["IFD0:Make"], tags["XMP-dc:Title"]) == ("Example", "Coffee")


@pytest.mark.parametrize(("dtype", "scale"), [("u1", 1), ("u2", 256)])
def test_a_png_of_narrow_range_is_stretched(dtype, scale):
    data = write(np.array([[[16 * scale, 9], [235 * scale, 9]]], dtype), "png").data
    body = b"cICP\1\x0d\0\0"
    tag = struct.pack(">I8sI", 4, body, zlib.crc32(body))
    (frame,) = read(data[:33] + tag + data[33:]).frames
    assert frame.tolist() == [[[0, 9], [np.iinfo(dtype).max, 9]]]


def test_premultiplied_alpha_is_undone():
    heif = pytest.importorskip("pillow_heif")
    stream = io.BytesIO()
    heif.encode("RGBa", (16, 16), bytes([128]) * 1024, stream, quality=-1)
    avif = saved(np.full((16, 16, 4), (255, 255, 255, 128), "u1"), "AVIF", alpha_premultiplied=True)
    for data in stream.getvalue(), avif:
        assert read(data).frames[0][0, 0].tolist() == pytest.approx([255, 255, 255, 128], abs=2)


def test_an_avif_is_cropped_to_its_clean_aperture():
    aperture = struct.pack(">4IiIiI", 20, 1, 10, 1, -4, 1, 6, 2)
    # A profile of the same length keeps its place in the file.
    data = write(Picture([ramp()]), "avif").data
    data = heif_boxes.add_metadata(data, Metadata(icc=aperture[4:]))
    data = data.replace(b"colrprof" + aperture[4:], b"clap" + aperture)
    links = data.index(b"ipma") + 14
    last = links + data[links]
    data = data[:last] + bytes([data[last] | 0x80]) + data[last + 1 :]  # a crop is essential
    assert probe(io.BytesIO(data))[:2] == (20, 10)
    assert np.array_equal(read(data).frames[0], ramp()[14:24, 10:30])


def test_an_avif_whose_alpha_states_no_size_is_read():
    data = write(noise(4), "avif").data
    links = data.index(b"ipma") + 12
    alpha = links + 3 + data[links + 2] + 3  # Its first property is the size.
    older = data[:alpha] + b"\0" + data[alpha + 1 :]
    assert [b"ispe" in i.properties for i in heif_boxes.Heif(older).items.values()] == [1, 0]
    assert np.array_equal(read(older).frames[0], noise(4))


@pytest.mark.parametrize("frames", [1, 2])
def test_an_avif_keeps_exif_with_an_odd_field(frames):
    main = ifd.Directory()
    main.set(274, ifd.SHORT, 1)
    main.fields[282] = ifd.Field(ifd.ASCII, b"72\0")  # A resolution should be a fraction.
    data = write(
        Picture([ramp()] * frames, metadata=Metadata(exif=exif.serialise(main))), "avif"
    ).data
    turned = data.replace(struct.pack("<HHIH", 274, 3, 1, 1), struct.pack("<HHIH", 274, 3, 1, 6))
    picture = read(turned)  # Only the container's orientation counts.
    assert (picture.size, ifd.parse(picture.metadata.exif).fields[282].data) == ((48, 32), b"72\0")


def test_an_avif_of_an_unknown_layout_is_not_edited(monkeypatch):
    other = write(ramp(), "avif").data.replace(b"iloc\0", b"iloc\1")
    monkeypatch.setattr(imagecodecs, "avif_encode", lambda *_, **__: other)
    with pytest.raises(WriteError, match="no place for metadata"):
        write(Picture([ramp()], metadata=Metadata(icc=PROFILE)), "avif")


@pytest.mark.parametrize("options", ["-d 0", "-d 1"])
def test_jpeg_xl_from_the_reference_encoder_keeps_its_profile(options, libjxl):
    curve = np.linspace(0, 1, 64, dtype=np.float32) ** 2 * 0.9  # one that has no name
    points = {
        "whitepoint": [0.3127, 0.329, 1],
        "primaries": [0.7, 0.3, 1, 0.2, 0.7, 1, 0.1, 0.1, 1],
    }
    icc = imagecodecs.cms_profile("rgb", transferfunction=curve, **points)
    source = Picture([ramp()], metadata=Metadata(icc=icc))
    picture = read(libjxl(write(source, "png").data, "png", *options.split()))
    assert (picture.metadata.icc, picture.lossless) == (icc, options == "-d 0")
    assert difference(to_screen(picture), to_screen(source).frames[0]) < 2


def test_a_jpeg_repacked_as_jpeg_xl_is_upright_and_lossy(libjxl, exiftool):
    tags = Image.Exif()
    tags[274], tags[271] = 6, "Example"
    picture = read(libjxl(saved(ramp(), "JPEG", quality=95, exif=tags), "jpg"))
    assert difference(picture, np.rot90(ramp(), -1)) < 2
    assert not picture.lossless
    tags = exiftool.read(write(picture, "jxl").data)
    assert (tags["IFD0:Make"], tags["IFD0:Orientation"]) == ("Example", 1)


def test_jpeg_xl_keeps_frames_delays_and_plays(libjxl):
    source = Picture([noise(4), noise(4), noise(4, seed=1)], delays_ms=[40, 50, 60], plays=2)
    data = write(source, "jxl").data
    for result in read(data), read(libjxl(data, "jxl")):
        assert np.array_equal(result.frames, source.frames)
        assert (result.delays_ms, result.plays) == ([40, 50, 60], 2)


def test_a_psds_fourth_channel_is_transparency_only_if_its_layers_say_so():
    planes = [[[255]], [[127]], [[127]], [[128]]]  # half red, on white
    assert read(psd(3, planes, layers=-1)).frames[0].tolist() == [[[255, 0, 0, 128]]]
    selection = read(psd(3, planes, layers=2))
    assert selection.frames[0].tolist() == [[[255, 127, 127]]]
    assert selection.losses == ("left out layers and extra channels",)


def test_a_psd_whose_composite_is_not_on_white(magick):
    data = magick.convert(write(noise(4), "png").data, "psd:-")
    assert np.array_equal(read(data).frames[0], noise(4))


def test_a_psd_keeps_its_ink_profile_and_dpi():
    resources = (1005, struct.pack(">I4xI4x", 300 << 16, 150 << 16)), (1039, PROFILE)
    assert read(psd(3, [[[0]]] * 3, 0, resources)).metadata == Metadata(PROFILE, dpi=(300, 150))
    cyan = read(psd(4, [[[0]], [[255]], [[255]], [[255]]]))
    assert (cyan.cmyk, cyan.frames[0].tolist()) == (True, [[[255, 0, 0, 0]]])


def test_a_psd_with_no_composite_says_how_to_get_one():
    with pytest.raises(ReadError, match="Maximize Compatibility"):
        decode(psd(3, [[[255]]] * 3, 2, [(1057, b"\0\0\0\1\0\0")]))


@pytest.mark.parametrize("kind", ["png", "bmp"])
def test_an_icon_gives_its_largest_picture(kind):
    frame = noise(4, height=32, width=32)
    picture = read(saved(frame, "ICO", sizes=[(16, 16), (32, 32)], bitmap_format=kind))
    assert np.array_equal(picture.frames[0], frame)
    assert picture.losses == ("left out another picture",)


@pytest.mark.parametrize("name", ["ojpeg-strip.tif", "subsampled.tif"])
def test_subsampled_tiffs_read_as_in_pillow(name, shared):
    with Image.open(path := shared / "faults" / name) as image:
        assert difference(read(path.read_bytes()), np.asarray(image.convert("RGB"))) < 1


@pytest.mark.parametrize("key", [b"Mtrn", b"Mt16", b"Mt32"])
def test_a_block_after_a_psds_layers_may_declare_its_transparency(key):
    planes = [[[255]], [[127]], [[127]], [[128]]]
    patterns = b"8BIMPatt" + (5001).to_bytes(4) + bytes(5004)
    picture = read(psd(3, planes, 1, tagged=patterns + b"8BIM" + key + bytes(4)))
    assert (picture.frames[0].tolist(), picture.losses) == ([[[255, 0, 0, 128]]], ())


def test_photoshops_own_transparent_background_is_read(shared):
    (frame,) = read((shared / "faults/transparentbg.psd").read_bytes()).frames
    assert (frame.shape[2], frame[..., -1].min(), frame[..., -1].max()) == (4, 0, 1)
