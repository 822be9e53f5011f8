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
from seamcarve.retarget import harm, scene
from seamcarve.retarget.auto import auto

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


@pytest.mark.parametrize("width", [299, 200, 110, 400, 900])
def test_flat_space_is_carved_and_the_subject_is_untouched(width):
    result = planned(on_plain(disc(100)), width)
    assert set(kinds(result)) == {"Seams"}
    assert intact(result, disc(100))


def test_carving_leaves_a_centred_subject_centred():
    columns = np.flatnonzero(planned(on_plain(disc(150)), 180).carry(disc(150)).any(axis=0))
    assert abs(columns.mean() - 90) < 12


def test_the_space_between_subjects_at_the_edges_is_carved():
    result = planned(on_plain(disc(40) | disc(260)), 190)
    assert kinds(result) == ["Seams"]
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
    assert kinds(result) == ["Seams"]
    assert intact(result, text)


def test_a_full_page_is_squeezed_and_not_cut():
    assert "Crop" not in kinds(planned(skimage.data.page(), 250))


@pytest.mark.parametrize("x", [50, 150, 250])
@pytest.mark.parametrize("turned", [False, True])
def test_busy_margins_are_cropped_around_the_subject(x, turned):
    picture, shape, size = on_stripes(disc(x)), disc(x), (130, 160)
    if turned:
        picture, shape, size = picture.swapaxes(0, 1), shape.T, size[::-1]
    result = planned(picture, *size)
    assert kinds(result)[-1] == "Crop"
    assert min(result.steps[-1].before) > 150
    assert max(result.steps[-1].before) > 285
    assert intact(result, shape)


def test_subjects_too_far_apart_for_a_crop_are_scaled():
    result = planned(on_stripes(disc(70) | disc(230)), 180)
    assert kinds(result)[-2:] == ["Crop", "Scale"]
    for x in (70, 230):
        height, width = trimmed(result.carry(disc(x))).shape
        assert height == 69
        assert width > 48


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


@pytest.mark.parametrize("width", [200, 365])
def test_faces_that_no_crop_can_hold_are_all_kept(width):
    pair = np.hstack([portrait()[:, :260], portrait()[:, 259::-1]])
    faces = np.hstack([FACE[:, :260], FACE[:, 259::-1]])
    columns = planned(pair, width).carry(faces * np.arange(520))
    assert columns[columns > 0].min() < 62
    assert columns.max() > 457


def test_faces_are_squeezed_no_more_than_it_takes_to_keep_them():
    head = portrait()[20:190, 20:170]
    pair = np.pad(np.hstack([head, head[:, ::-1]]), [(30, 30), (60, 60), (0, 0)], "constant")
    scale = planned(pair, 150).steps[-1]
    # From cheek to cheek is 244 of the heads' 300 pixels.
    assert scale.means == "scaled"
    assert 215 < scale.before.width < 260


def test_a_close_up_is_cropped_to_the_face(shared):
    result = planned(np.asarray(Image.open(shared / "photos/kodak-15.png")), 512)
    columns = result.carry(np.indices((512, 768))[1])
    assert all(set(range(380, 715)) <= set(row) for row in columns[50:400])


@pytest.mark.parametrize("size", [(150, 80), (600, 320), (100, 54)])
def test_the_same_shape_is_only_scaled(size):
    assert kinds(planned(on_stripes(disc(50)), *size)) == ["Scale"]


def test_where_both_sides_shrink_it_scales_evenly_and_carves_the_change_of_shape():
    result = planned(on_plain(disc(100)), 80, 80)
    assert kinds(result) == ["Scale", "Seams"]
    assert result.steps[0].after == (150, 80)


def test_enlarging_scales_once_seams_would_show():
    assert kinds(planned(on_stripes(disc(150)), 420))[-1] == "Scale"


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


def test_sizes_share_one_analysis_and_one_search(monkeypatch):
    calls = []

    def count(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, **k: calls.append(name) or real(*a, **k))

    count(scene, "analyse")
    count(harm, "Search")
    sizes = [Size(width, 240) for width in (300, 150, 400, 220)]
    assert [each.size for each in auto(Canvas([portrait()]), sizes, Options())] == sizes
    assert calls == ["analyse", "Search"]


def test_a_protected_area_that_cannot_fit_names_a_size_that_can():
    options = {"protect_box": [(20, 10, 60, 30), (200, 20, 70, 30)]}
    with pytest.raises(seamcarve.ProtectionError, match="--width 130 or more"):
        planned(portrait(), 100, **options)
    assert "Scale" not in kinds(planned(portrait(), 130, **options))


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
    numbers = np.arange(height * width).reshape(height, width)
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


def test_a_protected_corner_does_not_push_the_subject_out():
    result = planned(on_stripes(disc(60)), 150, protect_box=(270, 130, 25, 25))
    assert "Scale" not in kinds(result)
    assert result.carry(disc(60)).sum() == disc(60).sum()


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


def test_a_protected_head_is_cropped_to_and_not_carved_around(shared):
    statue = np.asarray(Image.open(shared / "photos" / "kodak-17.png"))
    options = Options(protect_box=(144, 76, 237, 237))
    (result,) = auto(Canvas.of(Raster([statue]), options), [Size(512, 288)], options)
    assert [step.means for step in result.steps][-1] == "cropped"


def test_a_busy_scene_with_faces_too_small_to_find_is_not_squeezed(shared):
    rafters = np.asarray(Image.open(shared / "photos" / "kodak-14.png"))
    (result,) = auto(Canvas.of(Raster([rafters]), Options()), [Size(512, 512)], Options())
    assert [step.means for step in result.steps] == ["seams", "cropped"]
