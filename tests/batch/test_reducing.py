import io
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

import seamcarve
from seamcarve import files
from seamcarve.base.sizes import Box
from seamcarve.batch import Options, Task
from seamcarve.batch.reducing import reduction
from seamcarve.image.steps import Crop, Scale
from tests.pictures import load


@pytest.fixture(scope="module")
def photo(samples):
    """2600x1900, with grain down to the pixel."""
    tile = load(samples / "astronaut.jpg")
    return Image.fromarray(np.pad(tile, [(0, 1388), (0, 2088), (0, 0)], "symmetric"))


def as_jpeg(image, **options):
    image.save(stream := io.BytesIO(), "JPEG", quality=95, **options)
    return stream.getvalue()


def resized(data, **options):
    written = seamcarve.resize_file(data, format="tif", **options)
    return written, load(io.BytesIO(written.data))


@pytest.mark.parametrize(
    ("options", "factor"),
    [
        ({"width": 375, "height": 375}, 4),
        ({"width": 376, "height": 376}, 2),
        ({"width": 50, "height": 50}, 4),
        ({"width": 375, "height": 375, "subject": "model"}, 4),
        ({"width": 1001, "height": 100}, 1),
        ({"width": 600}, 1),
        ({"width": 600, "height": 600, "method": "carve"}, 1),
        ({"width": 600, "height": 600, "protect_box": (0, 0, 9, 9)}, 1),
        ({"width": 600, "height": 600, "subject": "{stem}.png"}, 1),
    ],
)
def test_only_a_small_automatic_result_is_decoded_small(options, factor):
    header = files.probe(io.BytesIO(as_jpeg(Image.new("L", (8, 8)))))
    header, options = header._replace(width=4000, height=3000), Options(**options)
    size = options.request.only_size(seamcarve.base.sizes.Size(4000, 3000))
    assert reduction(header, Task(options), size) == factor
    assert reduction(header, Task(options, overlay=True), size) == factor


@pytest.mark.parametrize(("mode", "orientation"), [("RGB", 1), ("RGB", 6), ("L", 3), ("CMYK", 1)])
def test_the_result_is_as_sharp_as_from_the_whole_picture(photo, mode, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = as_jpeg(photo.convert(mode), exif=exif)
    whole = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    size = whole.width // 5, whole.height // 5
    exact = np.asarray(whole.resize(size, Image.Resampling.LANCZOS), float)
    result = resized(data, width="20%", height="20%")[1].astype(float)
    assert 0 < np.abs(result - exact).mean() < 2
    assert np.diff(result, axis=1).std() / np.diff(exact, axis=1).std() == pytest.approx(1, 0.02)


@pytest.mark.parametrize("period", [4.6, 5.3, 6, 6.8])
@pytest.mark.parametrize("angle", [0, 0.5, np.pi / 2])
def test_striped_cloth_shows_no_moire(period, angle):
    y, x = np.ogrid[:400, :400]
    stripes = np.sin((x * np.cos(angle) + y * np.sin(angle)) * 2 * np.pi / period)
    cloth = np.pad(128 + 60 * stripes, [(100, 100), (1100, 1100)], constant_values=128)
    data = as_jpeg(Image.fromarray(cloth.astype(np.uint8)))
    exact = np.asarray(Image.open(io.BytesIO(data)).resize((520, 120), Image.Resampling.LANCZOS))
    error = resized(data, width=520, height=120)[1] - exact.astype(float)
    assert error[30:90, 230:290].std() < 1.5


def rings(height, width):
    """Every frequency, in every direction."""
    y, x = np.ogrid[:height, :width]
    return np.uint8(128 + 100 * np.cos(((x - width / 2) ** 2 + (y - height / 2) ** 2) / 1000))


@pytest.mark.skipif(not shutil.which("vipsthumbnail"), reason="needs libvips' tools")
@pytest.mark.parametrize("shrink", [3, 5, 8, 10])
@pytest.mark.parametrize("kind", ["rings", "photo", "odd sides"])
def test_a_thumbnail_is_as_near_to_lanczos_as_libvips_gets(photo, here, kind, shrink):
    image = Image.fromarray(rings(1200, 2640)) if kind == "rings" else photo.convert("L")
    image = image.crop((0, 0, 2561, 1201)) if kind == "odd sides" else image
    (here / "in.jpg").write_bytes(data := as_jpeg(image))
    width, height = image.width // shrink, image.height // shrink
    subprocess.run(
        ["vipsthumbnail", "in.jpg", "-s", f"{width}x{height}!", "-o", "out.png"], check=True
    )
    exact = np.asarray(
        Image.open("in.jpg").resize((width, height), Image.Resampling.LANCZOS), float
    )
    ours = resized(data, width=width, height=height)[1]
    theirs = np.asarray(Image.open("out.png").convert("L"))
    assert np.std(ours - exact) < 1.02 * np.std(theirs - exact)


def test_a_thin_strip_is_resized():
    strip = as_jpeg(Image.new("RGB", (3000, 8)))
    assert resized(strip, width=300, height=1)[1].shape == (1, 300, 3)


def test_sizes_and_the_report_are_those_of_the_whole_picture(photo):
    written, result = resized(as_jpeg(photo), width="10%", height="10%")
    assert result.shape == (190, 260, 3)
    assert (written.window, written.scaled) == ((0, 0, 2600, 1900), 2600 + 1900 - 260 - 190)


@pytest.fixture
def disc(here, monkeypatch):
    """The words for a thumbnail of a disc on plain ground."""

    def planner(canvas, sizes, *_):
        """As unsteady as can be: the window depends on the size that was decoded."""
        box = Box(*((0, 0, 1200, 1200) if canvas.size.width == 2800 else (400, 0, 300, 300)))
        crop = Crop(canvas.size, box)
        yield canvas.then(crop, Scale(crop.after, sizes[0]))

    monkeypatch.setattr("seamcarve.retarget.planner.auto", planner)
    y, x = np.ogrid[:1200, :2800]
    pixels = np.where((x - 900) ** 2 + (y - 600) ** 2 < 350**2, 250, 120)
    (here / "in.jpg").write_bytes(as_jpeg(Image.fromarray(np.uint8(pixels))))
    return "in.jpg --width 100 --height 100"


def test_what_is_cropped_is_counted_in_the_inputs_pixels(cli, disc):
    (record,) = cli(f"{disc} --json").records
    assert (record["cropped"], record["scaled"]) == (1600, 2 * (1200 - 100))


@pytest.mark.parametrize("words", ["{} --visualize-seam", "view seams {}", "view steps {}"])
def test_a_drawing_shows_the_plan_of_the_real_run(cli, disc, words):
    assert cli(f"{disc} --json").records[0]["window"] == [1600, 0, 1200, 1200]
    (path,) = cli(words.format(disc), "-o", "drawn.png").paths
    frames = files.decode(Path(path).read_bytes())[0].frames
    if len(frames) > 1:  # The window is all ground.
        assert np.ptp(frames[-1][:100, :100]) < 3
    else:
        row = frames[0][100, :, 2]
        assert len(row) == 2800
        assert row[100:1590].max() < row[1610:2780].min() / 2


def test_several_sizes_equal_separate_runs(photo):
    data, widths = as_jpeg(photo), [200, 300, 600, 800, 250]
    together = seamcarve.resize_file_all(data, width=widths, aspect="5:4")
    alone = [seamcarve.resize_file(data, width=width, aspect="5:4") for width in widths]
    assert [each._replace(seconds=0) for each in together] == [
        each._replace(seconds=0) for each in alone
    ]
