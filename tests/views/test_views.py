import numpy as np
import pytest
from PIL import Image
from skimage.color import rgb2lab

import seamcarve
from seamcarve import views
from seamcarve.retarget.subject import detectors
from seamcarve.retarget.subject.maps import Maps
from seamcarve.views.colours import ADDED, REMOVED, SCALED, heat_map
from tests import reference
from tests.pictures import codes_of, load, noise, numbered, save


def where(picture, colour):
    return (picture[..., :3] == colour).all(axis=-1)


def test_the_overlay_alone_is_the_cheapest_seam_on_the_unchanged_picture():
    image = noise(20, 30)
    seam = reference.order([image], 1) == 0
    expected = np.where(seam[..., None], REMOVED, image)
    assert np.array_equal(views.overlay(image), expected)
    turned = views.overlay(image.swapaxes(0, 1), direction="horizontal")
    assert np.array_equal(turned.swapaxes(0, 1), expected)


@pytest.mark.parametrize("height_first", [False, True])
def test_red_is_exactly_what_a_resize_of_both_sides_removes(height_first):
    image = numbered(20, 30)
    options = {"width": 21, "height": 14, "method": "carve", "height_first": height_first}
    gone = ~np.isin(codes_of(image), codes_of(seamcarve.resize(image, **options)))
    assert np.array_equal(
        views.overlay(image, **options), np.where(gone[..., None], REMOVED, image)
    )


def test_added_seams_have_their_own_colour():
    image = noise(20, 30)
    drawn = views.overlay(image, width=38, method="carve")
    assert np.array_equal(where(drawn, ADDED), reference.order([image], 8) >= 0)
    both = views.overlay(image, width=38, height=15, method="carve")
    assert where(both, ADDED).any()
    assert where(both, REMOVED).any()


def test_the_overlay_draws_what_auto_cropped_and_scaled(samples):
    image = load(samples / "astronaut.jpg")
    dimmed = views.overlay(image, width=300).sum(axis=2) < 0.4 * image.sum(axis=2)
    assert dimmed.mean() > 0.1
    assert where(views.overlay(image, width=200, height=200), SCALED)[0].mean() > 0.4


def test_red_is_full_scale_and_opaque_at_any_depth():
    drawn = views.overlay(np.zeros((3, 4, 2), np.uint16))
    assert drawn[:, 0].tolist() == [[65535, 0, 0, 65535]] * 3
    assert not drawn[:, 1:].any()


def test_floats_past_one_are_drawn_in_their_own_range():
    image = noise(9, 12)
    image[0, 0], image[0, 1] = 0, 255
    assert np.array_equal(views.overlay(image * 1.0), views.overlay(image))
    assert np.array_equal(*(views.steps(each, method="carve") for each in (image, image * 1.0)))


def test_energy_is_lighter_where_it_is_higher():
    image = noise(20, 30)
    shades = views.energy(image).ravel()[seamcarve.energy_map(image).argsort(axis=None)]
    assert (np.diff(shades.astype(int)) >= 0).all()
    assert shades[0] < 9
    assert shades[-1] == 255


def test_cost_has_the_best_seam_on_it():
    image = noise(20, 30)
    assert np.array_equal(where(views.cost(image), REMOVED), reference.order([image], 1) == 0)


def test_seams_get_darker_in_the_order_that_they_go():
    image = noise(20, 30, 0)
    drawn, order = views.seams(image, width=20, method="carve"), reference.order([image], 10)
    lightness = [rgb2lab(drawn[order == number])[:, 0] for number in range(10)]
    assert all(np.ptp(each) < 1e-9 for each in lightness)
    assert (np.diff([each[0] for each in lightness]) < 0).all()
    assert not np.ptp(drawn[order < 0], axis=1).any()


def test_a_cold_probability_view_is_the_best_seam():
    image = noise(20, 30)
    drawn = views.probability(image, temperature=1e-7)
    assert np.array_equal(where(drawn, heat_map()[-1]), reference.order([image], 1) == 0)


def test_the_subject_view_shows_each_map_by_its_grade(monkeypatch):
    maps = Maps(*np.zeros((len(Maps._fields), 1, 6)))
    maps.subject[0, 1:5] = 0.5, 1, 1, 1
    maps.head[0, 3] = maps.face[0, 4] = maps.lettering[0, 5] = 1
    monkeypatch.setattr(detectors, "built_in", lambda _: maps)
    colour = np.array([60, 200, 120])
    ground, half, whole, *tinted = views.subject(np.full((1, 6, 3), colour, np.uint8))[0]
    assert (np.ptp(ground), ground[0] < 60, whole.tolist()) == (0, True, colour.tolist())
    assert half == pytest.approx((ground + colour) / 2, abs=1.5)
    for drawn, tint in zip(tinted, (SCALED, REMOVED, ADDED), strict=True):
        assert drawn == pytest.approx(0.55 * colour + 0.45 * np.array(tint), abs=2)


def test_steps_show_each_seam_on_the_picture_that_it_leaves():
    image = noise(10, 16)
    frames = views.steps(image, width=12, method="carve")
    assert len(frames) == 5
    for done, frame in enumerate(frames[:-1]):
        assert np.array_equal(
            frame[:, : 16 - done], views.overlay(reference.narrowed(image, 16 - done))
        )
    assert np.array_equal(frames[-1][:, :12], reference.narrowed(image, 12))


def test_the_trellis_fills_in_cell_by_cell_and_then_traces_back():
    frames = views.trellis(noise(4, 5) // 2)
    assert [where(frame, REMOVED).any() for frame in frames] == [False] * 21 + [True] * 4
    assert len({frame.tobytes() for frame in frames}) == 25
    with pytest.raises(seamcarve.LimitError, match="12x12"):
        views.trellis(noise(4, 13))


def test_the_heat_map_is_perceptually_even():
    lab = rgb2lab(heat_map()[::15])
    rises = np.diff(lab[:, 0])
    assert rises.min() > 0.8 * rises.max()


@pytest.mark.parametrize("kind", ["energy", "cost", "seams", "probability", "subject"])
def test_the_command_writes_what_the_function_returns(cli, here, kind):
    image = noise(20, 30)
    save(here / "in.bmp", image)
    assert cli(f"view {kind} in.bmp --direction horizontal").paths == [f"in_{kind}.png"]
    expected = getattr(views, kind)(image, direction="horizontal")
    assert np.array_equal(load(f"in_{kind}.png"), expected)


@pytest.mark.parametrize(
    ("words", "path", "frames"),
    [
        ("steps --method carve", "in_steps.gif", 4),
        ("steps --method carve --width 4 -o a.webp", "a.webp", 3),
        ("trellis", "in_trellis.gif", 36),
    ],
)
def test_animated_views(cli, here, words, path, frames):
    save(here / "in.png", noise(5, 6))
    assert cli(f"view {words} in.png") == (0, f"{path}\n", "")
    assert Image.open(path).n_frames == frames
