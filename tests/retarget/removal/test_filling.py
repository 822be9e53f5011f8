from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import seamcarve
from tests.pictures import blots, noise, seeds
from tests.retarget.removal.scenes import (
    SEA,
    SKY,
    box_mask,
    grainy,
    pasted,
    redness,
    removed,
    seascape,
)

fill = partial(seamcarve.remove_object, method="fill")
BOX = (80, 35, 40, 50)


def near(mask, distance):
    return ndimage.distance_transform_cdt(~mask) <= distance


@given(st.data(), seeds, st.integers(1, 60), st.integers(8, 60), st.booleans())
def test_the_marked_pixels_have_no_part_in_the_result(data, seed, height, width, turned):
    shape = (width, height) if turned else (height, width)
    image, mask = noise(*shape, seed=seed), data.draw(blots(shape))
    protect = data.draw(blots(shape)) & ~mask
    if mask.all() or not protect.any():
        return
    one, other = (
        fill(pasted(image, mask, shade), mask, protect=protect, subject=np.zeros(shape))
        for shade in (0, 255)
    )
    assert np.array_equal(one, other)
    kept = protect | ~near(mask, 8)
    assert np.array_equal(one[kept], image[kept])


def test_only_a_thin_rim_changes_around_a_box():
    image = seascape()
    changed = (fill(image, box=BOX) != image).any(axis=2)
    assert not (changed & ~near(box_mask(image, *BOX), 2)).any()


@pytest.mark.parametrize("slope", [0, 0.1, -0.3])
@pytest.mark.parametrize("zoom", [1, 5])
def test_a_horizon_carries_through(slope, zoom):
    ground = seascape(120 * zoom, 200 * zoom, slope)
    mask = box_mask(ground, *np.multiply(BOX, zoom))
    wrong = np.abs(fill(pasted(ground, mask), mask).astype(int) - ground).max(axis=2) > 40
    assert wrong.sum(axis=0).max() <= 2


@pytest.mark.parametrize("box", [BOX, (0, 0, 30, 30), (170, 50, 30, 70), (0, 50, 200, 9)])
def test_a_pattern_is_continued_exactly(box):
    ground = np.tile(noise(12, 10), (10, 20, 1))
    mask = box_mask(ground, *box)
    assert np.array_equal(fill(pasted(ground, mask), mask, subject=np.zeros(mask.shape)), ground)


@pytest.mark.parametrize("slope", [0.7, -1.3])
def test_a_slanted_wire_carries_through(slope):
    y, x = np.indices((300, 400))
    wire = abs(y - 150 - slope * (x - 200)) < 3 * np.hypot(1, slope)
    image = np.where(wire[..., None], np.uint8(120), grainy(np.full((300, 400, 1), 160.0), 3))
    result = seamcarve.remove_object(image, box=(150, 80, 100, 140), subject=np.zeros((300, 400)))
    assert np.mean(result[80:220, 150:250][wire[80:220, 150:250]] < 140) > 0.85


def test_tone_is_levelled_and_grain_is_kept():
    y, x = np.ogrid[:120, :200]
    light = (40 + 0.5 * x + 0.7 * y)[..., None].repeat(3, axis=2)
    mask = box_mask(light, *BOX)
    error = (fill(pasted(grainy(light), mask), mask) - light)[..., 0]
    assert np.abs(ndimage.uniform_filter(error, 9)[mask]).max() < 4
    assert 3.5 < error[mask].std() < 4.8


@pytest.mark.parametrize("option", ["protect", "subject", "mask"])
def test_what_is_protected_or_the_subject_or_marked_is_never_copied(option):
    # The red dot's surroundings match the hole's exactly, so it is the best source by far.
    image = grainy(np.full((90, 140, 3), 120), 12)
    image[:, 70:] = image[:, :70]
    hole, dot = box_mask(image, 20, 30, 30, 30), box_mask(image, 103, 43, 4, 4)
    image[dot] += np.array((20, 0, 0), np.uint8)
    free = {"mask": hole, "subject": np.zeros(hole.shape)}
    assert redness(fill(image, **free))[hole].max() > 15
    barred = near(dot, 4) | (hole if option == "mask" else False)
    assert redness(fill(image, **free | {option: barred}))[hole].max() < 3


def test_a_protected_neighbour_neither_changes_nor_bleeds():
    ground = seascape()
    mask, protect = box_mask(ground, *BOX), box_mask(ground, 120, 35, 30, 50)
    image = pasted(ground, mask | protect)
    result = fill(image, mask, protect=protect)
    assert np.array_equal(result[protect], image[protect])
    assert redness(result)[mask].max() < -55


def test_with_nothing_to_copy_the_hole_is_smoothed_over():
    image = np.linspace(0, 200, 12).astype(np.uint8)[:, None].repeat(9, axis=1)
    result = fill(pasted(image, box_mask(image, 3, 4, 3, 3), 255), box=(3, 4, 3, 3))
    assert np.abs(result.astype(int) - image).max() <= 2


def test_a_large_hole_amid_protection_is_smoothed_over():
    image = np.linspace(0, 200, 400).round().astype(np.uint8)[:, None].repeat(400, axis=1)
    mask = box_mask(image, 30, 30, 340, 340)
    result = fill(pasted(image, mask, 255), mask, protect=~mask)
    assert np.abs(result.astype(int) - image).max() <= 2


def test_scattered_dead_pixels_are_smoothed_and_move_nothing():
    ground, mask = seascape(), noise(120, 200, 0) < 12
    result = removed(pasted(ground, mask), mask=mask)
    assert [step.means for step in result.steps] == ["filled"]
    assert np.abs(result.frames[0].astype(int) - ground)[np.r_[:55, 65:120]].max() < 25


def test_what_shows_between_thin_strokes_is_kept():
    image, mask = noise(90, 120), np.zeros((90, 120), bool)
    mask[30:60] = np.arange(120) % 10 < 5
    assert np.array_equal(fill(image, mask)[:, 7::10], image[:, 7::10])


def test_specks_that_the_brush_missed_go_too():
    ground = seascape()
    mask = box_mask(ground, *BOX)
    assert redness(fill(pasted(ground, mask), mask & ~box_mask(ground, 95, 45, 8, 8))).max() < -50


def test_far_apart_objects_and_a_long_wire_all_go():
    ground = seascape(600, 1500)
    y, x = np.ogrid[:600, :1500]
    mask = (abs(y - 150 - x // 5) < 2) | box_mask(ground, 20, 20, 9, 9)
    mask |= box_mask(ground, 300, 500, 60, 60)
    wrong = np.abs(fill(pasted(ground, mask), mask).astype(int) - ground).max(axis=2) > 40
    assert wrong.sum() < 20


@pytest.mark.parametrize("channels", [np.s_[0], np.s_[:1], np.s_[:]])
@pytest.mark.parametrize(("dtype", "white"), [("H", 65535), ("f", 1), ("d", 1)])
def test_every_dtype_gives_the_same_picture(dtype, white, channels):
    image = seascape(slope=0.1)[..., channels]
    result = fill((image * (white / 255)).astype(dtype), box=BOX)
    assert (result.dtype, result.shape) == (dtype, image.shape)
    assert np.abs(result * (255 / white) - fill(image, box=BOX)).max() < 1


def test_inks_are_filled_as_colours_are():
    inks = np.dstack([255 - seascape(), np.zeros((120, 200), np.uint8)])
    (result,) = removed(pasted(inks, box_mask(inks, *BOX), 255), box=BOX, cmyk=True).frames
    assert np.abs(result.astype(int) - inks).max() < 40


def test_transparency_carries_through_and_hidden_colour_stays_hidden():
    ground = np.dstack([seascape(), np.full((120, 200), 255, np.uint8)])
    ground[:60] = noise(60, 200, 4) * np.array((1, 0, 0, 0), np.uint8)
    result = fill(pasted(ground, box_mask(ground, *BOX), 255), box=BOX)
    assert np.array_equal(result[..., 3], ground[..., 3])
    assert redness(result[60:]).max() < -55


def test_values_that_are_not_numbers_do_not_spread():
    image = (seascape() / 255).astype(np.float32)
    mask = box_mask(image, *BOX)
    image[::7, ::7], image[mask] = np.nan, np.inf
    result = fill(image, mask)
    assert np.isfinite(result[mask]).all()
    assert np.array_equal(result[~near(mask, 2)], image[~near(mask, 2)], equal_nan=True)


def test_a_still_ground_is_steady_behind_a_moving_object():
    ground = seascape()
    frames = [pasted(ground, box_mask(ground, 82 + 9 * n, 40, 9, 30)) for n in range(4)]
    first, *rest = removed(*frames, box=BOX, method="fill").frames
    assert all(np.array_equal(first, each) for each in rest)


def test_a_fill_follows_the_light_from_frame_to_frame():
    ground = seascape()
    dim, bright = removed(ground, ground + 9, box=BOX, method="fill").frames
    assert np.abs(bright.astype(int) - dim - 9).max() <= 1
    assert np.abs(dim[[40, 80], 80:120].mean(axis=1) - [SKY, SEA]).max() < 4


def test_a_box_takes_no_more_of_a_neighbour_than_it_marks():
    ground = seascape(360, 600)
    mask, neighbour = box_mask(ground, 200, 100, 110, 150), box_mask(ground, 300, 120, 120, 110)
    image = pasted(ground, neighbour)
    result = fill(image, mask, subject=neighbour)
    assert np.array_equal(result[neighbour & ~mask], image[neighbour & ~mask])
    assert redness(result)[mask].max() < 0


@pytest.mark.parametrize("slope", [0.5, -0.7])
def test_a_wire_carries_on_to_the_border(slope):
    y, x = np.indices((300, 400))
    wire = abs(y - 150 - slope * (x - 340)) < 3 * np.hypot(1, slope)
    image = np.where(wire[..., None], np.uint8(120), grainy(np.full((300, 400, 1), 160.0), 3))
    result = fill(image, box=(300, 70, 100, 160), subject=np.zeros((300, 400)))
    assert np.mean(result[70:230, 300:][wire[70:230, 300:]] < 140) > 0.85


def test_a_stain_on_an_object_loses_its_halo_too():
    ground = seascape(360, 600)
    shirt, stain = box_mask(ground, 150, 60, 300, 240), box_mask(ground, 280, 160, 30, 30)
    image = pasted(pasted(ground, shirt, SEA), near(stain, 2))
    assert redness(fill(image, stain, subject=shirt)).max() < 0
