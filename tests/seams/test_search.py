import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import seamcarve
from seamcarve.base.limits import MAX_SIDE
from seamcarve.base.options import Options
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.image.raster import Raster
from seamcarve.kernels.seams.layout import BAND
from seamcarve.seams.search import Search
from tests import reference
from tests.pictures import blots, energies, greys, noise, seeds


def searched(frames, count, **keywords):
    options = Options(**keywords)
    search = Search(Canvas.of(Raster(frames), options), Axis.WIDTH, options, count)
    search.advance(count)
    return search


def order_of(search):
    order = search.order().astype(int)
    return np.where(order < search.found, order, -1)


@given(greys(), energies)
def test_every_seam_down_to_the_last_equals_the_reference(image, energy):
    count = image.shape[1]
    found = order_of(searched([image], count, energy=energy))
    assert np.array_equal(found, reference.order([image], count, energy))


@pytest.mark.parametrize("energy", ["forward", "gradient"])
def test_a_photo_equals_the_reference(samples, energy):
    image = np.asarray(Image.open(samples / "coffee.jpg"))[100:235]
    result = seamcarve.resize(image, width=380, method="carve", energy=energy)
    assert np.array_equal(result, reference.narrowed(image, 380, energy=energy))


@given(greys(max_height=5, max_width=5), energies, st.sampled_from([0, 20]))
def test_each_seam_costs_the_least_of_all_seams(image, energy, rigidity):
    search = searched([image], image.shape[1], energy=energy, rigidity=rigidity)
    stack = reference.planes(image)
    for seam, cost in zip(search.seams, search.costs, strict=True):
        costs = reference.all_costs(stack, energy, 0, rigidity)
        everything = {tuple(each): total for each, total in reference.every_seam(costs)}
        assert everything[tuple(seam)] == min(everything.values())
        assert cost * reference.WHITE == pytest.approx(min(everything.values()))
        stack = reference.without(stack, seam)


@given(st.data(), greys(), energies, st.sampled_from([0, 3, 1e7, np.inf]), seeds)
def test_the_masked_search_equals_the_reference(data, image, energy, rigidity, seed):
    weight = noise(*image.shape, 0, seed=seed)
    options = {"protect": data.draw(blots(image.shape)), "weight": weight}
    protect = Canvas.of(Raster([image]), Options(**options)).protect
    count = image.shape[1]
    search = searched([image], count, energy=energy, rigidity=rigidity, **options)
    bias = np.where(protect, np.inf, weight * 16.0)
    assert np.array_equal(order_of(search), reference.order([image], count, energy, bias, rigidity))


@pytest.mark.parametrize("energy", ["forward", "gradient"])
def test_a_weighted_photo_equals_the_reference(samples, energy):
    image = np.asarray(Image.open(samples / "rocket.jpg"))[:150, :260]
    # A winding valley, whose floor is higher in some rows than in others.
    y, x = np.ogrid[:150, :260]
    weight = (np.abs(x - 130 - 40 * np.sin(y / 30)) / 4 + y % 50).astype(np.uint8)
    found = order_of(searched([image], 200, energy=energy, weight=weight))
    assert np.array_equal(found, reference.order([image], 200, energy, weight * 16.0))


def test_the_search_ends_where_protection_is_in_the_way():
    protect = np.zeros((17, 3), bool)
    protect[8:13, 1:] = True
    options = {"protect": protect, "weight": noise(17, 3, 0), "rigidity": 1e7}
    search = searched([np.zeros((17, 3), np.uint8)], 3, **options)
    assert search.found == 1
    assert not search._seams[1:].any()


@given(st.integers(1, 40), st.integers(1, 60), st.sampled_from([1, 3]), energies, seeds)
def test_frames_and_alpha_equal_the_reference(height, width, count, energy, seed):
    frames = [noise(height, width, 4, seed=seed + k) for k in range(count)]
    found = order_of(searched(frames, width, energy=energy))
    assert np.array_equal(found, reference.order(frames, width, energy))


@pytest.mark.parametrize("energy", ["forward", "gradient"])
@pytest.mark.parametrize("height", [16_000, 32_000, MAX_SIDE])
def test_no_cost_overflows_on_the_tallest_and_harshest_picture(energy, height):
    image = np.zeros((height, 2), np.uint8)
    image[:, 1] = 255
    search = searched([image], 1, energy=energy, weight=np.ones(image.shape))
    assert search.costs[0] == 2 * height
    assert not search.seams.any()


def test_the_widest_picture():
    image = noise(3, MAX_SIDE, 0)
    assert np.array_equal(order_of(searched([image], 20)), reference.order([image], 20))
    assert seamcarve.resize(image[:1], width=1, method="carve").shape == (1, 1)


def test_slicing_the_work_changes_nothing(monkeypatch):
    image = noise(70, 90, 0)
    monkeypatch.setattr("seamcarve.seams.search.PART_PIXELS", 1)
    monkeypatch.setattr("seamcarve.seams.search._FIRST_SLICE", 1)
    monkeypatch.setattr("seamcarve.seams.search._SLICE_SECONDS", 0)
    assert np.array_equal(order_of(searched([image], 30)), reference.order([image], 30))


@pytest.mark.parametrize("patience", [0, 1 << 10])
@pytest.mark.parametrize("weighted", [False, True])
def test_two_threads_find_the_same_seams_even_if_one_gives_up(monkeypatch, patience, weighted):
    image = noise(700, 400, 0) // 64
    options = {"weight": noise(700, 400, 0, seed=1) // 64} if weighted else {}
    monkeypatch.setattr("seamcarve.base.cores.available", lambda: 1)
    alone = searched([image], 399, **options)
    monkeypatch.setattr("seamcarve.base.cores.available", lambda: 2)
    monkeypatch.setattr("seamcarve.seams.search._PATIENCE", patience)
    together = searched([image], 399, **options)
    assert np.array_equal(together.seams, alone.seams)
    assert np.array_equal(together.costs, alone.costs)


@pytest.mark.parametrize("height", [1, 2, 3, *range(2 * BAND - 2, 2 * BAND + 3), 4 * BAND + 1])
@pytest.mark.parametrize("rigidity", [0, 1])
def test_the_halves_break_ties_as_one_pass_from_the_top_does(height, rigidity):
    image = noise(height, 150, 0, seed=height) // 200
    found = order_of(searched([image], 150, rigidity=rigidity))
    assert np.array_equal(found, reference.order([image], 150, rigidity=rigidity))


@pytest.mark.parametrize("rigidity", [0, 3000, 5000, np.inf])
def test_costs_that_differ_by_more_than_sixteen_bits_equal_the_reference(rigidity):
    image = noise(130, 120, 0) // 32
    image[:, 50:] = noise(130, 70, 0) // 128 * 255
    weight = np.where(np.arange(120) % 60 > 25, 255, 0).astype(np.uint8) * np.ones_like(image)
    found = order_of(searched([image], 120, weight=weight, rigidity=rigidity))
    assert np.array_equal(found, reference.order([image], 120, "forward", weight * 16.0, rigidity))


def test_the_table_holds_the_cheapest_way_to_each_pixel():
    image = noise(4, 5, 0)
    costs, pointers = searched([image], 1).table()
    seams = list(reference.every_seam(reference.step_costs(reference.planes(image), "forward")))
    for x in range(5):
        seam, least = min(((s, c) for s, c in seams if s[-1] == x), key=lambda pair: pair[1])
        assert costs[-1, x] * reference.WHITE == pytest.approx(least)
        assert pointers[-1, x] == seam[-2] - x


def test_a_pixel_with_both_marks_is_protected():
    remove = np.zeros((3, 4), bool)
    remove[:, 1] = True
    canvas = Canvas([noise(3, 4, 0)], protect=remove, remove=remove)
    search = Search(canvas, Axis.WIDTH, Options(), 4)
    assert search.advance(4) == 3
    assert (order_of(search)[remove] == -1).all()
