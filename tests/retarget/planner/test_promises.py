"""What `strict`, `pad` and the report promise about the user's marks, and about strain."""

import numpy as np
import pytest
import skimage
from hypothesis import given
from hypothesis import strategies as st

import seamcarve
from seamcarve.base.options import Options
from seamcarve.base.sizes import Size
from seamcarve.image.canvas import Canvas
from seamcarve.image.raster import Raster
from seamcarve.retarget.planner import auto
from seamcarve.retarget.report import Report
from tests.pictures import load

GRAVEL = skimage.data.gravel()[:300, :450]


def planned(picture, width, height, **keywords):
    options = Options(**keywords)
    return next(auto(Canvas.of(Raster([picture]), options), [Size(width, height)], options))


def shown(result, mask):
    return mask[Report.of(result).window.slices].sum() / mask.sum()


@st.composite
def marks(draw):
    """A region of a pixel or a few, and perhaps a large one."""
    small, large = np.zeros((2, *GRAVEL.shape), bool)
    x, y, side = draw(st.integers(0, 449)), draw(st.integers(0, 299)), draw(st.integers(1, 20))
    small[y : y + side, x : x + side] = True
    if draw(st.booleans()):
        large[80:220, draw(st.integers(0, 340)) :][:, :110] = True
    return small & ~large if (small & ~large).any() and not (small & large).any() else small, large


@given(marks())
def test_all_that_the_user_marked_counts(regions):
    small, large = regions
    subject = small | large
    least = min(shown(result := planned(GRAVEL, 169, 300, subject=subject), subject), 1)
    if not shown(result, small) and not large[np.ix_(*map(np.unique, np.nonzero(small)))].any():
        least = 0
    assert result.harm.kept <= least + 0.001
    if least < 0.95:
        assert result.harm.notes
        with pytest.raises(seamcarve.SubjectError):
            planned(GRAVEL, 169, 300, subject=subject, strict=True)
    padded = planned(GRAVEL, 169, 300, subject=subject, pad="blur", strict=True)
    assert shown(padded, small) >= 0.95
    assert shown(padded, subject) >= 0.95


@pytest.mark.parametrize("x", [0, 3, 449])
def test_one_marked_pixel_is_framed(x):
    subject = np.zeros(GRAVEL.shape, bool)
    subject[150, x] = True
    assert shown(planned(GRAVEL, 169, 300, subject=subject, strict=True), subject) == 1


def test_a_map_that_marks_nothing_says_so():
    black = np.zeros_like(GRAVEL)
    assert planned(GRAVEL, 300, 300, subject=black).harm.notes == ("the subject map marks nothing",)
    with pytest.raises(seamcarve.MaskError, match="marks nothing"):
        planned(GRAVEL, 300, 300, subject=black, strict=True)


@pytest.mark.parametrize("thickness", [1, 2, 6])
@pytest.mark.parametrize("x", [346, 347, 348])
def test_a_thin_protected_line_is_kept_whole_or_refused(x, thickness):
    picture = np.tile(skimage.data.gravel(), (2, 1))[:768]
    try:
        result = planned(picture, 178, 159, protect_box=(x, 0, thickness, 768))
    except seamcarve.ProtectionError:
        return
    left, top, width, height = Report.of(result).window
    assert (top, height) == (0, 768)
    assert left <= x < x + thickness <= left + width


def test_padding_scales_a_protected_box_that_is_too_large_for_the_size():
    result = planned(GRAVEL, 200, 400, protect_box=(20, 100, 400, 50), pad="white", strict=True)
    x, _, width, _ = Report.of(result).window
    assert x <= 20 < 420 <= x + width
    assert Report.of(result).padded > 200


def test_padding_keeps_the_subject_whole_though_something_is_protected():
    subject = np.zeros(GRAVEL.shape, bool)
    subject[50:250, 30:420] = True
    result = planned(GRAVEL, 170, 300, subject=subject, protect_box=(200, 10, 9, 9), pad="blur")
    assert shown(result, subject) >= 0.95
    assert result.harm.notes == ()


STREAKS = {"width": 1100, "height": 280, "protect_box": (10, 10, 20, 20)}


def test_strain_that_protection_forces_is_a_risk_which_strict_fails_and_pad_mends():
    harm = planned(GRAVEL, **STREAKS).harm
    assert harm.risk > 0.9
    assert harm.notes[0].startswith("the ground is visibly strained; ")
    assert "--pad" in harm.notes[0]
    with pytest.raises(seamcarve.SubjectError, match="visibly strained"):
        planned(GRAVEL, **STREAKS, strict=True)
    assert Report.of(planned(GRAVEL, **STREAKS, pad="blur", strict=True)).padded > 500


@given(st.integers(30, 1400), st.sampled_from(["gravel", "brick"]))
def test_texture_is_never_strained_far(width, name):
    picture = getattr(skimage.data, name)()[:150, :225]
    result = planned(picture, width, 150)
    report = Report.of(result)
    _, _, across, down = report.window
    assert abs(np.log(width / across * down / 150)) < 0.45
    assert "strained" not in str(report.notes)


@pytest.mark.parametrize("name", ["40", "38", "31"])
def test_a_pixel_more_or_less_does_not_flip_the_plan_back_and_forth(shared, name):
    photo = load(shared / "retargetme" / f"{name}.jpg")
    widths, reports = list(range(photo.shape[1] * 62 // 100, photo.shape[1] * 68 // 100)), []
    seamcarve.resize_all(photo, width=widths, on_report=reports.append)
    edges = np.array([(each.window.x, each.window.x + each.window.width) for each in reports])
    jumps = np.diff(edges, axis=0)
    jumps = jumps[np.abs(jumps).max(axis=1) > 0.03 * photo.shape[1]]
    assert (jumps @ jumps.T >= 0).all()
