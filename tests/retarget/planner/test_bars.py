import io

import numpy as np
import pytest
import skimage
from PIL import Image

import seamcarve
from tests.pictures import load

PHOTO = skimage.data.coffee()[50:350]  # 600x300


def framed(rows, columns, level=0, photo=PHOTO):
    return np.pad(photo, (rows, columns, (0, 0)), constant_values=level)


def window(picture, **options):
    reports = []
    seamcarve.resize(picture, on_report=reports.append, **options)
    return reports[0].window


def as_jpeg(picture, quality):
    Image.fromarray(picture).save(file := io.BytesIO(), "JPEG", quality=quality)
    return load(file)


@pytest.mark.parametrize(
    ("rows", "columns", "level"),
    [
        ((45, 45), (0, 0), 0),
        ((0, 0), (70, 70), 0),
        ((37, 61), (0, 0), 255),
        ((9, 9), (9, 9), 255),
        ((60, 60), (90, 90), 16),
    ],
    ids=["letterbox", "pillarbox", "white and unequal", "a frame", "black all round"],
)
@pytest.mark.parametrize("method", ["auto", "crop"])
def test_bars_go_first_and_exactly(rows, columns, level, method):
    picture = framed(rows, columns, level)
    for size in ({"width": 600, "height": 300}, {"width": 250, "height": 300}):
        ours, bare = (seamcarve.resize(each, method=method, **size) for each in (picture, PHOTO))
        assert np.array_equal(ours, bare)


@pytest.mark.parametrize("quality", [60, 75, 95])
@pytest.mark.parametrize("rows", [43, 45, 48])
def test_a_jpegs_ringing_does_not_move_the_edge(quality, rows):
    picture = as_jpeg(framed((rows, rows), (0, 0)), quality)
    assert window(picture, width=600, height=300) == (0, rows, 600, 300)


def test_a_letterboxed_file_has_no_bars_at_any_shape(shared):
    picture = load(shared / "faults/letterbox.jpg")
    assert window(picture, aspect="16:9") == (0, 45, 480, 270)
    assert seamcarve.resize(picture, aspect="1:1").mean(axis=(1, 2)).min() > 20


@pytest.mark.parametrize("dtype", [np.uint16, np.float32])
def test_bars_are_found_at_any_depth(dtype):
    picture = framed((45, 45), (0, 0)) * (
        np.uint16(257) if dtype == np.uint16 else np.float32(1 / 255)
    )
    assert window(picture, width=600, height=300) == (0, 45, 600, 300)


def test_the_ground_around_a_book_is_no_frame():
    result = seamcarve.resize(framed((150, 150), (150, 150), 255), aspect="1:1")
    assert result[:5].min() == result[:, :5].min() == 255


def test_a_dark_sky_is_no_bar():
    night = framed((100, 0), (0, 0))
    assert window(night, aspect="1:1", method="crop")[1::2] == (0, 400)


@pytest.mark.parametrize(
    "keeps",
    [
        {"crop": False},
        {"protect_box": (5, 5, 10, 10)},
        {"focus": (300, 10)},
        {"subject": np.indices((390, 600))[0] < 20},
    ],
    ids=["no crop", "protected", "focus", "subject"],
)
def test_bars_stay_where_the_user_points_at_them(keeps):
    assert window(framed((45, 45), (0, 0)), width=500, **keeps).y == 0


def test_a_picture_that_keeps_its_shape_keeps_its_bars():
    assert window(framed((45, 45), (0, 0)), width=300, height=195) == (0, 0, 600, 390)
