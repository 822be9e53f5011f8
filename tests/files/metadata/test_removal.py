import io

import pytest
from PIL import Image, PngImagePlugin

import seamcarve
from tests.files.pictures import ramp, write

NAMING = """EXIF:ImageDescription EXIF:UserComment XPKeywords XPTitle XPSubject XPComment
    GPSAreaInformation IPTC:Keywords IPTC:Caption-Abstract IPTC:ObjectName XMP-dc:Subject
    XMP-dc:Description XMP-exif:UserComment XMP-tiff:ImageDescription XMP-photoshop:TextLayerText
    XMP-iptcExt:PersonInImage XMP-lr:HierarchicalSubject XMP-digiKam:TagsList XMP-mwg-rs:RegionName
    XMP-MP:RegionPersonDisplayName XMP-iptcCore:AltTextAccessibility XMP-xmpMM:PreservedFileName
    XMP-crs:RawFileName XMP-microsoft:LastKeywordXMP XMP-rdf:About Comment XMP-dc:Title
    DocumentName"""
KEPT = {
    "IFD0:Make": "Example",
    "IFD0:Copyright": "The Studio",
    "ExifIFD:ISO": 200,
    "ExifIFD:DateTimeOriginal": "2020:01:02 03:04:05",
    "GPS:GPSLatitude": 51.5,
    "XMP-dc:Rights": "The Studio",
    "XMP-exif:FNumber": 2.8,
    "XMP-xmp:Rating": 4,
}


@pytest.mark.parametrize("extension", ["jpg", "png", "webp", "avif", "heic", "tif", "gif"])
def test_nothing_that_names_the_removed_person_stays(exiftool, extension):
    tags = [f"-{tag}=Annabel" for tag in NAMING.split()] + [f"-{k}={v}" for k, v in KEPT.items()]
    source = exiftool.write(write(ramp(), extension).data, *tags, "-IPTC:By-line=The Studio")
    before = exiftool.read(source)
    assert str(before).count("Annabel") >= 16
    written = seamcarve.remove_file(source, None, box=(9, 9, 5, 5))
    after = exiftool.read(written.data)
    assert "Annabel" not in str(after)
    assert not [code for code in ("utf-8", "utf-16-le") if "Annabel".encode(code) in written.data]
    for name in *KEPT, "IPTC:By-line":
        assert after.get(name) == before.get(name)
    assert "ExifTool:Warning" not in after
    assert any("could name" in note for note in written.notes)


def test_png_text_that_holds_the_old_picture_goes():
    info, stream = PngImagePlugin.PngInfo(), io.BytesIO()
    info.add_text("mxfile", "%3Cmxfile%3E")
    info.add_text("parameters", "a portrait of Annabel", zip=True)
    info.add_itxt("application/vnd.excalidraw+json", "{}")
    info.add_text("Copyright", "The Studio")
    Image.fromarray(ramp()).save(stream, "PNG", pnginfo=info)
    removed = seamcarve.remove_file(stream.getvalue(), None, box=(9, 9, 5, 5)).data
    assert Image.open(io.BytesIO(removed)).text == {"Copyright": "The Studio"}
    resized = seamcarve.resize_file(stream.getvalue(), None, width=30).data
    assert len(Image.open(io.BytesIO(resized)).text) == 4


def test_there_is_no_note_where_nothing_could_name_it(exiftool):
    source = exiftool.write(write(ramp(), "jpg").data, *(f"-{k}={v}" for k, v in KEPT.items()))
    assert seamcarve.remove_file(source, None, box=(9, 9, 5, 5)).notes == []
