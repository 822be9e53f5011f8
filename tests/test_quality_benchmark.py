"""The benchmark's measures, on cases whose answer is known."""

import json

import numpy as np
import pytest
import skimage
from PIL import Image

import seamcarve
from benchmarks.quality import blind, maps, sources
from benchmarks.quality.__main__ import distance, is_face_cut
from benchmarks.quality.collect import LABELS, labels_from
from benchmarks.quality.photos import Labels
from benchmarks.quality.plans import Geometry, Plans
from seamcarve.base.sizes import Box, Size
from seamcarve.retarget.subject.objects import Regions


def subjects(*boxes):
    numbers = np.zeros((200, 300), np.uint8)
    for number, (left, top, right, bottom) in enumerate(boxes, 1):
        numbers[top:bottom, left:right] = number
    return numbers


def test_every_photo_has_labels_and_an_inner_outline_is_a_hole():
    listed = " ".join(sources.GENRES.values()).split()
    assert {each.split("/")[1][:-4] for each in listed} == set(json.loads(LABELS.read_text()))
    ring = [[0, 0, 9, 0, 9, 9, 0, 9], [3, 3, 6, 3, 6, 6, 3, 6]]
    assert labels_from({"subjects": [ring]}, (20, 10)).subjects.sum() == 100 - 16


def test_a_third_is_set_aside_but_no_sample_picture():
    assert sources.set_aside(["astronaut", "b", "camera", "d", "e", "f"]) == {"b", "e"}


def test_a_map_that_misses_a_small_subject_misses_half_of_two():
    large, small, stray = (0, 0, 100, 100), (200, 20, 205, 30), (240, 140, 300, 200)
    labels = Labels(subjects(large, small), faces=[(20, 20, 40, 40), (60, 20, 80, 40)])
    found = Regions(subjects(large, stray), subjects((22, 22, 38, 38), stray), *[subjects()] * 2)
    scores = maps.score(found, labels)
    assert (scores["Subject missed"], scores["False area"]) == ([0.5], [0.06])
    assert (scores["Faces found"], scores["False heads"]) == ([True, False], [1])
    assert scores["Subjects in one piece"] == [True, False]


def test_a_sheet_shows_each_result_under_the_letter_that_the_key_gives_it(tmp_path):
    results = [(np.full((40, 30, 3), n, np.uint8), {"level": n}) for n in (0, 200)]
    blind.draw(tmp_path, [(np.zeros((300, 300, 3), np.uint8), results)] * 6, 400)
    key = json.loads((tmp_path / "key.json").read_text())
    shown = [Image.open(each).getpixel((450, 200))[0] for each in sorted(tmp_path.glob("*/*.jpg"))]
    assert shown == [each["A"]["level"] for each in key.values()]
    assert set(shown) == {0, 200}


def test_blind_verdicts_are_credited_by_the_key(tmp_path):
    def row(risk, *order):
        records = ({"method": name, "risk": risk if name == "auto" else None} for name in order)
        return dict(zip("AB", records, strict=True))

    key = {1: row(0.1, "auto", "vips"), 2: row(0.9, "vips", "auto"), 3: row(0.6, "vips", "auto")}
    (tmp_path / "key.json").write_text(json.dumps(key))
    (tmp_path / "verdicts.txt").write_text("1 A | B\n\n2 | A B\n3 A=B |\n")
    assert blind.tally(tmp_path).splitlines()[2:] == [
        "| auto | 2 of 3 | 0, 3, 0 | 1 of 1 | 1 of 2 |",
        "| vips | 1 of 3 | 1, 1, 1 | - | - |",
    ]
    (tmp_path / "verdicts.txt").write_text("1 A |\n")
    with pytest.raises(SystemExit, match="each letter once"):
        list(blind.verdicts(tmp_path))


@pytest.mark.parametrize(
    ("window", "cut"),
    [
        ((0, 0, 200, 200), False),
        ((90, 0, 200, 200), True),
        ((150, 0, 150, 200), False),
        ((70, 0, 30, 200), False),
    ],
    ids=["held", "sliced", "left out", "no crop can hold it"],
)
def test_a_face_counts_as_cut_only_if_it_need_not_be(window, cut):
    labels = Labels(subjects((40, 20, 140, 200)), faces=[(50, 30, 130, 130)])
    assert is_face_cut(labels, window, (300, 200)) == cut


def test_distance_is_along_the_side_that_is_cropped():
    assert distance(Box(30, 0, 100, 200), Box(90, 0, 100, 200), (300, 200)) == pytest.approx(0.2)
    assert distance(Box(0, 10, 300, 80), Box(0, 60, 300, 80), (300, 200)) == pytest.approx(0.25)


def test_a_plan_is_made_again_from_its_geometry():
    photo, size = skimage.data.rocket(), Size(300, 427)
    plans = Plans(photo)
    assert np.array_equal(
        plans.pixels(plans.candidate(size, Geometry(0, 1, 0.25, 0.25 + 300 / 640))),
        photo[:, 160:460],
    )
    varied = plans.varied(size, np.random.default_rng(0), 1)
    _, crop = next(varied), next(varied)
    ours = seamcarve.resize(photo, width=300, method="crop")
    assert np.array_equal(plans.pixels(plans.candidate(size, crop)), ours)
