import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import seamcarve
from tests import reference
from tests.pictures import energies, greys, noise

KINDS = [(0, "u1"), (1, "u1"), (2, "u1"), (3, "u1"), (4, "u1"), (3, "u2"), (4, "f4"), (0, "f8")]


def carve(image, **options):
    return seamcarve.resize(image, method="carve", **options)


@pytest.mark.parametrize(("channels", "dtype"), KINDS)
def test_every_kind_of_picture_narrows_as_the_reference_does(channels, dtype):
    image = noise(21, 37, channels, dtype)
    result = carve(image, width=20)
    assert result.dtype == image.dtype
    assert np.array_equal(result, reference.narrowed(image, 20))


@pytest.mark.parametrize(("channels", "dtype"), [(0, "u1"), (3, "u1"), (3, "u2"), (0, "f8")])
def test_widening_equals_the_reference(channels, dtype):
    image = noise(19, 12, channels, dtype)
    assert np.array_equal(carve(image, width=45), reference.widened(image, 45))


@given(greys(), st.integers(1, 90), energies)
def test_height_is_width_on_the_transpose(image, length, energy):
    turned = carve(image.T, height=length, energy=energy)
    assert np.array_equal(turned.T, carve(image, width=length, energy=energy))


@given(greys(), st.integers(1, 90), st.integers(1, 60), st.booleans())
def test_both_sides_are_one_after_the_other(image, width, height, height_first):
    both = carve(image, width=width, height=height, height_first=height_first)
    first, second = [{"width": width}, {"height": height}][:: -1 if height_first else 1]
    assert both.shape == (height, width)
    assert np.array_equal(both, carve(carve(image, **first), **second))


@pytest.mark.parametrize("method", ["carve", "auto"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (2, 2)])
@pytest.mark.parametrize("size", [(1, 1), (2, 2), (9, 1), (7, 20)])
def test_the_smallest_flat_pictures(method, shape, size):
    flat = np.full((*shape, 3), 77, np.uint8)
    result = seamcarve.resize(flat, height=size[0], width=size[1], method=method)
    assert np.array_equal(result, np.full((*size, 3), 77))


@pytest.mark.parametrize("size", [(306, 574), (408, 766), (612, 1149)])
def test_large_enlargements_are_exact(size):
    assert carve(noise(383, 204), width=size[0], height=size[1]).shape == (size[1], size[0], 3)


@pytest.mark.parametrize("method", ["carve", "auto"])
def test_the_same_size_is_a_copy(method):
    image = noise(5, 6)
    result = seamcarve.resize(image, width=6, method=method)
    assert np.array_equal(result, image)
    assert not np.shares_memory(result, image)


def test_any_memory_layout_gives_the_same_and_is_left_alone():
    image = noise(12, 20, 3, "u2")
    expected, spaced = carve(image, width=9), np.repeat(image, 2, axis=1)
    for layout in (np.asfortranarray(image), spaced[:, ::2], image.astype(">u2"), image.copy()):
        layout.flags.writeable = False
        assert np.array_equal(carve(layout, width=9), expected)
        assert np.array_equal(layout, image)


def test_depth_and_range_do_not_change_the_seams():
    image = noise(20, 30, 0)
    image[0, :2] = 0, 255
    expected = carve(image, width=11)
    assert np.array_equal(carve(image.astype("u2") * 257, width=11), expected.astype("u2") * 257)
    assert np.array_equal(carve(image / 255, width=11), expected / 255)
    assert np.array_equal(carve(image - 100.0, width=11), expected - 100.0)


def test_scaling_keeps_the_detail_of_floats_and_the_range_of_alpha():
    small = noise(40, 60, 0, "f8")
    results = [seamcarve.resize(each, width=30, height=20) for each in (small, small + 1e9)]
    assert results[1] - 1e9 == pytest.approx(results[0], abs=1e-5)
    bright = noise(40, 60, 4, "f4").round() * np.float32([4, 4, 4, 1])
    result = seamcarve.resize(bright, width=90, height=60)
    assert result.max(axis=(0, 1)).tolist() == [4, 4, 4, 1]


def test_scaling_does_not_spread_nan():
    image = np.full((60, 90), 0.25, np.float32)
    image[1::6, 1::6] = np.nan
    result = seamcarve.resize(image, width=45, height=30)
    assert np.isnan(result).sum() == np.isnan(image).sum()
    assert (result[~np.isnan(result)] == 0.25).all()


def test_nan_and_inf_pass_through():
    image = noise(9, 12, 0, "f8")
    image[:, 3], image[:, 8] = np.nan, np.inf
    result = carve(image, width=8, protect=~np.isfinite(image))
    assert np.isnan(result).sum() == np.isinf(result).sum() == 9


def test_hidden_colour_does_not_steer_the_seams():
    image, other = noise(20, 30, 4), noise(20, 30, 4)
    image[:, :12, 3] = 0
    other[:, :12] = 0
    orders = [seamcarve.SeamIndex(each).order for each in (image, other)]
    assert np.array_equal(*orders)


def test_a_black_shape_on_transparency_keeps_its_edges():
    image = np.zeros((9, 30, 4), np.uint8)
    image[:, 1:3, 3] = 255
    assert np.count_nonzero(carve(image, width=8)[..., 3]) == 18


@pytest.mark.parametrize("dtype", ["u1", "f4"])
def test_new_pixels_have_no_dark_fringe(dtype):
    image = np.zeros((4, 8, 4), dtype)
    image[:, ::2] = white = 1 if dtype == "f4" else 255
    result = carve(image, width=12)
    assert ((result[..., 3] > 0) & (result[..., 3] < white)).any()
    assert (result[result[..., 3] > 0][:, :3] == white).all()


def test_a_moving_subject_survives_in_every_frame():
    frames = np.full((3, 12, 60), 90, np.uint8)
    for number, frame in enumerate(frames):
        frame[:, 2 + 20 * number : 8 + 20 * number] = noise(12, 6, 0, seed=number) // 4
    results = seamcarve.resize_frames(frames, width=30, method="carve")
    assert [np.count_nonzero(result != 90) for result in results] == [72] * 3


@pytest.mark.parametrize("method", ["carve", "auto"])
def test_a_plain_square_that_moves_survives_too(method):
    frames = np.full((4, 30, 90), 200, np.uint8)
    for number, frame in enumerate(frames):
        frame[10:20, 2 + 9 * number : 12 + 9 * number] = 20
    results = seamcarve.resize_frames(frames, width=50, method=method)
    assert [np.count_nonzero(result == 20) for result in results] == [100] * 4


def test_frames_lose_the_same_seams():
    frames = [noise(12, 30, seed=seed) for seed in range(3)]
    kept = reference.order(frames, 10) < 0
    for frame, result in zip(
        frames, seamcarve.resize_frames(frames, width=20, method="carve"), strict=True
    ):
        assert np.array_equal(result.reshape(-1, 3), frame[kept])


@pytest.mark.parametrize("method", ["carve", "auto"])
@pytest.mark.parametrize("size", [{"width": 20}, {"width": 200, "height": 15}])
def test_progress_rises_to_one(method, size):
    seen = []
    seamcarve.resize(noise(30, 60), progress=seen.append, method=method, **size)
    assert seen == pytest.approx(sorted(seen))
    assert seen[0] >= 0
    assert seen[-1] == 1


def test_raising_from_progress_cancels():
    def stop(fraction):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        carve(noise(30, 60), width=10, progress=stop)


@pytest.mark.parametrize(
    ("image", "options", "error", "words"),
    [
        (np.zeros((4, 4), int), {"width": 2}, seamcarve.ImageError, "not int64"),
        (np.zeros((4, 4, 5), "u1"), {"width": 2}, seamcarve.ImageError, "1 to 4 channels"),
        (np.zeros((0, 4), "u1"), {"width": 2}, seamcarve.ImageError, "HxW"),
        ("a.jpg", {"width": 2}, seamcarve.ImageError, "use resize_file"),
        (b"GIF89a", {"width": 2}, seamcarve.ImageError, "use resize_file"),
        (np.zeros((1, 65536), "u1"), {"width": 2}, seamcarve.LimitError, "65,535"),
        (noise(4, 4), {}, seamcarve.OptionError, "no size"),
        (noise(4, 4), {"width": [2, 3]}, seamcarve.OptionError, "one size"),
        (noise(4, 4), {"width": 2, "energy": "sobel"}, seamcarve.OptionError, "forward, gradient"),
        (noise(4, 4), {"width": 2, "rigidity": np.nan}, seamcarve.OptionError, "rigidity"),
        (noise(4, 4), {"width": 9, "max_pixels": 20}, seamcarve.LimitError, "the result"),
        (noise(4, 4), {"width": 2, "rigidity": None}, seamcarve.OptionError, "rigidity"),
        (noise(4, 4), {"widht": 2}, TypeError, "widht"),
    ],
)
def test_bad_arguments_name_the_cause(image, options, error, words):
    with pytest.raises(error, match=words):
        seamcarve.resize(image, **options)


def test_threads_do_not_disturb_each_other():
    images = [noise(60, 90, seed=seed) for seed in range(16)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda image: carve(image, width=40, height=70), images))
    for image, result in zip(images, results, strict=True):
        assert np.array_equal(result, carve(image, width=40, height=70))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_in_the_middle_of_work_can_work_too():
    image = noise(20, 30)
    expected = carve(image, width=9)
    busy = threading.Thread(target=carve, args=[noise(600, 900)], kwargs={"width": 100})
    busy.start()
    if not (child := os.fork()):
        os._exit(7 if np.array_equal(carve(image, width=9), expected) else 1)
    busy.join()
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7


def test_a_map_stands_in_for_the_subject_in_its_mask_and_its_view():
    image, marks = noise(96, 96), np.zeros((96, 96), bool)
    marks[10:40, 50:90] = True
    assert (seamcarve.subject_mask(image, subject=marks) == marks).mean() > 0.97
    drawn = seamcarve.views.subject(image, subject=marks)
    assert not np.array_equal(drawn, seamcarve.views.subject(image, subject=marks[::-1]))
