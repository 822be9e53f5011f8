"""The benchmark's scores, on warps whose true score is known."""

import numpy as np
import pytest
import skimage

from benchmarks.quality import methods
from benchmarks.quality.magick import trace
from benchmarks.quality.scores import bend, score
from seamcarve.base.sizes import Size

PHOTO = skimage.data.coffee()[::2, ::2].copy()
LABELS = {
    "subjects": [{"box": [0, 40, 152, 160]}],
    "faces": [[100, 60, 140, 100]],
    "lines": [[90, 20, 210, 180]],
}


def scores_of(method, width):
    return score(PHOTO, methods.run(method, PHOTO, Size(width, 200), None).origins, LABELS)


def test_a_squeeze_distorts_but_loses_and_bends_nothing():
    scores = scores_of("scale", 225)
    assert scores["subject kept"] == scores["scene kept"] == 1
    assert scores["subject distortion"] == pytest.approx(0.25, abs=0.005)
    assert scores["faces"][0] == pytest.approx((0.25, 1), abs=0.005)
    assert scores["line bending"] < 0.001


def test_a_crop_loses_but_distorts_nothing():
    scores = scores_of("centre crop", 148)
    assert scores["boxes kept"] == 0.5
    assert scores["subject kept"] == 0.75
    assert scores["subject distortion"] == 0


def test_a_kink_is_scored_by_its_depth():
    y, x = np.indices((200, 300), float)
    kinked = np.dstack([x + 10 - np.abs(y - 100) / 10, y])
    assert bend(kinked, [150, 0, 150, 199]) == pytest.approx(10 / 200, rel=0.1)


@pytest.mark.parametrize("size", [Size(180, 200), Size(300, 120)])
def test_matching_by_colour_recovers_where_seams_went(size):
    result = methods.run("carve", PHOTO, size, None)
    assert (np.abs(trace(PHOTO, result.picture) - result.origins) <= 1).mean() > 0.99
