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
    return planned(48, ground=128 + 30 * GRAIN * (X > 48)).window[0] > 26


@case("off centre")
def a_subject_is_brought_near_the_middle():
    return planned(40, subject=[(20, 20, 28, 44)]).window[0] < 8


@case("recomposed")
def but_it_stays_on_the_side_where_the_photographer_put_it():
    return planned(40, subject=[(20, 20, 28, 44)]).window[0] > 5


@case("object lost")
def a_second_object_stays_if_it_can():
    second = 77, 30, 85, 44
    return holds(planned(60, subject=[(24, 14, 40, 50), second]), second)


@case("object gone")
def so_does_a_small_one_far_away():
    second = 77, 30, 79, 35
    return holds(planned(60, subject=[(24, 14, 40, 50), second]), second)


@case("headroom")
def a_head_has_room_above_it():
    head = 45, 10, 51, 16
    return holds(planned(height=32, subject=[(20, 10, 76, 64)], head=[head]), head, (0, 1, 0, 0))


@case("summit")
def a_tower_keeps_its_top():
    return planned(height=32, subject=[(44, 8, 52, 64)]).window[1] <= 8.3


@case("worst cut")
def an_animal_keeps_its_tail():
    body = 20, 24, 64, 40
    return holds(planned(50, subject=[body], head=[(20, 24, 28, 32)]), body)


@case("jammed")
def and_has_room_behind_it():
    body = 20, 24, 64, 40
    return holds(planned(50, subject=[body], head=[(20, 24, 28, 32)]), body, (0, 0, 1, 0))


@case("head gone")
def the_main_head_beats_a_larger_thing():
    head = 10, 20, 18, 30
    return holds(planned(36, subject=[(10, 20, 18, 50), (60, 12, 84, 52)], head=[head]), head)


@case("head cut")
def a_bystanders_head_is_in_or_out():
    other = 66, 20, 74, 30
    report = planned(40, subject=[(40, 10, 56, 64)], head=[(42, 10, 54, 26), other])
    return holds(report, other) or misses(report, other)


@case("face cut")
def a_face_is_not_sliced_to_hold_a_headline():
    face, head = (20, 24, 44, 50), [(0, 0, 48, 64)]
    return holds(
        planned(40, subject=head, head=head, face=[face], lettering=[(50, 4, 62, 60)]), face
    )


@case("eyes lost")
def the_mouth_goes_before_the_eyes():
    whole = [(24, 0, 72, 64)]
    return planned(height=22, subject=whole, head=whole, face=[(32, 20, 64, 50)]).window[1] <= 20.5


@case("lettering lost")
def a_headline_stays_beside_a_portrait():
    words = 18, 4, 34, 20
    return holds(
        planned(60, subject=[(60, 20, 76, 64)], head=[(62, 20, 74, 34)], lettering=[words]), words
    )


@case("lettering cut")
def a_watermark_is_whole_or_gone():
    words = 65, 58, 81, 61
    report = planned(40, subject=[(40, 10, 56, 50)], lettering=[words])
    return holds(report, words) or misses(report, words)


@case("strain")
def texture_is_not_strained_to_its_limit_for_a_little_more_of_it():
    left, _, right, _ = planned(48, method="auto").window
    return right - left < 70


def seams_between(ground, more=(), width=80):
    """For two marked regions with slanted edges, which leave no straight column free."""
    sides = [box for y in range(ROWS) for box in ((0, y, 4 + y, y + 1), (28 + y, y, 96, y + 1))]
    return planned(width, ground=ground, method="auto", marked=sides, lettering=more).seams


def test_seams_take_what_hides_them():
    assert seams_between(128 + 5 * GRAIN) == CELL * 16


@case("search")
def seams_are_not_risked_for_a_trifle():
    return planned(68, method="auto", subject=[(8, 20, 30, 44), (60, 20, 88, 44)]).seams == 0


@case("sheared lines")
def seams_do_not_break_upright_lines():
    return seams_between(128 + 3 * GRAIN + 40 * (X % 10 < 0.5)) == 0


@case("splice")
def seams_do_not_join_unlike_tones():
    return seams_between(128 + 3 * GRAIN + 2 * (X - Y - 16).clip(-12, 12), width=75) < CELL * 21


@case("spoilt")
def seams_do_not_eat_lettering():
    lesser = [(4 + y, y, 28 + y, y + 1) for y in range(30, 40)]
    return seams_between(128 + 5 * GRAIN, more=lesser) == 0


def test_every_price_has_a_case():
    assert CASES.keys() == PRICES.keys()


@pytest.mark.parametrize("price", CASES)
def test_the_case_holds_and_fails_without_its_price(price, monkeypatch):
    assert CASES[price]()
    monkeypatch.setitem(PRICES, price, 0)
    assert not CASES[price]()
