import re

import numpy as np
import pytest
import skimage
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

import seamcarve
from seamcarve.base.options import Options
from seamcarve.base.sizes import Size
from seamcarve.image.canvas import Canvas
from seamcarve.image.raster import Raster
from seamcarve.retarget.planner import auto, carving, scene
from seamcarve.retarget.report import Report

Y, X = np.indices((160, 300))
RED = (220, 30, 30)


def disc(x, radius=35):
    return (X - x) ** 2 + (Y - 80) ** 2 < radius**2


def on_plain(shape):
    return np.where(shape[..., None], RED, 235).astype(np.uint8)


def on_stripes(shape):
    """Diagonal lines, which no seam can cross unseen."""
    stripes = 90 + 70 * ((X + Y) // 6 % 2)
    return np.where(shape[..., None], RED, stripes[..., None]).astype(np.uint8)


def on_haze(shape):
    """Ground that is out of focus, and so can give."""
    haze = 150 + 12 * np.sin(X / 23) * np.sin(Y / 31)
    return np.where(shape[..., None], RED, haze[..., None]).astype(np.uint8)


def portrait():
    """The astronaut's head and shoulders, at the left of a wide picture."""
    return np.ascontiguousarray(skimage.data.astronaut()[:240, 130:])


FACE = np.zeros((240, 382), bool)
FACE[70:170, 48:142] = True


def planned(picture, width, height=None, **keywords):
    options = Options(**keywords)
    size = Size(width, height or len(picture))
    (result,) = auto(Canvas.of(Raster([picture]), options), [size], options)
    assert result.size == size
    return result


def kinds(result):
    return [type(step).__name__ for step in result.steps]


def trimmed(mask):
    rows, columns = np.nonzero(mask)
    return mask[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def intact(result, shape):
    return np.array_equal(trimmed(result.carry(shape)), trimmed(shape))


def test_a_centred_subject_stays_centred():
    columns = np.flatnonzero(planned(on_plain(disc(150)), 180).carry(disc(150)).any(axis=0))
    assert abs(columns.mean() - 90) < 12


def test_the_space_between_subjects_at_the_edges_gives_way():
    result = planned(on_plain(disc(40) | disc(260)), 190)
    assert intact(result, disc(40))
    assert intact(result, disc(260))


def test_a_screenshot_loses_its_margins_and_none_of_its_text():
    shot = np.full((260, 600), 250, np.uint8)
    text = np.zeros(shot.shape, bool)
    text[50:190, 100:484] = (
        skimage.filters.threshold_sauvola(page := skimage.data.page())[:140] > page[:140]
    )
    shot[text], shot[:24] = 20, 60
    result = planned(shot, 430)
    assert intact(result, text)


def test_costly_seams_are_not_taken():
    noise = np.random.default_rng(0).choice(np.uint8([0, 85, 170, 255]), (900, 1200))
    assert "Seams" not in kinds(planned(noise, 900, rigidity=float("inf")))


def test_without_cropping_every_edge_stays():
    result = planned(on_stripes(disc(50)), 150, crop=False)
    assert kinds(result)[-1] == "Scale"
    columns = result.carry(X)
    assert columns[:, 0].max() < 15
    assert columns[:, -1].min() > 285


@pytest.mark.parametrize(
    "size", [(280, 240), (191, 240), (110, 240), (382, 130), (100, 100), (560, 240), (250, 300)]
)
def test_a_face_stays_whole_and_in_proportion(size):
    result = planned(portrait(), *size)
    height, width = trimmed(result.carry(FACE)).shape
    assert width / height == pytest.approx(94 / 100, rel=0.03)
    rows, columns = (result.carry(places * FACE) for places in np.indices(FACE.shape))
    assert np.ptp(rows[rows > 0]) > 96
    assert np.ptp(columns[columns > 0]) > 90


def test_a_close_up_is_cropped_to_the_face(shared):
    result = planned(np.asarray(Image.open(shared / "photos/kodak-15.png")), 512)
    columns = result.carry(np.indices((512, 768))[1])
    assert all(set(range(380, 715)) <= set(row) for row in columns[50:400])


def whole_and_round(result, shape):
    """Whether all of a shape is shown, in its own proportions."""
    before, after = trimmed(shape).shape, trimmed(result.carry(shape)).shape
    x, y, width, height = Report.of(result).window
    rounding = 1.5 / min(after)
    in_shape = abs(after[0] / after[1] * before[1] / before[0] - 1) < 0.03 + rounding
    return in_shape and shape[y : y + height, x : x + width].sum() == shape.sum()


@pytest.mark.parametrize("width", [299, 200, 110, 400, 900])
def test_flat_space_gives_way_and_the_subject_is_untouched(width):
    result = planned(on_plain(disc(100)), width)
    assert intact(result, disc(100))
    assert np.array_equal(trimmed(result.frames[0][..., 1] < 100), trimmed(disc(100)))


@pytest.mark.parametrize("x", [50, 150, 250])
@pytest.mark.parametrize("turned", [False, True])
def test_busy_margins_are_cropped_around_the_subject(x, turned):
    picture, shape, size = on_stripes(disc(x)), disc(x), (130, 160)
    if turned:
        picture, shape, size = picture.swapaxes(0, 1), shape.T, size[::-1]
    result = planned(picture, *size, subject=shape)
    assert Report.of(result).cropped > 120
    assert whole_and_round(result, shape)


def test_subjects_too_far_apart_for_a_crop_are_brought_together():
    result = planned(on_haze(disc(70) | disc(230)), 190, subject=disc(70) | disc(230))
    assert whole_and_round(result, disc(70))
    assert whole_and_round(result, disc(230))


def test_a_crop_that_loses_something_beats_crushing_what_would_show_it():
    result = planned(on_stripes(disc(50) | disc(250)), 150, subject=disc(50) | disc(250))
    assert Report.of(result).window.width < 180
    (shown,) = [each for each in (disc(50), disc(250)) if result.carry(each).any()]
    assert whole_and_round(result, shown)
    assert result.harm.notes[0].startswith("some of what you marked is cropped")


def test_seams_take_the_ground_where_no_straight_column_is_free():
    across = X - 150 - 0.8 * (Y - 80)
    left, right = across < -50, across > 50
    assert (left | right).any(axis=0).all()
    ground = np.random.default_rng(0).integers(110, 130, (160, 300, 3), np.uint8)
    picture = np.where((left | right)[..., None], RED, ground).astype(np.uint8)
    result = planned(picture, 240, subject=left | right)
    assert Report.of(result).seams == 60
    assert intact(result, left)
    assert intact(result, right)


@pytest.mark.parametrize("size", [(60, 160), (300, 40), (50, 200)])
@pytest.mark.parametrize("clear", [False, True])
def test_a_round_logo_stays_round_and_keeps_a_margin(size, clear):
    logo = on_plain(shape := disc(150, 70))
    result = planned(np.dstack([logo, shape * np.uint8(255)]) if clear else logo, *size)
    painted = result.frames[0][..., 3] > 127 if clear else result.frames[0][..., 1] < 130
    height, width = trimmed(painted).shape
    assert abs(height - width) <= 1
    assert 0.7 * min(size) < width < min(size) - 1
    assert result.harm.notes == ()


def test_a_full_page_is_made_smaller_and_not_cut():
    page = Image.new("L", (600, 300), 250)
    for line in range(8):
        words = "Pack my box with five dozen liquor jugs, and be quick"
        ImageDraw.Draw(page).text((14, 15 + 34 * line), words, 20, ImageFont.load_default(23))
    assert whole_and_round(planned(np.asarray(page), 300), np.asarray(page) < 128)


@pytest.mark.parametrize("width", [130, 200, 365])
def test_faces_that_no_crop_can_hold_are_never_squeezed(width):
    pair = np.hstack([portrait()[:, :260], portrait()[:, 259::-1]])
    result, left = planned(pair, width), np.hstack([FACE[:, :260], np.zeros((240, 260), bool)])
    shown = [face for face in (left, left[:, ::-1]) if result.carry(face).any()]
    assert all(whole_and_round(result, face) for face in shown)
    assert len(shown) == 2 or (len(shown), result.harm.kept) == (1, 0)


@pytest.mark.parametrize("size", [(80, 80), (60, 30), (500, 200), (400, 400)])
def test_a_picture_is_resampled_once(size):
    assert kinds(planned(on_stripes(disc(100)), *size)).count("Scale") == 1


def test_sizes_share_one_analysis_and_one_search_of_each_side(monkeypatch):
    calls = []

    def count(module, name, of):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, **k: calls.append(of(*a)) or real(*a, **k))

    count(scene, "analyse", lambda *_: "analyse")
    count(carving, "Search", lambda canvas, axis, *_: (canvas.size, axis))
    sizes = [Size(width, 240) for width in (300, 150, 400, 220)]
    assert [each.size for each in auto(Canvas([portrait()]), sizes, Options())] == sizes
    assert "analyse" in calls
    assert len(calls) == len(set(calls))


def test_a_protected_corner_does_not_push_the_subject_out():
    result = planned(on_haze(disc(60)), 150, protect_box=(270, 130, 25, 25), subject=disc(60))
    assert whole_and_round(result, disc(60))


@pytest.mark.parametrize("size", [(150, 70), (100, 70), (600, 400)])
def test_where_both_sides_change_alike_what_is_protected_is_scaled_evenly(size):
    box = (abs(X - 60) < 40) & (abs(Y - 120) < 20)
    result = planned(on_stripes(disc(200)), *size, protect=box, subject=disc(200))
    assert whole_and_round(result, box)
    assert whole_and_round(result, disc(200))
    assert trimmed(result.carry(box)).shape != trimmed(box).shape


WIDE = (abs(X - 150) < 140) & (abs(Y - 80) < 78)


def test_a_subject_that_is_cut_is_reported_and_fails_a_strict_job():
    result = planned(on_stripes(WIDE), 90, subject=WIDE)
    x, _, width, _ = Report.of(result).window
    assert result.harm.kept == pytest.approx(WIDE[:, x : x + width].sum() / WIDE.sum(), abs=0.02)
    assert result.harm.kept < 0.6
    assert result.harm.distortion < 0.03
    with pytest.raises(seamcarve.SubjectError, match="the subject is cut"):
        planned(on_stripes(WIDE), 90, subject=WIDE, strict=True)


def test_a_subject_that_is_bent_is_reported():
    result = planned(on_stripes(X < 0), 150, subject=X >= 0, crop=False)
    assert result.harm.distortion == pytest.approx(0.5, abs=0.02)
    assert result.harm.notes[0].startswith("the subject is out of shape")
    with pytest.raises(seamcarve.SubjectError, match="the subject is 50% out of shape"):
        planned(on_stripes(X < 0), 150, subject=X >= 0, crop=False, strict=True)


@pytest.mark.parametrize(("pad", "corner"), [("#102030", (16, 32, 48)), ("white", (255,) * 3)])
def test_padding_stands_in_for_a_cut(pad, corner):
    result = planned(on_stripes(WIDE), 90, subject=WIDE, pad=pad, strict=True)
    assert whole_and_round(result, WIDE)
    assert tuple(result.frames[0][0, 0]) == tuple(result.frames[0][-1, -1]) == corner
    assert Report.of(result).padded > 100


def test_blurred_padding_has_the_pictures_colour_and_no_detail():
    ground = planned(on_stripes(WIDE), 90, subject=WIDE, pad="blur").frames[0][:50].astype(int)
    assert np.abs(ground[20:] - RED).max() < 30
    assert np.abs(np.diff(ground, axis=1)).max() <= 2


def test_there_is_no_padding_where_the_subject_is_safe():
    plain, padded = (
        planned(on_stripes(disc(90)), 150, subject=disc(90), pad=p) for p in (None, "red")
    )
    assert np.array_equal(plain.frames[0], padded.frames[0])


@pytest.mark.parametrize("size", [(150, 80), (600, 320), (100, 54)])
def test_the_same_shape_is_only_scaled(size):
    assert kinds(planned(on_stripes(disc(50)), *size)) == ["Scale"]


@pytest.mark.parametrize(("level", "kept"), [(255, 1), (0, 0)])
def test_a_weight_map_steers_the_crop(level, kept):
    weight = np.where(X > 220, level, 128).astype(np.uint8)
    columns = planned(on_stripes(X < 0), 200, weight=weight).carry(X)
    assert (columns > 220).sum() / (79 * 160) == pytest.approx(kept, abs=0.05)


def test_an_even_weight_map_changes_nothing():
    picture = on_plain(disc(100))
    weighted = planned(picture, 200, weight=np.full(X.shape, 128, np.uint8))
    assert np.array_equal(weighted.carry(X), planned(picture, 200).carry(X))


def test_one_plan_spares_what_moves_in_every_frame():
    frames = [on_plain(disc(x, 20)) for x in (60, 100, 140)]
    for before, after in zip(frames, seamcarve.resize_frames(frames, width=170), strict=True):
        assert np.array_equal(trimmed(before[..., 1] == 30), trimmed(after[..., 1] == 30))


def test_a_protected_area_that_cannot_fit_names_a_size_that_can():
    options = {"protect_box": [(20, 10, 60, 30), (200, 20, 70, 30)]}
    with pytest.raises(seamcarve.ProtectionError, match="--width 130 or more"):
        planned(portrait(), 100, **options)
    assert planned(portrait(), 130, **options).width == 130


@st.composite
def pictures(draw):
    """Patches of flat colour and of noise, in any pixel format."""
    height, width = (draw(st.sampled_from([1, 2, 5, 17, 40, 70, 130])) for _ in range(2))
    channels = draw(st.sampled_from([(), (1,), (2,), (3,), (4,)]))
    random = np.random.default_rng(draw(st.integers(0, 999)))
    picture = np.full((height, width, *channels), 0.8)
    for _ in range(draw(st.integers(0, 4))):
        patch = picture[random.integers(height) :, random.integers(width) :][:25, :25]
        patch[...] = random.random(patch.shape if random.random() < 0.5 else channels)
    dtype = draw(st.sampled_from([np.uint8, np.uint16, np.float32]))
    return (picture * (1 if dtype is np.float32 else np.iinfo(dtype).max)).astype(dtype)


def sizes_for(picture):
    lengths = (st.just(side) | st.integers(1, 2 * side + 2) for side in picture.shape[1::-1])
    return st.builds(Size, *lengths)


@given(pictures(), st.booleans(), st.booleans(), st.data())
@pytest.mark.filterwarnings("error")
def test_several_sizes_are_exact_and_the_same_as_separate_runs(picture, crop, height_first, data):
    sizes = data.draw(st.lists(sizes_for(picture), min_size=1, max_size=4))
    keywords = {"crop": crop, "height_first": height_first}
    fractions = []
    results = auto(Canvas([picture]), sizes, Options(**keywords), fractions.append)
    for size, result in zip(sizes, results, strict=True):
        alone = seamcarve.resize(picture, width=size.width, height=size.height, **keywords)
        assert (alone.shape, alone.dtype) == ((*size[::-1], *picture.shape[2:]), picture.dtype)
        assert np.array_equal(result.frames[0], alone)
        assert crop or "Crop" not in kinds(result)
    assert np.diff([0, *fractions, 1]).min() > -1e-9


@given(pictures(), st.booleans(), st.data())
def test_protected_pixels_stay_as_they_are_or_the_error_names_a_way_out(picture, crop, data):
    height, width = picture.shape[:2]
    corners = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    sides = st.tuples(st.integers(1, 30), st.integers(1, 30))
    boxes = [(*data.draw(corners), *data.draw(sides)) for _ in range(data.draw(st.integers(1, 3)))]
    size = data.draw(sizes_for(picture))._asdict()
    if (size["width"] - width) * (size["height"] - height) > 0:
        size["height"] = height  # Or the picture would be scaled evenly first.
    refused = []
    while True:
        try:
            result = planned(picture, **size, protect_box=boxes, crop=crop)
            break
        except seamcarve.ProtectionError as error:
            message = str(error)
        side, length = re.search(r"--(width|height) (\d+)", message).groups()
        assert side not in refused
        refused.append(side)
        size[side] = int(length)
    if (size["width"] - width) * (size["height"] - height) > 0:
        return
    numbers = np.arange(1, height * width + 1).reshape(height, width)
    origins = result.carry(numbers)
    for x, y, across, down in boxes:
        box = np.s_[y : y + down, x : x + across]
        there = np.isin(origins, numbers[box])
        assert trimmed(there).shape == numbers[box].shape
        assert np.array_equal(result.frames[0][there].ravel(), picture[box].ravel())


def test_raising_from_progress_cancels():
    def cancel(fraction):
        if 0 < fraction < 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        seamcarve.resize(on_plain(disc(100)), width=150, progress=cancel)


def test_a_widened_banner_grows_only_its_empty_ground():
    banner = Image.new("RGB", (900, 300), "linen")
    pen = ImageDraw.Draw(banner)
    pen.circle((130, 150), 80, "red")
    pen.text((260, 110), "Summer Sale 2027", "navy", ImageFont.load_default(70))
    wide = seamcarve.resize(np.asarray(banner), width=1500)
    disc = (wide == (255, 0, 0)).all(axis=2)
    assert disc.any(axis=0).sum() == disc.any(axis=1).sum()
    lettering = [
        np.flatnonzero((np.asarray(each)[..., 0] < 9).any(axis=0)) for each in (banner, wide)
    ]
    assert np.ptp(lettering[1]) == pytest.approx(np.ptp(lettering[0]), abs=3)


def test_an_upright_figure_keeps_its_head_though_no_face_is_found(shared):
    statue = np.asarray(Image.open(shared / "photos" / "kodak-17.png"))
    (result,) = auto(Canvas.of(Raster([statue]), Options()), [Size(512, 288)], Options())
    rows = result.carry(np.indices((768, 512))[0])[:, 230]
    assert rows.min() < 80
    assert rows.max() > 290


@given(pictures(), st.data())
def test_the_window_holds_all_that_is_shown_and_little_else(picture, data):
    result = planned(picture, *data.draw(sizes_for(picture)))
    x, y, width, height = Report.of(result).window
    shown = result.carry(np.ones(picture.shape[:2], bool))
    rows, columns = (result.carry(places)[shown] for places in np.indices(picture.shape[:2]))
    assert x - 1 <= columns.min() <= columns.max() <= x + width
    assert y - 1 <= rows.min() <= rows.max() <= y + height
    assert (
        (width, height) != picture.shape[1::-1]
        or "Crop" not in kinds(result)
        or "Seams" in kinds(result)
    )


@pytest.mark.parametrize("level", [0, 255])
def test_an_even_weight_map_leaves_the_seams_as_they_were(level):
    subject = np.abs(X - 150 - 0.8 * (Y - 80)) > 50
    weight = np.full(X.shape, level, np.uint8)
    plain, weighted = (
        planned(on_plain(subject), 240, subject=subject, weight=w) for w in (None, weight)
    )
    assert "Seams" in kinds(plain)
    assert np.array_equal(weighted.carry(X), plain.carry(X))


def test_a_thin_strip_that_is_stretched_far_does_not_stretch_its_neighbours():
    specks = np.random.default_rng(0).random(X.shape) < 0.002
    assert planned(on_plain(specks), 1200, subject=specks).harm.distortion < 0.03


def test_only_the_result_counts_against_the_limit():
    result = seamcarve.resize(on_plain(disc(100)), width=600, height=80, max_pixels=50_000)
    assert result.shape == (80, 600, 3)
