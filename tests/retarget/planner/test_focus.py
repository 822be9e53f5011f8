"""--focus, and --method crop."""

import numpy as np
import pytest
import skimage
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import seamcarve
from tests.pictures import load, noise

ASTRONAUT = skimage.data.astronaut()
# Two of her, with their faces at x = 95 and 605.
PAIR = np.hstack([ASTRONAUT[:240, 130:480], ASTRONAUT[:240, 479:129:-1]])


def resized(picture, **options):
    reports = []
    return seamcarve.resize(picture, on_report=reports.append, **options), reports[0]


def holds(report, left, top, right, bottom):
    x, y, width, height = report.window
    return x <= left and y <= top and right <= x + width and bottom <= y + height


@pytest.mark.parametrize("method", ["auto", "crop"])
@pytest.mark.parametrize(
    ("focus", "face"),
    [((95, 120), 48), ("86%,50%", 558), ("560,70,90,100", 558), (("7%", "29%", "13%", "42%"), 48)],
)
def test_a_focus_picks_the_one_under_it_and_frames_the_whole_face(method, focus, face):
    _, report = resized(PAIR, aspect="4:5", focus=focus, method=method)
    assert holds(report, face, 70, face + 94, 170)
    assert report.risk < 0.5


def test_a_focus_on_a_thing_beats_a_face():
    _, report = resized(ASTRONAUT, aspect="3:1", focus="75%,85%")
    assert holds(report, 370, 420, 400, 450)
    assert not holds(resized(ASTRONAUT, aspect="3:1")[1], 370, 420, 400, 450)


def test_a_focus_scales_with_the_picture():
    result, report = resized(PAIR, width=96, height=120, focus="48,70,94,100")
    assert result.shape[:2] == (120, 96)
    assert holds(report, 48, 70, 142, 170)


@given(st.integers(0, 100), st.integers(0, 100), st.sampled_from(["9:16", "1:1", "3:1", "5:1"]))
def test_a_point_is_always_shown(x, y, aspect):
    _, report = resized(PAIR[::2, ::2], aspect=aspect, focus=f"{x}%,{y}%")
    x, y = min(3.5 * x, 349), min(1.2 * y, 119)
    assert holds(report, x, y, x, y)


@pytest.mark.parametrize("focus", ["1", "1,2,3", "a,b", "-1,5", "5,5,0,5", "%,5", (0.5, 0.5), 7])
def test_what_is_no_focus_is_refused(focus):
    with pytest.raises(seamcarve.OptionError, match="is not a focus"):
        seamcarve.resize(PAIR, width=100, focus=focus)


@pytest.mark.parametrize("focus", ["700,5", "5,101%"])
def test_a_focus_outside_the_picture_is_refused(focus):
    with pytest.raises(seamcarve.MaskError, match="outside the picture, which is 700x240"):
        seamcarve.resize(PAIR, width=100, focus=focus)


def test_any_box_takes_percent():
    picture, carve = noise(40, 200), {"width": 120, "method": "carve"}
    ours = seamcarve.resize(picture, protect_box="0%,25%,12.5%,50%", **carve)
    assert np.array_equal(ours, seamcarve.resize(picture, protect_box=(0, 10, 25, 20), **carve))
    removed = (seamcarve.remove_object(picture, box=b) for b in (("10%", 4, "5%", 6), "20,4,10,6"))
    assert np.array_equal(*removed)


@given(st.integers(1, 300), st.integers(1, 200), st.booleans())
def test_crop_is_its_window_scaled_evenly_and_nothing_else(width, height, plain):
    picture = np.where(noise(60, 90) > 250, 0, 255).astype(np.uint8) if plain else PAIR[::4, :360:4]
    result, report = resized(picture, width=width, height=height, method="crop")
    x, y, across, down = report.window
    assert (report.seams, report.padded) == (0, 0)
    assert across == 90 or down == 60
    assert abs(across * height - down * width) <= 90 + max(width, height)
    expected = Image.fromarray(picture[y : y + down, x : x + across]).resize(
        (width, height), Image.Resampling.LANCZOS
    )
    assert np.abs(result.astype(int) - expected).mean() < 2


def test_crop_copies_pixels_where_it_need_not_scale():
    result, report = resized(PAIR, aspect="1:1", method="crop")
    assert np.array_equal(result, PAIR[report.window.slices])


def test_crop_holds_what_is_protected_or_names_a_size_that_does():
    boxes = {"protect_box": [(300, 10, 5, 5), (500, 10, 5, 5)], "method": "crop"}
    assert holds(resized(PAIR, width=205, **boxes)[1], 300, 10, 505, 15)
    with pytest.raises(seamcarve.ProtectionError, match="--width 205"):
        seamcarve.resize(PAIR, width=204, **boxes)


@pytest.mark.parametrize(
    "options",
    [
        {"method": "crop", "pad": "blur"},
        {"method": "crop", "crop": False},
        {"method": "carve", "focus": "5,5"},
    ],
)
def test_options_that_a_method_cannot_honour_are_refused(options):
    with pytest.raises(seamcarve.OptionError, match="method auto"):
        seamcarve.resize(PAIR, width=100, **options)


def test_a_focus_chooses_which_caption_stays(shared):
    meme = load(shared / "faults/meme.jpg")
    assert "lettering" in resized(meme, aspect="16:9")[1].notes[0]
    assert holds(resized(meme, aspect="16:9", focus="50%,92%")[1], 60, 530, 540, 575)
