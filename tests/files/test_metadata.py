import io
import struct
from dataclasses import replace
from xml.etree import ElementTree

import imagecodecs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from seamcarve.files import Metadata, Picture, decode, encode, format_for, probe, to_rgb
from seamcarve.files.metadata import exif, ifd, photoshop, xmp
from tests.files.pictures import noise, ramp, read, reread, write

PROFILE = imagecodecs.cms_profile("adobergb")
THUMBNAIL = write(noise(seed=5), "jpg").data
PACKET = """<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description
 xmlns:t="http://ns.adobe.com/tiff/1.0/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
 xmlns:Depth="http://ns.google.com/photos/1.0/depthmap/" xmlns:own="urn:own"
 xmlns:Camera="http://ns.google.com/photos/1.0/camera/"
 xmlns:Container="http://ns.google.com/photos/1.0/container/"
 xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/"
 t:Orientation="6" xmp:Label="café" Depth:Data="GONE" Camera:MotionPhoto="GONE"
 hdrgm:Version="GONE" own:Small="/9j/GONE">
<t:ImageWidth>999</t:ImageWidth><xmp:Thumbnails><rdf:Alt>GONE</rdf:Alt></xmp:Thumbnails>
<Container:Directory>GONE</Container:Directory>
</rdf:Description></rdf:RDF></x:xmpmeta>""".encode()


@pytest.fixture(scope="module", params=["II", "MM"])
def tagged(request, exiftool, tmp_path_factory):
    """A sideways 48x32 photo with all that cameras and editors add, cut to 20x48 once upright."""
    thumbnail = tmp_path_factory.mktemp("tagged") / "thumbnail.jpg"
    thumbnail.write_bytes(THUMBNAIL)
    plain = Picture([ramp()], metadata=Metadata(icc=PROFILE, dpi=(300, 150)))
    tags = f"""ExifByteOrder={request.param} IFD0:Orientation=6 IFD0:Make=Example GPSLatitude=51.5
        IFD0:XResolution=300 IFD0:YResolution=150 ExifImageWidth=48 ExifImageHeight=32 ISO=200
        XMP-tiff:Orientation=6 XMP-exif:ExifImageWidth=48 XMP-dc:Title=Coffee IPTC:Keywords=cup
        IFD1:ThumbnailImage<={thumbnail} XMP-xmp:ThumbnailImage<={thumbnail} Comment=Hello"""
    picture = read(exiftool.write(write(plain, "jpg").data, *(f"-{tag}" for tag in tags.split())))
    assert THUMBNAIL in picture.metadata.exif
    return replace(picture, frames=[picture.frames[0][:, :20].copy()])


@pytest.mark.parametrize("extension", ["jpg", "png", "webp", "avif", "heic", "tif"])
def test_exiftool_finds_the_tags_corrected_and_no_thumbnail(extension, tagged, exiftool):
    # Twice, so that our reader of each format is checked too.
    data = write(reread(tagged, extension), extension).data
    tags = exiftool.read(data)
    expected = {
        "IFD0:Make": "Example",
        "IFD0:XResolution": 150,
        "IFD0:YResolution": 300,
        "ExifIFD:ISO": 200,
        "ExifIFD:ExifImageWidth": 20,
        "ExifIFD:ExifImageHeight": 48,
        "GPS:GPSLatitude": 51.5,
        "XMP-dc:Title": "Coffee",
        "XMP-tiff:Orientation": 1,
        "XMP-exif:ExifImageWidth": 20,
        "ICC-header:ColorSpaceData": "RGB ",
    }
    if extension in ("jpg", "png", "tif"):
        expected["IPTC:Keywords"] = "cup"
    assert {name: tags.get(name) for name in expected} == expected
    assert tags.get("IFD0:Orientation", 1) == 1
    assert not [name for name in tags if "Thumbnail" in name or name.startswith("IFD1")]
    assert "ExifTool:Warning" not in tags
    assert THUMBNAIL[-99:] not in data
    assert read(data).metadata.icc == PROFILE


@pytest.mark.parametrize("extension", ["jpg", "png", "webp", "avif", "heic", "tif", "bmp"])
def test_strip_leaves_only_the_profile(extension, tagged):
    assert reread(tagged, extension, strip=True).metadata == Metadata(icc=PROFILE)


def test_a_format_with_no_room_says_what_it_drops(tagged):
    assert write(tagged, "ppm").notes == [
        "colours converted to sRGB",
        "PPM has no place for the EXIF, XMP, IPTC, DPI, comment",
    ]
    assert write(tagged, "jpg").notes == []


def test_gif_holds_xmp_and_a_comment(tagged, exiftool):
    tags = exiftool.read(write(reread(tagged, "gif"), "gif").data)
    assert (tags["XMP-dc:Title"], tags["File:Comment"]) == ("Coffee", "Hello")


@pytest.mark.parametrize("extension", ["jpg", "png", "webp", "avif", "tif", "bmp"])
def test_dpi_is_kept(extension):
    picture = Picture([ramp()], metadata=Metadata(dpi=(300, 72)))
    assert reread(picture, extension).metadata.dpi == (300, 72)


@pytest.mark.parametrize("extension", ["png", "avif", "heic"])
def test_an_hdr_colour_space_is_kept(extension):
    picture = Picture([noise(3, "u2")], metadata=Metadata(cicp=(9, 16)))
    assert reread(picture, extension).metadata.cicp == (9, 16)


def test_imagemagicks_copy_of_the_exif_in_png_text_is_cleaned_too(tagged, magick):
    source = io.BytesIO()
    Image.fromarray(ramp()).save(source, "JPEG", exif=exif.PREFIX + tagged.metadata.exif)
    result = reread(read(magick.convert(source.getvalue(), "png:-")), "png")
    assert (result.width, b"Example" in result.metadata.exif) == (32, True)
    assert THUMBNAIL not in result.metadata.exif
    assert not [body for _, body in result.metadata.text if body.startswith((b"Raw", b"exif:"))]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_pictures_are_turned_upright(kind, orientation):
    image, stream = Image.fromarray(ramp(70, 48)), io.BytesIO()
    tags = image.getexif()
    tags[274] = orientation
    image.save(stream, kind, exif=tags.tobytes())
    expected = np.asarray(ImageOps.exif_transpose(image), float)
    assert np.abs(read(stream.getvalue()).frames[0] - expected).mean() < 3
    assert probe(io.BytesIO(stream.getvalue()))[:2] == expected.shape[1::-1]


def test_turning_keeps_the_chroma_of_422():
    tags, stream = Image.Exif(), io.BytesIO()
    tags[274] = 6
    Image.fromarray(ramp()).save(stream, "JPEG", subsampling="4:2:2", exif=tags)
    assert reread(read(stream.getvalue()), "jpg").subsampling == "444"


def with_maker_note(note, order="<"):
    """EXIF, and the offset of the note in it."""
    main, photo = ifd.Directory(order), ifd.Directory(order)
    photo.fields[0x927C] = ifd.Field(ifd.UNDEFINED, note)
    photo.set(0x8827, ifd.SHORT, 200)
    main.children[ifd.EXIF] = photo
    file = ifd.start_file(order) + bytes(100)
    ifd.append(file, main, 4)
    return Picture([ramp()], metadata=Metadata(exif=bytes(file))), file.index(note)


@pytest.mark.parametrize("extension", ["jpg", "tif"])
def test_a_maker_note_stays_at_its_offset(extension):
    picture, offset = with_maker_note(b"lens and focus")
    assert reread(picture, extension).metadata.exif.index(b"lens and focus") == offset


@pytest.mark.parametrize(
    ("note", "reason"),
    [(THUMBNAIL, "preview"), (b"x" * 70_000, "too long")],
    ids=["preview", "long"],
)
def test_a_maker_note_goes_if_it_must(note, reason):
    encoded = write(with_maker_note(note)[0], "jpg")
    assert note[-99:] not in encoded.data
    assert reason in encoded.notes[0]


@pytest.mark.parametrize("order", "<>")
def test_tiff_pages_may_bring_exif_in_either_byte_order(order):
    pages = [Picture([noise(3, "u2")]), *[with_maker_note(b"a note", order)[0]] * 2]
    plain, *described = decode(encode(pages, format_for("tif")).data)
    assert np.array_equal(plain.frames, pages[0].frames)
    for page in described:
        assert ifd.parse(page.metadata.exif).children[ifd.EXIF].numbers(0x8827) == (200,)


def test_xmp_loses_every_other_picture_and_nothing_else():
    result = xmp.refresh(PACKET, 20, 48).decode()
    assert "GONE" not in result
    assert all(part in result for part in ('t:Orientation="1"', "Width>20<", 'Label="café"'))


def test_xmp_that_cannot_be_checked_is_dropped():
    picture = Picture([ramp()], metadata=Metadata(xmp=PACKET[:-9]))
    assert write(picture, "jpg").notes == ["damaged XMP dropped"]


def test_jpeg_loses_photoshop_mpf_and_trailing_pictures():
    keywords = b"\x1c\x02\x19\0\3cup"
    resources = b"8BIM\x04\x0c\0\0" + struct.pack(">I", len(THUMBNAIL)) + THUMBNAIL
    resources += bytes(len(THUMBNAIL) % 2) + photoshop.wrap_iptc(keywords + b"\x1c\x02\xca\0\1X")
    extra = b"".join(
        struct.pack(">HH", marker, len(body) + 2) + body
        for marker, body in [(0xFFED, b"Photoshop 3.0\0" + resources), (0xFFE2, b"MPF\0II*\0")]
    )
    plain = write(ramp(), "jpg").data
    data = write(read(plain[:2] + extra + plain[2:] + THUMBNAIL), "jpg").data
    assert (data.count(b"\xff\xd8\xff"), data.count(b"MPF")) == (1, 0)
    assert read(data).metadata.iptc == keywords


def test_a_profile_may_span_jpeg_segments():
    profile = PROFILE + noise(1, height=400, width=400).tobytes()
    data = write(Picture([ramp()], metadata=Metadata(icc=profile)), "jpg").data
    assert Image.open(io.BytesIO(data)).info["icc_profile"] == read(data).metadata.icc == profile


@pytest.mark.parametrize("dtype", ["u1", "u2", "f4"])
def test_to_rgb_applies_a_grey_profile_and_drops_it(dtype):
    top = 1 if dtype == "f4" else np.iinfo(dtype).max
    linear = Metadata(icc=imagecodecs.cms_profile("gray", gamma=1.0))
    result = to_rgb(Picture([np.full((3, 3, 2), top / 5, dtype)], metadata=linear))
    assert (result.frames[0].dtype, result.metadata.icc) == (dtype, b"")
    assert result.frames[0][0, 0] / top == pytest.approx([0.4845] * 3 + [0.2], abs=0.01)


def test_a_profile_for_other_pixels_is_not_written():
    encoded = write(Picture([noise(1)], metadata=Metadata(icc=PROFILE)), "png")
    assert read(encoded.data).metadata.icc == b""
    assert "profile" in encoded.notes[0]


@given(st.data())
def test_damaged_metadata_never_stops_a_write(data):
    def spoil(block):
        block = bytearray(block)
        for at in data.draw(st.lists(st.integers(0, len(block) - 1), max_size=8)):
            block[at] = data.draw(st.integers(0, 255))
        return bytes(block[: len(block) - data.draw(st.integers(0, 20))])

    blocks = Metadata(
        exif=spoil(exif.refresh(with_maker_note(b"a note")[0].metadata.exif, 1, 1, (3, 4), [])),
        xmp=spoil(PACKET),
        iptc=spoil(b"\x1c\x02\x19\0\3cup" * 4),
    )
    frame = noise()
    for extension in "png", "tif":
        assert np.array_equal(reread(Picture([frame], metadata=blocks), extension).frames[0], frame)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("plain", "ascii"), ("café 東京", "utf-8"), ("café", "latin-1"), ("東京", "utf-16")],
)
def test_a_comment_reads_the_same_in_png_and_back_in_jpeg(text, encoding, exiftool):
    png = write(Picture([ramp()], metadata=Metadata(comment=text.encode(encoding))), "png").data
    assert exiftool.read(png)["PNG:Comment"] == Image.open(io.BytesIO(png)).text["Comment"] == text
    assert exiftool.read(write(read(png), "jpg").data)["File:Comment"] == text


@given(
    st.text(
        st.characters(codec="utf-8", min_codepoint=32, max_codepoint=0xFFFD)
        | st.sampled_from('\n\r\t<&"')
    )
)
def test_xmp_keeps_any_text(text):
    text = f"x{text}"  # Not the start of a picture in base64.
    escaped = "".join(f"&#{ord(character)};" for character in text)
    source = f'<a xmlns="urn:a" xmlns:b="urn:b" b:c="{escaped}"><d xmlns="">{escaped}</d></a>'
    root = ElementTree.fromstring(xmp.refresh(source.encode(), 1, 1))
    assert (root.get("{urn:b}c"), root.findtext("d")) == (text, text)


@pytest.mark.parametrize(
    "spoilt",
    [
        PACKET.decode().encode("utf-16"),
        PACKET.decode().encode("utf-16-be"),
        PACKET.decode().encode("latin-1"),
        PACKET.replace(b"caf", b"c\0a&#0;f\x01"),
        b'\xef\xbb\xbf<?xml version="1.0"?>' + PACKET + b'<?xpacket end="w"?>\xff\xd9junk',
    ],
    ids=["utf-16", "utf-16-be", "latin-1", "controls", "junk"],
)
def test_xmp_as_other_programs_write_it_is_kept(spoilt):
    assert xmp.refresh(spoilt, 20, 48) == xmp.refresh(PACKET, 20, 48) != b""


def test_an_ampersand_in_xmp_stays_one():
    result = xmp.refresh(b"<a>B&W &amp; <![CDATA[R&D]]></a>", 1, 1)
    assert ElementTree.fromstring(result).text == "B&W & R&D"
