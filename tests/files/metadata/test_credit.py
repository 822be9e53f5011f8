import pytest

import seamcarve
from tests.files.pictures import ramp, write

FORMATS = ["jpg", "png", "webp", "avif", "heic", "jxl", "tif", "gif", "jp2"]
PRIVATE = """Make Model SerialNumber OwnerName EXIF:ImageDescription EXIF:UserComment Comment
    IPTC:City IPTC:Keywords IPTC:Contact XMP-dc:Description XMP-photoshop:City CreatorAddress
    XMP-iptcExt:PersonInImage XMP-xmp:CreatorTool GPSAreaInformation"""
# What a file needs in order to hold any metadata.
WRAPPING = """ExifByteOrder CurrentIPTCDigest ApplicationRecordVersion WebP_Flags MajorBrand
    MinorVersion CompatibleBrands"""
IN_XMP = {
    "XMP-dc:Creator": "Zoë Müller",
    "XMP-dc:Rights": "© Zoë & <Co>",
    "XMP-photoshop:Credit": "The Agency",
    "XMP-xmpRights:UsageTerms": "CC BY 4.0",
    "XMP-xmpRights:WebStatement": "https://example.org/terms",
    "XMP-cc:License": "https://creativecommons.org/licenses/by/4.0/",
    "XMP-plus:LicensorURL": "https://example.org/buy",
}
IN_EXIF = {"IFD0:Artist": "Zoe", "IFD0:Copyright": "Zoe and Co"}


def tagged(exiftool, extension, tags):
    private = [f"-{tag}=Secret" for tag in PRIVATE.split()]
    private += ["-GPS:GPSLatitude=51.5", "-XMP:GPSLongitude=0.1", "-ISO=200"]
    credit = (f"-{name}={value}" for name, value in tags.items())
    return exiftool.write(write(ramp(), extension).data, *private, *credit)


def stripped(source, extension, keep_credit=True):
    if extension == "heic":
        pytest.importorskip("pillow_heif")
    options = {"format": extension, "strip": True, "keep_credit": keep_credit}
    return seamcarve.resize_file(source, size="24x16", **options)


@pytest.fixture(scope="module")
def photo(exiftool):
    return tagged(exiftool, "jpg", IN_XMP | IN_EXIF | {"IPTC:By-line": "Zoe M"})


@pytest.mark.parametrize("extension", FORMATS)
def test_credit_stays_and_nothing_else(exiftool, photo, extension):
    assert str(exiftool.read(photo)).count("Secret") == len(PRIVATE.split())
    written = stripped(photo, extension)
    after, bare = exiftool.read(written.data), exiftool.read(stripped(photo, extension, False).data)
    expected = IN_XMP | (IN_EXIF if extension != "gif" else {})
    expected |= {"IPTC:By-line": "Zoe M"} if extension in ("jpg", "png", "tif") else {}
    assert {name: after.get(name) for name in expected} == expected
    more = {name.partition(":")[2] for name in after.keys() - bare.keys() - expected.keys()}
    assert more <= set(WRAPPING.split())
    assert b"Secret" not in written.data
    assert not [note for note in written.notes if "no place" in note]


@pytest.mark.parametrize(
    ("source", "author", "rights", "extension"),
    [
        ("jpg", "IPTC:By-line", "IPTC:CopyrightNotice", "webp"),
        ("jpg", "IPTC:By-line", "IPTC:CopyrightNotice", "avif"),
        ("jpg", "EXIF:Artist", "EXIF:Copyright", "gif"),
        ("png", "PNG:Author", "PNG:Copyright", "jpg"),
    ],
)
@pytest.mark.parametrize("more", [{}, {"XMP-xmpRights:UsageTerms": "CC BY 4.0"}])
def test_credit_with_no_place_moves_to_xmp(exiftool, source, author, rights, extension, more):
    data = tagged(exiftool, source, {author: "Zoë Müller", rights: "© Zoë & <Co>", **more})
    after = exiftool.read(stripped(data, extension).data)
    xmp = {name: value for name, value in after.items() if name.startswith("XMP")}
    assert xmp == {"XMP-dc:Creator": "Zoë Müller", "XMP-dc:Rights": "© Zoë & <Co>", **more}


def test_a_picture_with_no_credit_is_simply_stripped(exiftool):
    source = tagged(exiftool, "jpg", {})
    assert stripped(source, "jpg").data == stripped(source, "jpg", keep_credit=False).data
