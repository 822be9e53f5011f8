import numpy as np
import pytest
import skimage
from numpy.lib.stride_tricks import sliding_window_view
from seamcarve.retarget.subject.cues import cues

from seamcarve.retarget.subject import network
from seamcarve.retarget.subject.thumbnail import opponent


def plain_layer(name, source, start=None):
    side, stride, _, outputs = network.LAYERS.shapes[name]
    weights = network.LAYERS.weights[name].transpose(1, 0, 2).reshape(-1, outputs).astype(float)
    padded = np.pad(source, [(int(side > 1),) * 2] * 2 + [(0, 0)])
    windows = sliding_window_view(padded, (side, side), (0, 1))[::stride, ::stride]
    out = windows.transpose(0, 1, 3, 4, 2).reshape(*windows.shape[:2], -1) @ weights[:-1]
    out += weights[-1]
    if start is not None:
        zoom = 1 if start.shape == out.shape else 2
        out += start.repeat(zoom, 0).repeat(zoom, 1)[: len(out), : out.shape[1]]
    return out if name == "out" else out.clip(0)


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (2, 7), (33, 5), (37, 50)])
def test_equals_plain_numpy(rows, columns):
    rgb = skimage.data.astronaut()[50:, 150:][: 4 * rows, : 4 * columns]
    pixels, cells = (each[1:-1, 1:-1] for each in network.inputs(rgb, opponent(rgb)))
    expected = network.wired(plain_layer, pixels, cells)[..., :3].transpose(2, 0, 1)
    np.testing.assert_allclose(network.log_odds(rgb, opponent(rgb)), expected, atol=1e-3)


def test_a_wall_is_a_barrier_only_to_the_sides_that_it_cuts_off():
    colours = np.zeros((3, 20, 30), np.int16)
    colours[0, :, 10] = 100
    colours[0, 8:13, 18:23], colours[0, 9:12, 19:22] = 100, 0
    walled = cues(colours)[..., :4] > 0
    assert walled[15, 5].tolist() == walled[15, 25].tolist() == [False, False, False, True]
    assert walled[10, 20].all()
