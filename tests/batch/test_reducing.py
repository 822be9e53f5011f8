import io

import numpy as np
import pytest
from PIL import Image, ImageOps
from scipy.ndimage import laplace

import seamcarve
from seamcarve import files
from seamcarve.batch import Options, Task
from seamcarve.batch.reducing import decode_reduced, reduction, sharpened
from tests.pictures import load, noise


@pytest.fixture(scope="module")
def photo(samples):
    """2603x1901, with grain down to the pixel, and sides that no block divides."""
    tile = load(samples / "astronaut.jpg")
    return Image.fromarray(np.pad(tile, [(0, 1389), (0, 2091), (0, 0)], "symmetric"))


def as_jpeg(image, **options):
    image.save(stream := io.BytesIO(), "JPEG", quality=95, **options)
    return stream.getvalue()


def resized(data, **options):
    written = seamcarve.resize_file(data, format="tif", **options)
    return written, load(io.BytesIO(written.data))


@pytest.mark.parametrize(
    ("options", "factor"),
    [
        ({"width": 600, "height": 600}, 4),
        ({"width": 601, "height": 601}, 2),
        ({"width": 50, "height": 50}, 4),
        ({"width": 600, "height": 600, "subject": "model"}, 4),
        ({"width": 1601, "height": 100}, 1),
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
    assert reduction(header, Task(options, overlay=True), size) == 1


@pytest.mark.parametrize("channels", [0, 3, 4])
def test_sharpening_takes_a_24th_of_the_laplacian(channels):
    frame = noise(23, 70, channels)
    exact = frame - laplace(frame.astype(float), mode="nearest", axes=(0, 1)) / 24
    (result,) = sharpened(files.Picture([frame])).frames
    assert np.abs(result - exact.clip(0, 255))[:, 1:-1].max() < 0.51
    assert np.array_equal(result[:, [0, -1]], frame[:, [0, -1]])


@pytest.mark.parametrize(("mode", "orientation"), [("RGB", 1), ("RGB", 6), ("L", 3), ("CMYK", 1)])
def test_the_result_is_as_sharp_as_from_the_whole_picture(photo, mode, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = as_jpeg(photo.crop((0, 0, 2600, 1900)).convert(mode), exif=exif)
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


def test_a_photo_is_not_taken_for_stripes(photo):
    assert decode_reduced(as_jpeg(photo), 4, 10**8)[0].size == (651, 476)


def test_a_strip_too_thin_to_sample_is_resized():
    assert resized(as_jpeg(Image.new("RGB", (3000, 9))), width=500, height=1)[1].shape == (
        1,
        500,
        3,
    )


def test_sizes_and_the_report_are_those_of_the_whole_picture(photo):
    written, result = resized(as_jpeg(photo), width="10%", height="10%")
    assert result.shape == (190, 260, 3)
    assert (written.window, written.scaled) == ((0, 0, 2603, 1901), 2603 + 1901 - 260 - 190)


def test_several_sizes_equal_separate_runs(photo):
    data, widths = as_jpeg(photo), [200, 300, 600, 800, 250]
    together = seamcarve.resize_file_all(data, width=widths, aspect="5:4")
    alone = [seamcarve.resize_file(data, width=width, aspect="5:4") for width in widths]
    assert [each._replace(seconds=0) for each in together] == [
        each._replace(seconds=0) for each in alone
    ]
