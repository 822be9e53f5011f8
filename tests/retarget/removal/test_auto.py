import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from scipy import ndimage

import seamcarve
from seamcarve.views.colours import FILLED
from tests.image.test_masks import assert_rigid
from tests.pictures import blots, load, noise, numbered, save, seeds
from tests.retarget.removal.scenes import box_mask, grainy, pasted, redness, removed, seascape


def means(canvas):
    return [step.means for step in canvas.steps]


def holds(picture, part):
    """Whether `part` is somewhere in `picture`, bit for bit."""
    height, width = part.shape[:2]
    return any(
        np.array_equal(picture[y : y + height, x : x + width], part)
        for y, x in np.argwhere((picture == part[0, 0]).all(axis=2))
    )


@settings(max_examples=30)
@given(st.data(), seeds, st.sampled_from([None, "vertical", "horizontal"]), st.booleans())
def test_every_marked_pixel_goes_whatever_is_protected(data, seed, direction, shrink):
    mask = data.draw(blots((24, 28)))
    protect = data.draw(blots((24, 28))) & ~mask
    image = pasted(noise(24, 28, 1, seed=seed).repeat(3, axis=2), mask)
    result = seamcarve.remove_object(
        image, mask, protect=protect if protect.any() else None, direction=direction, shrink=shrink
    )
    assert not redness(result).any()
    assert shrink or result.shape == image.shape


def test_a_small_object_is_filled():
    assert means(removed(seascape(), box=(80, 35, 40, 50))) == ["filled"]


def test_the_overlay_paints_what_is_filled(cli, here):
    image = seascape()
    save(here / "in.png", image)
    (path,) = cli("remove in.png --box 80,35,40,50 --visualize-seam").paths
    assert np.array_equal(load(path), pasted(image, box_mask(image, 78, 33, 44, 54), FILLED))


def test_a_fill_that_cuts_through_something_has_a_high_risk_and_a_note():
    image = seascape()
    assert removed(image, box=(80, 35, 40, 50)).harm[2:] == (pytest.approx(0, abs=0.2), ())
    image[20:100, 60:90] = 0
    harm = removed(image, box=(80, 35, 40, 50), protect_box=(60, 20, 20, 80)).harm
    assert harm.risk > 0.5
    assert "hard edge" in harm.notes[0]


def test_a_halftone_is_carried_through(shared):
    image, mask = (load(shared / f"faults/{name}.png") for name in ("tone", "tone_mask"))
    result, marked = seamcarve.remove_object(image, mask), np.atleast_3d(mask)[..., 0] > 127
    assert result[marked].std() == pytest.approx(image[:80].std(), rel=0.05)


def test_a_fence_is_removed_better_than_by_a_blur(samples):
    image = load(samples / "astronaut.jpg")[:400]
    y, x = np.indices(image.shape[:2])
    fence = ((x + y) % 48 < 4) | ((x - y) % 48 < 4)
    result = seamcarve.remove_object(pasted(image, fence), fence)
    blur = np.asarray(Image.fromarray(image).filter(ImageFilter.GaussianBlur(8)))
    ours, blurred = (np.abs(each.astype(int) - image)[fence].mean() for each in (result, blur))
    assert ours < blurred


def test_a_fence_leaves_no_ragged_steps_in_an_outline():
    y, x = np.indices((400, 400))
    image = np.where(np.hypot(y - 200, x - 200) % 90 < 45, 30, 230).astype(np.uint8)
    fence = ((x + y) % 40 < 4) | ((x - y) % 40 < 4)
    places = ndimage.distance_transform_edt(ndimage.binary_dilation(fence), None, False, True)
    results = seamcarve.remove_object(image * ~fence, fence), image[*places]
    ours, nearest = (np.square(each.astype(int) - image).mean() for each in results)
    assert ours < 1.5 * nearest  # With sharp steps it is over twice that.


@pytest.mark.parametrize(
    ("direction", "shape"), [("vertical", (120, 160)), ("horizontal", (70, 200))]
)
def test_shrinking_takes_just_the_box(direction, shape):
    result = removed(seascape(), box=(80, 35, 40, 50), shrink=True, direction=direction)
    assert result.size.shape == shape


@pytest.mark.parametrize("turned", [False, True])
def test_the_join_of_seams_is_levelled(turned):
    slope = grainy(np.linspace(60, 200, 300)[None, :, None].repeat(100, 0), 0)[..., 0]
    image, box = (slope.T, (0, 120, 100, 60)) if turned else (slope, (120, 0, 60, 100))
    steepest = {
        method: np.diff(
            seamcarve.remove_object(image, box=box, shrink=True, method=method).astype(int),
            axis=0 if turned else 1,
        ).max()
        for method in ("carve", "auto")
    }
    assert steepest["carve"] > 25
    assert steepest["auto"] <= 3


def test_what_no_seam_reaches_is_filled():
    image, protect = numbered(60, 80), np.zeros((60, 80), bool)
    protect[18:20, 30:50] = True
    mask = box_mask(image, 28, 20, 24, 6)
    with pytest.raises(seamcarve.SeamcarveError, match="no seam can reach"):
        removed(image, mask=mask, protect=protect, direction="vertical", method="carve")
    result = removed(image, mask=mask, protect=protect, direction="vertical", shrink=True)
    assert means(result)[0] == "seams"
    assert means(result)[-1] == "filled"
    assert_rigid(image, protect, result.frames[0])


def test_it_is_said_when_nothing_could_shrink():
    walls = [(0, 0, 200, 3), (0, 0, 3, 120)]
    result = removed(seascape(), box=(80, 35, 40, 50), protect_box=walls, shrink=True)
    assert result.size.shape == (120, 200)
    assert "filled in" in result.harm.notes[0]


def test_the_size_is_restored_where_seams_close_the_only_gap():
    image, walls = seascape(), [(0, 0, 80, 120), (120, 0, 80, 120)]
    mask = box_mask(image, 80, 0, 40, 120)
    result = removed(pasted(image, mask), mask=mask, protect_box=walls, direction="vertical")
    assert result.size.shape == (120, 200)
    assert redness(result.frames[0]).max() < 0


@pytest.mark.parametrize("options", [{}, {"direction": "vertical"}, {"shrink": True}])
def test_a_face_away_from_the_mask_is_unchanged(samples, options):
    image = load(samples / "astronaut.jpg")
    result = seamcarve.remove_object(image, box=(128, 308, 84, 84), **options)
    assert holds(result, image[80:165, 185:262])


def test_a_rim_stops_at_a_face(samples):
    image = load(samples / "astronaut.jpg")
    result = seamcarve.remove_object(image, box=(262, 90, 60, 60))
    assert np.array_equal(result[90:150, 185:262], image[90:150, 185:262])


def test_lettering_is_not_copied_into_the_place_of_a_word():
    page = Image.new("L", (400, 300), 255)
    text = "the quick brown fox jumps over a lazy dog\n" * 9
    ImageDraw.Draw(page).multiline_text((20, 30), text, 0, ImageFont.load_default(18), spacing=8)
    result = seamcarve.remove_object(np.asarray(page), box=(98, 130, 56, 24))
    assert np.asarray(page)[130:154, 98:154].min() < 50
    assert result[134:150, 102:150].min() > 200


@pytest.mark.parametrize(
    ("picture", "masks"), [("gallery/shoes.jpg", "shoes"), ("photos/kodak-12.png", "couple")]
)
@pytest.mark.parametrize("shrink", [False, True])
def test_touching_masks_are_not_refused(shared, picture, masks, shrink):
    mask, protect = (load(shared / f"gallery/{masks}_{n}.png") for n in ("remove", "protect"))
    image = load(shared / picture)
    result = removed(image, mask=mask, protect=protect, shrink=shrink)
    kept = np.atleast_3d(protect)[..., 0] > 127
    assert np.array_equal(
        result.frames[0][result.carry(kept)], result.carry(image)[result.carry(kept)]
    )
    assert result.carry(kept).sum() == kept.sum()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"method": "fill", "shrink": True}, "fill uses none"),
        ({"method": "fill", "direction": "vertical"}, "fill uses none"),
        ({"box": (0, 0, 40, 30)}, "the whole picture is marked"),
        ({"box": (0, 5, 40, 3), "direction": "vertical"}, "spans the picture"),
    ],
)
def test_contradictions_are_refused(options, words):
    with pytest.raises(seamcarve.SeamcarveError, match=words):
        seamcarve.remove_object(noise(30, 40), **{"box": (5, 5, 4, 4)} | options)


@pytest.mark.parametrize("options", [{}, {"method": "fill"}, {"direction": "vertical"}])
def test_progress_rises_to_the_end_and_can_cancel(options):
    image, seen = seascape(), []
    removed(image, box=[(20, 35, 20, 30), (150, 35, 20, 30)], progress=seen.append, **options)
    assert np.diff(seen).min() > -1e-9
    assert np.diff([0, *seen]).max() < 0.5
    assert seen[-1] == 1

    def cancel(fraction):
        if fraction > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        removed(image, box=(80, 35, 40, 50), progress=cancel, **options)
    assert np.array_equal(image, seascape())
