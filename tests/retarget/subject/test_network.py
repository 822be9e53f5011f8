import numpy as np
import pytest
import skimage
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import expit

from seamcarve.kernels.layout import WEIGHT_BITS
from seamcarve.retarget.subject import unet
from seamcarve.retarget.subject.maps import Maps

WEIGHTS = np.load(unet.WEIGHTS)


def rounded(values):
    return np.floor(values * unet.ONE + 0.5) / unet.ONE


def plain_layer(name, source, start=None):
    weight, bias = (WEIGHTS[f"{name}.{part}"] / 2**WEIGHT_BITS for part in ("weight", "bias"))
    side, stride = weight.shape[1], unet.STRIDES.get(name, 1)
    padded = np.pad(source, [(int(side > 1),) * 2] * 2 + [(0, 0)])
    windows = sliding_window_view(padded, (side, side), (0, 1))[::stride, ::stride]
    out = np.tensordot(windows, weight, ((3, 4, 2), (1, 2, 3))) + bias
    out = rounded(out)
    if start is not None:
        zoom = 1 if start.shape == out.shape else 2
        out += start.repeat(zoom, 0).repeat(zoom, 1)[: len(out), : out.shape[1]]
    return out if name == "out" else out.clip(0)


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (2, 7), (33, 5), (37, 50)])
def test_equals_plain_numpy(rows, columns):
    rgb = skimage.data.astronaut()[50:, 150:][: 4 * rows, : 4 * columns]
    mean, spread = unet.levels(rgb)
    pixels = np.rint((rgb - np.float32(mean)) * np.float32(unet.ONE / spread)) / unet.ONE
    expected = unet.forward(plain_layer, pixels).transpose(2, 0, 1)
    np.testing.assert_array_equal(unet.log_odds(rgb), expected)


def test_chances_are_the_logistic_of_the_odds():
    odds = np.linspace(-60, 60, 7 * 200).reshape(7, 1, -1)
    maps = Maps.of(odds)
    np.testing.assert_allclose(maps[:7], expit(odds), atol=0.01)
    assert not maps.marked.any()
