import numpy as np
import pytest
from hypothesis import given
from skimage.color import rgb2gray

import seamcarve
from tests import reference
from tests.pictures import energies, greys, load, noise


def gradient_energy(grey):
    return sum(abs(slope) for slope in np.gradient(grey))


@pytest.mark.parametrize("convert", [lambda a: a, lambda a: a * np.uint16(257), lambda a: a / 255])
def test_gradient_energy_is_numpys_on_scikit_images_luma(samples, convert):
    image = convert(load(samples / "chelsea.jpg"))
    found = seamcarve.energy_map(image, energy="gradient")
    # Two differences, each of two lumas that are rounded to half a step.
    assert abs(found - gradient_energy(rgb2gray(image))).max() <= 2 / reference.WHITE


def test_for_grey_it_is_exact():
    image = noise(19, 23, 0)
    found = seamcarve.energy_map(image, energy="gradient")
    assert found * 255 == pytest.approx(gradient_energy(image.astype(float)), abs=1e-10)


@given(greys(), energies)
def test_it_is_the_cost_of_a_straight_step(image, energy):
    expected = reference.step_costs(reference.planes(image), energy)[1] / reference.WHITE
    assert np.allclose(seamcarve.energy_map(image, energy=energy), expected)
    assert np.allclose(
        seamcarve.energy_map(image.T, energy=energy, direction="horizontal"), expected.T
    )


def test_floats_past_one_keep_their_scale():
    image = noise(9, 9, 0, "f8") * 1000
    found = seamcarve.energy_map(image, energy="gradient")
    assert found == pytest.approx(gradient_energy(image), abs=2000 / reference.WHITE)


def test_protected_pixels_are_infinite():
    found = seamcarve.energy_map(noise(5, 6), protect_box=(1, 2, 3, 1))
    assert np.argwhere(np.isinf(found)).tolist() == [[2, 1], [2, 2], [2, 3]]
