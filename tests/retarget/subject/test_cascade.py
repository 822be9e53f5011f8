import numpy as np
import pytest
import skimage
from skimage.feature import Cascade

from seamcarve.base.errors import SeamcarveError
from seamcarve.retarget.subject import cascade


def windows_of(grey, **options):
    height, width = grey.shape
    view = np.array([[width / 2, height / 2, 1, 0, 0, 1]])
    return cascade.accepted(grey, view, (width, height), **options)


def test_accepts_the_same_windows_as_scikit_image():
    reference = Cascade(str(cascade.cascade_path()))
    verdicts = []
    for patch in skimage.data.lfw_subset():
        grey = np.rint(patch * 255).astype(np.uint8)
        theirs = reference.detect_multi_scale(grey.astype(float), 2, 1, (24, 24), (25, 25), 1)
        ours = len(windows_of(grey[:24, :24].copy()))
        verdicts.append((ours, len(theirs)))
    assert all(ours == theirs for ours, theirs in verdicts)
    assert 20 < sum(ours for ours, _ in verdicts) <= 100


def test_a_mirrored_and_shifted_view_reports_places_in_the_picture():
    grey = np.random.default_rng(0).integers(0, 256, (60, 80), np.uint8)
    view = np.array([[30.0, 25.0, -2, 0, 0, 2]])
    found = cascade.accepted(grey, view, (26, 24), stages=0)
    assert found.tolist() == [[32, 25, 48], [30, 25, 48], [28, 25, 48]]


def test_a_missing_cascade_names_the_way_out(monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(SeamcarveError, match="--method carve"):
        cascade.cascade_path()
