import contextlib
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamcarve import OptionError
from seamcarve.base.options import boxes
from seamcarve.base.sizes import Request, Size, parse_bytes

sides = st.integers(1, 5000)


def sizes(width=None, height=None, aspect=None, picture=(500, 300), **more):
    return Request.parse(width, height, aspect, **more).sizes(Size(*picture))


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"width": "80%"}, [(400, 300)]),
        ({"width": np.int64(7), "height": "150%"}, [(7, 450)]),
        ({"height": "0.5%"}, [(500, 2)]),
        ({"width": "0.001%"}, [(1, 300)]),
        ({"width": " 400px, 50%"}, [(400, 300), (250, 300)]),
        ({"width": [4, 6], "height": 9}, [(4, 9), (6, 9)]),
        ({"aspect": "4:5"}, [(240, 300)]),
        ({"aspect": (5, 1)}, [(500, 100)]),
        ({"aspect": 1 / 3}, [(100, 300)]),
        ({"aspect": "1.91:1", "width": 382}, [(382, 200)]),
        ({"aspect": "16/9", "height": 90}, [(160, 90)]),
        ({"aspect": "original"}, [(500, 300)]),
        ({"aspect": "original,1:1", "width": "50,99"}, [(50, 30), (99, 59), (50, 50), (99, 99)]),
        ({"size": "1200x630, 9pxX50%"}, [(1200, 630), (9, 150)]),
        ({"size": (12, 6)}, [(12, 6)]),
        ({"size": [(12, 6), "3x4"]}, [(12, 6), (3, 4)]),
    ],
)
def test_what_a_request_comes_to(asked, expected):
    assert sizes(**asked) == expected


@pytest.mark.parametrize(
    "width", [0, -5, "abc", 10**8, "", "0%", "-5%", "1e3", 4.5, True, [], "4,"]
)
def test_what_is_no_width(width):
    with pytest.raises(OptionError):
        sizes(width)


@pytest.mark.parametrize("size", ["400", 400, "4x", "4x0", "4x5x6", "4:5", "4x5,", [], (4, 5, 6)])
def test_what_is_no_size(size):
    with pytest.raises(OptionError):
        sizes(size=size)


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"aspect": "original", "width": "200,500,501"}, [(200, 120), (500, 300)]),
        ({"aspect": "original", "width": "1600,800"}, [(500, 300)]),
        ({"aspect": "original,1:1", "width": "400,800"}, [(400, 240), (300, 300)]),
        ({"size": "400x225,750x422,1080x1920"}, [(400, 225), (169, 300)]),
        ({"size": "1600x900,750x422"}, [(500, 281)]),
        ({"width": "400,800"}, [(400, 300)]),
        ({"height": "200%"}, [(500, 300)]),
    ],
)
def test_without_enlarging_each_shape_keeps_one_size(asked, expected):
    assert list(dict.fromkeys(sizes(**asked, enlarge=False))) == expected


@given(sides, sides, st.lists(st.tuples(sides, sides), min_size=1, max_size=4))
def test_without_enlarging_what_fits_is_kept_and_the_rest_is_named(width, height, asked):
    request, picture = Request.parse(None, None, None, asked, enlarge=False), Size(width, height)
    made = request.sizes(picture)
    notes = [note for each in made for note in request.notes(picture, each, padded=False)]
    assert all(wide <= width and high <= height for wide, high in made)
    for wide, high in asked:
        fits = wide <= width and high <= height
        assert ((wide, high) in made, f" {wide}x{high}," in "".join(notes)) == (fits, not fits)


def test_bytes_count_in_thousands_unless_the_unit_is_binary():
    texts = [1500, "1500b", "200k", "200 KB", "200KiB", "1.5M"]
    assert [*map(parse_bytes, texts)] == [1500, 1500, 200_000, 200_000, 204_800, 1_500_000]
    for text in 0, -1, "", "k", "0.2", "1.2.3k", "5i", True:
        with pytest.raises(OptionError):
            parse_bytes(text)


@given(sides, st.integers(1, 300))
def test_percentages_round_to_the_nearest_pixel(side, percent):
    expected = max(1, int(Fraction(side * percent, 100) + Fraction(1, 2)))
    assert sizes(f"{percent}%", picture=(side, 1)) == [(expected, 1)]


@given(sides, sides, st.integers(1, 30), st.integers(1, 30))
def test_an_aspect_shrinks_one_side_once(width, height, across, down):
    (size,) = sizes(aspect=(across, down), picture=(width, height))
    assert (size.width == width and size.height <= height) or (
        size.height == height and size.width < width
    )
    assert sizes(aspect=(across, down), picture=size) == [size]


@given(st.text("0123456789.,:%/x-+e_ \n²٣", max_size=12) | st.text())
def test_any_text_is_understood_or_refused(text):
    with contextlib.suppress(OptionError):
        assert all(min(size) >= 1 for size in sizes(text))
    with contextlib.suppress(OptionError):
        assert min(sizes(aspect=text)[0]) >= 1
    with contextlib.suppress(OptionError):
        assert min(sizes(size=text)[0]) >= 1
    with contextlib.suppress(OptionError):
        assert min(boxes(text)[0][2:]) >= 1
