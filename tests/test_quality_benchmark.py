"""The benchmark's scores, on warps whose true score is known."""

import json

import numpy as np
import pytest
import skimage
from benchmarks.quality.magick import trace
from benchmarks.quality.scores import Scorer
from PIL import Image

from benchmarks.quality import blind, crops, maps, methods, running, sources
from benchmarks.quality.collect import LABELS, labels_from
from benchmarks.quality.photos import Labels, Photo

PHOTO = skimage.data.coffee()[::2, ::2].copy()
GROUND = np.zeros((200, 300), np.uint8)


def subjects(*boxes):
    mask = GROUND.copy()
    for number, (left, top, right, bottom) in enumerate(boxes, 1):
        mask[top:bottom, left:right] = number
    return mask


def score(origins, subjects=GROUND, photo=PHOTO, **labels):
    return Scorer(photo, Labels(subjects, **labels))(origins)


def from_columns(columns):
    return np.dstack(np.meshgrid(columns, np.arange(200))).astype(np.float32)


def test_a_squeeze_distorts_but_loses_and_bends_nothing():
    origins = crops.scale(PHOTO, (225, 200)).origins
    scores = score(origins, subjects((0, 40, 152, 160)), lines=[[90, 20, 210, 180]])
    assert scores["faults"] == ["distortion"]
    assert scores["distortion"] == pytest.approx(0.25, abs=0.002)
    assert (scores["subject"], scores["scene"], scores["bend"]) == (1, 1, 0)


def test_shrinking_evenly_onto_added_ground_passes():
    origins = np.full((40, 200, 2), np.nan, np.float32)
    origins[:, 70:130] = crops.scale(PHOTO, (60, 40)).origins
    scores = score(origins, subjects((0, 0, 300, 200)), lines=[[20, 20, 280, 180]])
    assert scores["faults"] == []
    assert scores["scene"] > 0.98


def test_a_crop_is_judged_by_the_subject_that_fares_worst():
    origins = crops.centre_crop(PHOTO, (148, 200)).origins
    scores = score(origins, subjects((80, 0, 220, 100), (56, 120, 96, 160)))
    assert scores["faults"] == ["subject"]
    assert scores["subject"] == pytest.approx(0.5, abs=0.03)
    assert scores["scene"] == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize(
    ("left", "faults"), [(10, ["head"]), (66, ["head", "lettering"]), (90, [])]
)
def test_lettering_may_go_whole_but_a_head_may_not(left, faults):
    box = [[left, 50, left + 50, 70]]
    origins = crops.centre_crop(PHOTO, (148, 200)).origins
    assert score(origins, heads=box, lettering=box)["faults"] == faults


def test_seams_beside_a_small_figure_do_not_distort_it():
    origins = from_columns(np.r_[0:60, 100:110, 150:300])
    assert score(origins, subjects((100, 80, 110, 120)))["faults"] == []


@pytest.mark.parametrize("depth", [3, 10])
def test_a_kink_is_scored_by_its_depth_less_a_pixel(depth):
    y, x = np.indices((200, 300), np.float32)
    kinked = np.dstack([(x + depth * (1 - np.abs(y - 100) / 100)).clip(0, 299), y])
    scores = score(kinked, lines=[[20, 50, 80, 50], [150, 0, 150, 199]])
    assert scores["faults"] == ["bend"]
    assert scores["bend"] == pytest.approx((depth - 1) / 200, rel=0.08)


@pytest.mark.parametrize(("stretch", "plain", "share"), [(3, 0, 1 / 3), (2, 0, 0), (3, 110, 0)])
def test_only_detail_that_is_stretched_past_twice_counts(stretch, plain, share):
    noise = np.random.default_rng(0).integers(0, 256, PHOTO.shape, np.uint8)
    noise[:, :plain] = 0
    origins = from_columns(np.r_[0 : 100 : 1 / stretch, 100:300])
    assert score(origins, photo=noise)["stretched"] == pytest.approx(share, abs=0.02)


@pytest.mark.parametrize("size", [(180, 200), (300, 120), (380, 200)])
def test_matching_by_colour_recovers_where_seams_went(size):
    (result,) = methods.run("carve", PHOTO, None, [size], None)
    assert (np.abs(trace(PHOTO, result.picture) - result.origins) <= 1).mean() > 0.99


@pytest.mark.parametrize("size", [(120, 200), (300, 100), (420, 200)])
def test_the_default_shows_what_its_origins_say(size):
    (result,) = methods.run("auto", PHOTO, None, [size], None)
    real = np.isfinite(result.origins[..., 0])
    x, y = np.rint(result.origins[real]).astype(int).T
    assert np.abs(PHOTO[y, x] - result.picture[real].astype(int)).mean() < 6


def test_a_peer_is_scored_again_from_disk_when_the_labels_change(tmp_path, monkeypatch):
    photo = Photo(tmp_path / "tuning/coffee.png")

    def faults(box):
        photo.save(Image.fromarray(PHOTO), Labels(subjects(box)))
        return running.measure(photo, ["1:1"], ["crop"], tmp_path, tmp_path, None)[0]["faults"]

    assert faults((100, 50, 200, 150)) == []
    monkeypatch.setattr(crops, "centre_crop", None)
    assert faults((0, 50, 100, 150)) == ["subject"]


def test_every_photo_has_labels_and_an_inner_outline_is_a_hole():
    listed = " ".join(sources.GENRES.values()).split()
    assert {each.split("/")[1][:-4] for each in listed} == set(json.loads(LABELS.read_text()))
    ring = [[0, 0, 9, 0, 9, 9, 0, 9], [3, 3, 6, 3, 6, 6, 3, 6]]
    assert labels_from({"subjects": [ring]}, (20, 10)).subjects.sum() == 100 - 16


def test_a_third_is_set_aside_but_no_sample_picture():
    assert sources.set_aside(["astronaut", "b", "camera", "d", "e", "f"]) == {"b", "e"}


def test_blind_verdicts_are_credited_by_the_key():
    def row(job, *order):
        return {letter: {"job": job, "method": m} for letter, m in zip("AB", order, strict=True)}

    key = {"1": row("1:1", "auto", "carve"), "2": row("150%", "carve", "auto")}
    assert blind.tally(key, "1 A A>B\n\n2 - A>B\n").splitlines()[2:] == [
        "| auto | 1 of 2 | 0 of 1 | 0 |",
        "| carve | 0 of 2 | 0 of 1 | 1 |",
    ]


def test_a_map_that_misses_a_small_subject_misses_half_of_two():
    large, small, stray = (0, 0, 100, 100), (200, 20, 205, 30), (240, 140, 300, 200)
    labels = Labels(subjects(large, small), faces=[(20, 20, 40, 40), (60, 20, 80, 40)])
    scores = maps.score(subjects(large, stray) > 0, subjects((22, 22, 38, 38), stray) > 0, labels)
    assert (scores["missed"], scores["false"]) == ([0.5], 0.06)
    assert (scores["faces"], scores["false faces"]) == ([True, False], 1)
