"""exiftool writes the regions and reads them back. A red square in the pixels is the face."""

import io

import numpy as np
import pytest
from PIL import Image

import seamcarve
from seamcarve.files import Metadata, Picture
from tests.files.pictures import read, write
from tests.pictures import noise

# Each marks columns 60 to 90 and rows 20 to 40 of a picture of 120x80.
MWG = "-XMP-mwg-rs:RegionInfo={AppliedToDimensions={W=%d,H=%d,Unit=pixel},RegionList=[%s]}"
ANN = "{Area={X=0.625,Y=0.375,W=0.25,H=0.25,Unit=normalized},Name=Ann,Type=Face}"
IPTC = "-XMP-iptcExt:ImageRegion={RegionBoundary={%s},Name=Ann,RCtype=[{Name=Human}]}"
SCHEMES = {
    "mwg": MWG % (120, 80, ANN),
    "mwg, since scaled": MWG % (1200, 800, ANN),
    "microsoft": "-RegionInfoMP={Regions=[{Rectangle=0.5|, 0.25|, 0.25|, 0.25,"
    "PersonDisplayName=Ann}]}",
    "iptc": IPTC % "RbShape=rectangle,RbUnit=relative,RbX=0.5,RbY=0.25,RbW=0.25,RbH=0.25",
    "iptc polygon": IPTC
    % "RbShape=polygon,RbUnit=pixel,RbVertices=[{RbX=60,RbY=20},{RbX=90,RbY=30},{RbX=70,RbY=40}]",
}


def photo(kind="PNG"):
    pixels = noise(80, 120) // 8 + 100
    pixels[20:40, 60:90] = 255, 0, 0
    Image.fromarray(pixels).save(stream := io.BytesIO(), kind)
    return stream.getvalue()


def red_box(pixels):
    ys, xs = np.nonzero(pixels[..., 0].astype(int) - pixels[..., 1] > 128)
    height, width = pixels.shape[:2]
    box = xs.min() / width, ys.min() / height, (xs.max() + 1) / width, (ys.max() + 1) / height
    return pytest.approx(box, abs=0.03)


def marked_box(tags):
    if rectangle := tags.get("XMP-MP:RegionRectangle"):
        x, y, width, height = map(float, rectangle.split(","))
    elif "XMP-mwg-rs:RegionAreaX" in tags:
        x, y, width, height = (tags[f"XMP-mwg-rs:RegionArea{name}"] for name in "XYWH")
        x, y = x - width / 2, y - height / 2
    else:
        x, y, width, height = (tags[f"XMP-iptcExt:ImageRegionBoundary{name}"] for name in "XYWH")
    return x, y, x + width, y + height


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("options", [{"method": "carve"}, {}], ids=["carve", "auto"])
def test_a_named_face_is_found_and_follows_its_pixels(exiftool, scheme, options):
    data = exiftool.write(photo(), SCHEMES[scheme], "-EXIF:Orientation=6")
    assert read(data).faces == (red_box(read(data).frames[0]),)
    result = seamcarve.resize_file(data, None, width=50, height=100, **options).data
    tags = exiftool.read(result)
    assert marked_box(tags) == red_box(read(result).frames[0])
    assert "Ann" in tags.values()
    assert tags.get("XMP-mwg-rs:RegionAppliedToDimensionsW", 50) == 50


@pytest.mark.parametrize(("assigned", "count"), [("manual", 1), ("denied", 0)])
def test_acdsee_regions_in_attributes_are_faces(assigned, count):
    packet = f"""<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
     xmlns:s="http://ns.acdsee.com/regions/" xmlns:a="http://ns.acdsee.com/sType/Area#">
     <r:Description><s:Regions r:parseType="Resource"><s:RegionList><r:Bag><r:li>
     <r:Description s:Type="Face" s:NameAssignType="{assigned}">
     <s:DLYArea a:x="0.625" a:y="0.375" a:w="0.25" a:h="0.25"/></r:Description>
     </r:li></r:Bag></s:RegionList></s:Regions></r:Description></r:RDF>"""
    data = write(Picture([noise(20, 30)], metadata=Metadata(xmp=packet.encode())), "png").data
    assert read(data).faces == ((0.5, 0.25, 0.75, 0.5),) * count


@pytest.mark.parametrize("orientation", range(1, 9))
def test_faces_are_turned_with_the_picture(exiftool, orientation):
    tags = SCHEMES["mwg"], SCHEMES["microsoft"], f"-EXIF:Orientation={orientation}"
    picture = read(exiftool.write(photo("JPEG"), *tags))
    assert picture.faces == (red_box(picture.frames[0]),)


@pytest.mark.parametrize("orientation", [3, 6])
@pytest.mark.parametrize("kind", ["HEIF", "AVIF", "WEBP", "TIFF"])
def test_faces_are_found_in_every_format(exiftool, kind, orientation):
    pytest.importorskip("pillow_heif").register_heif_opener()
    source = exiftool.write(photo("JPEG"), SCHEMES["mwg"], f"-EXIF:Orientation={orientation}")
    image, stream = Image.open(io.BytesIO(source)), io.BytesIO()
    image.save(stream, kind, exif=image.info["exif"], xmp=image.info["xmp"])
    data = stream.getvalue()
    picture = read(exiftool.write(data, SCHEMES["mwg"]) if kind == "TIFF" else data)
    assert picture.faces == (red_box(picture.frames[0]),)


@pytest.mark.parametrize(
    "tags",
    [
        MWG % (100, 100, ANN),
        MWG % (120, 80, ANN.replace("Face", "Focus")),
        MWG % (120, 80, ANN.replace("0.625", "7")),
        MWG % (120, 80, "{Name=Ann,Type=Face}"),
        "-RegionInfoMP={Regions=[{Rectangle=nan|, x}]}",
    ],
    ids=["since cropped", "focus", "outside", "no area", "no numbers"],
)
def test_other_regions_are_no_faces(exiftool, tags):
    assert read(exiftool.write(photo(), tags)).faces == ()


@pytest.mark.parametrize(
    ("tags", "count"),
    [
        ("Make=Apple;SubjectArea=75 30 20 20", 1),
        ("SceneCaptureType=2;SubjectArea=75 30 20", 1),
        ("Make=Apple;SubjectArea=59 39 20 20", 0),
        ("Make=Apple;SubjectArea=75 30 60 30", 0),
        ("Make=Other;SubjectArea=75 30 20 20", 0),
        ("Make=Apple;SubjectArea=75 30 20 20;ExifImageWidth=999;ExifImageHeight=80", 0),
    ],
)
def test_the_subject_area_counts_where_it_is_a_face(exiftool, tags, count):
    data = exiftool.write(photo("JPEG"), *(f"-EXIF:{tag}" for tag in tags.split(";")))
    assert read(data).faces == (pytest.approx((65 / 120, 0.25, 85 / 120, 0.5)),) * count


def test_a_face_with_no_name_or_no_pixels_left_is_dropped(exiftool):
    thin = "{Area={X=0.104,Y=0.5,W=0.004,H=0.01,Unit=normalized},Name=Bob,Type=Face}"
    data = exiftool.write(photo(), MWG % (120, 80, f"{ANN.replace('Name=Ann,', '')},{thin}"))
    result = seamcarve.resize_file(
        data, None, width=30, method="carve", protect_box=(60, 0, 30, 80)
    ).data
    assert not [name for name in exiftool.read(result) if "Region" in name]


@pytest.mark.parametrize(
    "tags",
    [
        "-RegionInfoMP={Regions=[{PersonDisplayName=Ann}]}",
        "-RegionInfoMP={Regions=[{PersonDisplayName=Ann,Rectangle=x}]}",
        MWG % (120, 80, "{Name=Ann,Type=Face}"),
        MWG % (100, 100, ANN),
        "-XMP-iptcExt:ImageRegion={Name=Ann}",
    ],
    ids=["microsoft", "no numbers", "mwg", "since cropped", "iptc"],
)
def test_a_name_whose_place_is_unknown_is_kept_without_one(exiftool, tags):
    result = exiftool.read(seamcarve.resize_file(exiftool.write(photo(), tags), width=100).data)
    assert "Ann" in result.values()
    assert not [name for name in result if "RegionArea" in name or "Rectangle" in name]


def test_every_name_in_a_crowd_is_kept(exiftool):
    names = [f"Ann{number}" for number in range(70)]
    crowd = MWG % (120, 80, ",".join(ANN.replace("Ann", name) for name in names))
    result = seamcarve.resize_file(exiftool.write(photo(), crowd), width=100).data
    assert exiftool.read(result)["XMP-mwg-rs:RegionName"] == names


@pytest.mark.parametrize("extent", ["D=0.25,", ""], ids=["circle", "point"])
@pytest.mark.parametrize("orientation", [1, 6])
def test_a_circle_or_a_point_follows_its_pixels(exiftool, extent, orientation):
    region = MWG % (120, 80, ANN.replace("W=0.25,H=0.25,", extent))
    data = exiftool.write(photo(), region, f"-EXIF:Orientation={orientation}")
    assert len(read(data).faces) == bool(extent)
    red = read(data).frames[0][..., 0] == 255
    result = seamcarve.resize_file(data, width=60, method="carve", protect=red).data
    tags = exiftool.read(result)
    left, top, right, bottom = red_box(read(result).frames[0]).expected
    middle = tags["XMP-mwg-rs:RegionAreaX"], tags["XMP-mwg-rs:RegionAreaY"]
    assert middle == pytest.approx(((left + right) / 2, (top + bottom) / 2), abs=0.02)
    assert tags.get("XMP-mwg-rs:RegionAreaD") == (pytest.approx(20 / 60, 0.01) if extent else None)


def test_a_region_smaller_than_a_pixel_of_the_result_is_kept(exiftool):
    data = exiftool.write(photo(), MWG % (120, 80, ANN.replace("0.25", "0.01")))
    assert "Ann" in exiftool.read(seamcarve.resize_file(data, width=6, height=4).data).values()


PANORAMA = "ProjectionType=equirectangular CroppedAreaImageWidthPixels=120 FullPanoWidthPixels=240"
PANORAMA += " CroppedAreaImageHeightPixels=80 CroppedAreaTopPixels=20"


def test_what_measures_the_old_picture_is_dropped(exiftool):
    stale = "EXIF:SubjectArea=9 9;XMP:SubjectArea=9;XMP:SubjectLocation=9;crs:CropTop=0.1"
    stale += ";crs:HasCrop=True;RelatedImageWidth=120;IPTC:ImageOrientation=L"
    tags = [
        *(f"XMP-{t}" if t.startswith("crs") else t for t in stale.split(";")),
        *PANORAMA.split(),
    ]
    data = exiftool.write(photo("JPEG"), "-XMP-crs:Exposure2012=1", *(f"-{tag}" for tag in tags))
    words = "Subject", "Crop", "Related", "GPano", "ImageOrientation", "Exposure2012"

    def found(data):
        return [name for name in exiftool.read(data) if any(word in name for word in words)]

    assert len(found(data)) == len(tags) + 1
    assert found(seamcarve.resize_file(data, None, width=50).data) == ["XMP-crs:Exposure2012"]


def test_a_panorama_that_is_scaled_evenly_stays_one(exiftool):
    data = exiftool.write(photo("JPEG"), *(f"-{tag}" for tag in PANORAMA.split()))
    tags = exiftool.read(seamcarve.resize_file(data, None, width=60, height=40).data)
    assert {name[10:]: value for name, value in tags.items() if "GPano" in name} == {
        "ProjectionType": "equirectangular",
        "CroppedAreaImageWidthPixels": 60,
        "CroppedAreaImageHeightPixels": 40,
        "FullPanoWidthPixels": 120,
        "CroppedAreaTopPixels": 10,
    }
