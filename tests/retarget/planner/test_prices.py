"""Each price decides something that an editor would notice, in a scene whose maps are drawn.

A case holds with the prices as they are, and must fail if its own price is lost.
"""

import numpy as np
import pytest

from seamcarve.base.options import Options
from seamcarve.base.sizes import Size
from seamcarve.image.canvas import Canvas
from seamcarve.retarget.planner import auto, scene
from seamcarve.retarget.planner.prices import PRICES
from seamcarve.retarget.report import Report
from seamcarve.retarget.subject.grid import CELL
from seamcarve.retarget.subject.maps import Maps

ROWS, COLUMNS = 64, 96  # Every length here is in cells.
Y, X = np.indices((CELL * ROWS, CELL * COLUMNS)) / CELL
GRAIN = np.random.default_rng(0).normal(0, 1, X.shape)
TEXTURE = 128 + 20 * GRAIN
CASES = {}


def case(price):
    return lambda check: CASES.setdefault(price, check)


def planned(width=COLUMNS, height=ROWS, ground=TEXTURE, method="crop", **boxes):
    """The report, with its window as edges. Each map is a list of left, top, right and bottom."""
    maps = Maps(*np.zeros((len(Maps._fields), ROWS, COLUMNS)))
    for name, some in boxes.items():
        for left, top, right, bottom in some:
            getattr(maps, name)[top:bottom, left:right] = 1
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scene, "detector_for", lambda *_: lambda _: maps)
        canvas = Canvas([ground.clip(0, 255).astype(np.uint8)])
        (result,) = auto(canvas, [Size(CELL * width, CELL * height)], Options(method=method))
    report = Report.of(result)
    x, y, across, down = np.divide(report.window, CELL)
    return report._replace(window=(x, y, x + across, y + down))


def holds(report, box, room=0):
    return (np.subtract(box, report.window) * (1, 1, -1, -1) >= np.array(room) - 0.3).all()


def misses(report, box):
    left, top, right, bottom = report.window
    return box[2] <= left + 0.3 or box[0] >= right - 0.3 or box[3] <= top or box[1] >= bottom


@case("scene")
def the_detailed_side_of_an_empty_scene_stays():
    return planned(50, ground=128 + 30 * GRAIN * (X > 44)).window[0] > 39


@case("doubt")
def a_tower_keeps_its_top():
    return planned(height=27, subject=[(41, 6, 55, 64)], key=[(41, 6, 55, 19)]).window[1] <= 6


@case("taste")
def a_subject_is_brought_near_the_middle():
    thing = [(31, 20, 41, 44)]
    return planned(56, subject=thing, key=thing).window[0] < 17


@case("object lost")
def a_second_object_stays_if_it_can():
    first, second = (20, 14, 36, 50), (73, 30, 89, 46)
    return holds(planned(75, subject=[first, second], key=[first]), second)


@case("object gone")
def so_does_a_small_one_far_away():
    first, second = (21, 14, 37, 50), (66, 30, 69, 35)
    return holds(planned(55, subject=[first, second], key=[first]), second)


def animal(left, right, width):
    head = [(left, 24, left + 8, 32)]
    return planned(width, subject=[(left, 24, right, 40)], head=head, key=head)


@case("worst cut")
def an_animal_keeps_its_tail():
    return holds(animal(18, 65, 49), (18, 24, 65, 40))


@case("jammed")
def and_has_room_behind_it():
    return holds(animal(10, 57, 49), (10, 24, 57, 40), (0, 0, 1, 0))


def test_a_head_has_room_above_it():
    head = 45, 10, 51, 16
    report = planned(height=32, subject=[(20, 10, 76, 64)], head=[head], key=[head])
    assert holds(report, head, (0, 1, 0, 0))


def test_the_main_head_beats_a_larger_thing():
    head, things = (10, 20, 18, 30), [(10, 20, 18, 50), (60, 12, 84, 52)]
    assert holds(planned(36, subject=things, head=[head], key=[head]), head)


def test_a_bystanders_head_is_in_or_out():
    head, other = (42, 10, 54, 26), (66, 20, 74, 30)
    report = planned(40, subject=[(40, 10, 56, 64)], head=[head, other], key=[head])
    assert holds(report, other) or misses(report, other)


@case("face cut")
def a_face_is_not_sliced_to_hold_a_headline():
    face, head = (19, 24, 40, 50), [(0, 0, 48, 64)]
    report = planned(43, subject=head, head=head, face=[face], lettering=[(51, 4, 63, 60)])
    return holds(report, face)


@case("eyes lost")
def the_mouth_goes_before_the_eyes():
    whole = [(24, 0, 72, 64)]
    return planned(height=23, subject=whole, head=whole, face=[(32, 14, 64, 44)]).window[1] <= 14.5


def test_a_face_that_no_window_holds_is_cut_alike_on_both_sides():
    whole = [(0, 0, 80, 64)]
    left, _, right, _ = planned(36, subject=whole, head=whole, face=[(14, 10, 70, 56)]).window
    assert (left + right) / 2 == pytest.approx(42, abs=3)


@case("lettering lost")
def a_headline_stays_beside_a_portrait():
    words, head = (24, 4, 40, 20), [(62, 20, 74, 34)]
    report = planned(57, subject=[(60, 20, 76, 64)], head=head, key=head, lettering=[words])
    return holds(report, words)


@case("lettering cut")
def a_watermark_is_whole_or_gone():
    words = 66, 58, 79, 61
    report = planned(47, subject=[(40, 10, 56, 64)], key=[(42, 10, 54, 26)], lettering=[words])
    return holds(report, words) or misses(report, words)


@case("strain")
def texture_is_not_strained_to_its_limit_for_a_little_more_of_it():
    left, _, right, _ = planned(43, method="auto").window
    return right - left < 64


def seams_between(ground, more=(), width=80):
    """For two marked regions with slanted edges, which leave no straight column free."""
    sides = [box for y in range(ROWS) for box in ((0, y, 4 + y, y + 1), (28 + y, y, 96, y + 1))]
    return planned(width, ground=ground, method="auto", marked=sides, lettering=more).seams


def test_seams_take_what_hides_them():
    assert seams_between(128 + 5 * GRAIN) == CELL * 16


@case("search")
def seams_are_not_risked_for_a_trifle():
    return planned(68, method="auto", subject=[(5, 20, 30, 44), (60, 20, 92, 44)]).seams == 0


@case("sheared lines")
def seams_do_not_break_upright_lines():
    return seams_between(128 + 3 * GRAIN + 40 * (X % 10 < 0.5)) == 0


@case("splice")
def seams_do_not_join_unlike_tones():
    return seams_between(128 + 3 * GRAIN + 5 * (X - Y - 16).clip(-12, 12), width=74) < CELL * 22


@case("spoilt")
def seams_do_not_eat_lettering():
    lesser = [(4 + y, y, 28 + y, y + 1) for y in range(18, 55)]
    return seams_between(128 + 5 * GRAIN, more=lesser) == 0


def test_every_price_has_a_case():
    assert CASES.keys() == PRICES.keys()


@pytest.mark.parametrize("price", CASES)
def test_the_case_holds_and_fails_without_its_price(price, monkeypatch):
    assert CASES[price]()
    monkeypatch.setitem(PRICES, price, 0)
    assert not CASES[price]()
