import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from skimage.measure import label

import seamcarve
from seamcarve.image.masks import marks_of
from tests.pictures import blots, codes_of, load, noise, numbered, save, seeds

SHAPE = np.zeros((24, 40), bool)
SHAPE[8:16, 16:32] = True


def painted(colour, alpha=255, ground=(255, 255, 255, 0)):
    return np.where(SHAPE[..., None], (*colour, alpha), ground).astype(np.uint8)


def clear_cornered():
    mask = painted((255, 255, 255), ground=(0, 0, 0, 255))
    mask[:2, :2] = 0
    return mask


def assert_rigid(image, protect, result):
    """Each protected pixel is there once, and each region has moved as one."""
    codes, found = codes_of(image), codes_of(result)
    regions = label(protect, connectivity=2)
    for region in range(1, regions.max() + 1):
        moves = None
        for place in np.argwhere(regions == region):
            here = {tuple(each) for each in np.argwhere(found == codes[tuple(place)]) - place}
            assert len(here) == 1
            assert moves in (None, here)
            moves = here


@given(st.data(), st.integers(8, 50), st.integers(8, 40), st.booleans(), seeds)
def test_protected_regions_arrive_whole_or_the_job_fails(data, width, height, height_first, seed):
    image, protect = numbered(20, 24, seed), data.draw(blots((20, 24)))
    # The weights make the protected pixels the ones that the search would most like to take.
    options = {
        "method": "carve",
        "protect": protect,
        "weight": ~protect,
        "height_first": height_first,
    }
    try:
        result = seamcarve.resize(image, width=width, height=height, **options)
    except seamcarve.ProtectionError as error:
        asked = {"width": width, "height": height, **error.nearest}
        result = seamcarve.resize(image, **asked, **options)
    else:
        assert result.shape == (height, width, 3)
    assert_rigid(image, protect, result)


@pytest.mark.parametrize("method", ["carve", "auto"])
def test_a_band_too_wide_names_the_nearest_size(method):
    image, box = numbered(10, 600), (120, 0, 300, 10)
    with pytest.raises(seamcarve.ProtectionError, match="--width 300 or more"):
        seamcarve.resize(image, width=200, protect_box=box, method=method)
    result = seamcarve.resize(image, width=300, protect_box=box, method=method)
    assert np.array_equal(result, image[:, 120:420])


def test_a_band_across_the_picture_allows_no_new_seam():
    with pytest.raises(seamcarve.ProtectionError, match="Keep --width 30"):
        seamcarve.resize(noise(9, 30), width=31, protect_box=(0, 4, 30, 1), method="carve")


@pytest.mark.parametrize(
    "mask",
    [
        SHAPE,
        SHAPE.astype(np.uint8),
        SHAPE.astype(np.int64),
        SHAPE * 1.0,
        SHAPE * np.uint16(255),
        SHAPE * np.uint16(65535),
        np.where(SHAPE, 250, noise(24, 40, 0) % 10 + 1).astype(np.uint8),
        painted((0, 0, 0)),
        painted((255, 0, 0), alpha=90),
        painted((0, 0, 255), ground=(0, 0, 0, 255)),
        painted((0, 0, 0))[..., 2:],
        clear_cornered(),
    ],
)
def test_masks_as_people_make_them(mask):
    assert np.array_equal(marks_of(mask), SHAPE)


def test_a_cut_out_photo_marks_all_that_shows(samples):
    photo = load(samples / "rocket.jpg")
    shows = np.indices(photo.shape[:2])[1] < 500
    assert np.array_equal(marks_of(np.dstack([photo, shows * np.uint8(255)])), shows)


def test_mask_files_of_every_kind_give_the_same_picture(tmp_path):
    image, turned = noise(24, 40), Image.Exif()
    turned[274] = 6
    source = save(tmp_path / "in.png", np.rot90(image), exif=turned)
    Image.fromarray(painted((9, 9, 9))).quantize(2).save(tmp_path / "palette.png")
    masks = [
        tmp_path / "palette.png",
        save(tmp_path / "one-bit.png", SHAPE),
        save(tmp_path / "deep.png", SHAPE * np.uint16(65535)),
        save(tmp_path / "lifted.jpg", np.where(SHAPE, 255, 6).astype(np.uint8), quality=60),
        save(tmp_path / "layer.png", painted((0, 0, 0))),
        save(tmp_path / "turned.png", np.rot90(SHAPE), exif=turned),
    ]
    expected = seamcarve.resize(image, width=20, protect_box=(16, 8, 16, 8), method="carve")
    for mask in masks:
        seamcarve.resize_file(source, tmp_path / "out.png", width=20, protect=mask, method="carve")
        assert np.array_equal(load(tmp_path / "out.png"), expected), mask.name


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"protect": SHAPE.T}, "is 24x40, but the picture is 40x24"),
        ({"weight": SHAPE[1:]}, "weight map is 40x23"),
        ({"protect": np.zeros((24, 40))}, "marks nothing"),
        ({"protect": noise(24, 40, 0) % 10 + 1}, "marks nothing"),
        ({"protect": painted((0, 0, 0), alpha=0)}, "marks nothing"),
        ({"protect_box": "40,0,5,5"}, "outside the picture"),
    ],
)
def test_a_useless_mask_is_refused_with_the_cause(options, words):
    with pytest.raises(seamcarve.MaskError, match=words):
        seamcarve.resize(noise(24, 40), width=30, **options)


def test_weights_decide_what_goes_first():
    weight = np.full((9, 30), 128, np.uint8)
    weight[:, :10], weight[:, 20:] = 140, 116
    order = seamcarve.SeamIndex(np.zeros((9, 30)), weight=weight).order
    assert order[:, 20:].max() < order[:, 10:20].min()
    assert order[:, 10:20].max() < order[:, :10][order[:, :10] >= 0].min()


def test_mid_grey_and_transparent_weights_change_nothing():
    image, weight = noise(24, 40), painted((255, 0, 0), 0, (128, 128, 128, 255)) / 255
    weight[~SHAPE, :3] = 0.5
    assert np.array_equal(
        seamcarve.SeamIndex(image, weight=weight).order, seamcarve.SeamIndex(image).order
    )


def test_boxes_and_weights_as_other_code_gives_them():
    image, boxes, weight = noise(24, 40), [(1, 2, 3, 4), (20, 9, 5, 5)], noise(24, 40, 0)
    plain = seamcarve.SeamIndex(image, protect_box=boxes, weight=weight)
    other = seamcarve.SeamIndex(image, protect_box=np.array(boxes), weight=weight.astype(int))
    assert np.array_equal(plain.order, other.order)


def test_infinite_rigidity_takes_whole_columns():
    order = seamcarve.SeamIndex(noise(24, 40), rigidity=np.inf).order
    assert (order == order[0]).all()
