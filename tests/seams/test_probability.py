import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import seamcarve
from tests import reference
from tests.pictures import energies, greys, noise


def enumerated(image, energy, temperature, rigidity=0, bias=0):
    costs = reference.all_costs(reference.planes(image), energy, bias, rigidity) / reference.WHITE
    seams = list(reference.every_seam(costs))
    least, total = min(cost for _, cost in seams), np.zeros(image.shape)
    for seam, cost in seams:
        total[np.arange(len(seam)), seam] += np.exp((least - cost) / temperature)
    return total / total[0].sum()


@given(greys(5, 5), energies, st.sampled_from([0.003, 0.1, 50]), st.sampled_from([0, 9, np.inf]))
def test_it_equals_brute_force(image, energy, temperature, rigidity):
    options = {"energy": energy, "temperature": temperature, "rigidity": rigidity}
    expected = enumerated(image, **options)
    assert seamcarve.seam_probability(image, **options) == pytest.approx(expected, abs=1e-11)
    turned = seamcarve.seam_probability(image.T, direction="horizontal", **options)
    assert pytest.approx(expected, abs=1e-11) == turned.T


def test_no_seam_passes_through_a_protected_pixel():
    image, protect = noise(5, 5, 0), np.zeros((5, 5), bool)
    protect[1:3, 1:4] = True
    found = seamcarve.seam_probability(image, protect=protect, temperature=1)
    assert found == pytest.approx(
        enumerated(image, "forward", 1, bias=np.where(protect, np.inf, 0))
    )
    assert not found[protect].any()
    with pytest.raises(seamcarve.ProtectionError):
        seamcarve.seam_probability(image, protect_box=(0, 2, 5, 1))


@pytest.mark.parametrize("temperature", [1e-6, 1e-300])
def test_it_tends_to_the_viterbi_seam(temperature):
    image = noise(40, 50)
    found = seamcarve.seam_probability(image, temperature=temperature)
    assert found == pytest.approx(1.0 * (reference.order([image], 1) == 0))


@pytest.mark.parametrize("temperature", [1e-4, 10])
def test_nothing_underflows_at_twelve_megapixels(temperature):
    found = seamcarve.seam_probability(noise(3000, 4000, 0), temperature=temperature)
    assert found.min() >= 0
    assert found.sum(axis=1) == pytest.approx(np.ones(3000), abs=1e-10)
