"""The review, in a browser."""

import json
import shutil
import threading
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from seamcarve.studio.review import proofs
from tests.studio.driving import Review
from tests.studio.looking import magenta, read, shown


@pytest.fixture
def start(folder, reviewing, new_tab):
    return lambda words: new_tab(reviewing(words), Review)


def saved():
    return json.loads(Path("photos/focus.json").read_text())


def numbers(focus):
    return [float(each.removesuffix("%")) for each in focus.split(",")]


@pytest.fixture
def numbered(folder, monkeypatch):
    """Photos 00 to 29, each with its number for a risk. A survey waits until this event is set."""
    for path in folder.iterdir():
        path.unlink()
    for number in range(30):
        Image.new("RGB", (24, 16), (8 * number, 0, 0)).save(folder / f"{number:02}.png")
    go, results, survey = threading.Event(), proofs._results, proofs.survey

    def rigged(job, progress):
        for picture, report in results(job, progress):
            risk = int(Path(job.source.path).stem) / 40
            notes = ["a face is cut; add --focus"] * (risk > 0.5)
            yield picture, report._replace(risk=risk, notes=notes)

    def held(job, progress):
        while not go.wait(0.01):
            progress(0)
        return survey(job, progress)

    monkeypatch.setattr(proofs, "_results", rigged)
    monkeypatch.setattr(proofs, "survey", held)
    yield go
    go.set()


def order(review):
    return [int(Path(name).stem) for name in review.names]


def test_a_focus_redraws_is_saved_and_gives_the_commands_pixels(start, shell):
    review = start("photos --aspect 1:2,1:1 --method crop")
    review.measure()
    row = review.row("photos/a.png")
    shapes = [f"{row} .shape:nth-child({place}) canvas" for place in (2, 3)]
    review.drag((0.25, 0.5))
    assert numbers(saved()["a.png"]) == pytest.approx([25, 50], abs=1)
    assert magenta(shown(review, shapes[0])).any()
    review.drag((0.95, 0.8), (0.75, 0.2))
    assert numbers(saved()["a.png"]) == pytest.approx([75, 20, 20, 60], abs=1)
    assert not magenta(shown(review, shapes[0])).any()

    review.reload()
    review.measure()
    mark = review.page.locator(f"{row} .target i").bounding_box()
    assert (mark["x"], mark["y"]) == pytest.approx(review.point(0.75, 0.2), abs=3)
    assert shell(review.command).returncode == 0
    for shape, size in zip(shapes, ("80x160", "160x160"), strict=True):
        assert np.array_equal(shown(review, shape), read(f"photos/a_{size}.png"))


def test_the_keyboard_does_it_all(start, numbered):
    review = start("photos --aspect 1:1")
    review.keys("ArrowDown", "ArrowDown")
    name = Path(review.names[1]).name
    review.keys("Enter", "ArrowLeft", "ArrowUp", "ArrowUp", "Enter")
    assert saved() == {name: "48%,46%"}
    review.keys("Enter", "Shift+ArrowRight", "Shift+ArrowDown", "Shift+ArrowDown", "Enter")
    review.keys("Enter", "ArrowRight", "Escape")
    assert saved() == {name: "46%,42%,4%,8%"}
    review.keys("Delete")
    assert saved() == {}
    review.keys("End", "Control+z", "Control+z")
    assert saved() == {name: "48%,46%"}
    expect(review.page.get_by_label(f"Focus of photos/{name}")).to_be_focused()
    review.keys("Control+Shift+z")
    assert saved() == {name: "46%,42%,4%,8%"}


def test_the_highest_risk_comes_first(start, numbered):
    review = start("photos --aspect 1:1")
    numbered.set()
    review.measure()
    assert order(review)[:4] == [29, 28, 27, 26]
    expect(review.page.locator("#facts")).to_have_text("9 at risk")
    top = review.page.locator(review.row("photos/29.png"))
    expect(top.locator(".notes")).to_have_text("16 \N{MULTIPLICATION SIGN} 16: a face is cut.")


def test_what_has_been_seen_holds_still_and_the_worst_comes_next(start, numbered):
    review = start("photos --aspect 1:1")
    review.page.mouse.move(*review.point(0.5, 0.5))
    review.settle()
    seen = order(review)[:-2]
    numbered.set()
    review.measure()
    assert order(review) == [*seen, 29, 28]
    review.press("Worst first")
    assert order(review)[:4] == [29, 28, 27, 26]
    review.keys("End")
    assert order(review)[-2:] == [1, 0]
    assert review.page.locator("canvas").count() <= 2 * 8


def test_a_bad_photo_is_a_line_and_a_name_is_text(start, folder):
    (folder / "<img src=x>.jpg").write_text("no picture")
    (folder / "cut.png").write_bytes((folder / "a.png").read_bytes()[:2000])
    (folder / "focus.json").write_text('{"b.png": "999,5", "gone.png": "1,1"}')
    review = start("photos --aspect 1:1")
    review.measure()
    page = review.page
    expect(page.locator("#facts")).to_contain_text("3 failed")
    expect(page.locator("#notice")).to_contain_text("no input is at gone.png")
    assert review.names[0] == "photos/a.png"
    expect(page.locator(review.row("photos/<img src=x>.jpg"))).to_contain_text("not a picture")
    expect(page.locator(review.row("photos/cut.png") + " .strip")).to_be_hidden()
    expect(row := page.locator(review.row("photos/b.png"))).to_contain_text("lies outside")
    row.get_by_role("button", name="Clear focus").click()
    expect(row.locator(".shape [data-shows=proof]")).to_be_visible()
    assert saved() == {"gone.png": "1,1"}


def test_a_focus_that_cannot_be_saved_does_not_stay_on_show(start, here):
    (here / "lost").mkdir()
    review = start("photos/a.png --aspect 1:1 --focus lost/focus.json")
    shutil.rmtree(here / "lost")
    review.drag((0.25, 0.5))
    assert "focus.json: cannot write it" in review.error
    expect(review.page.locator(".target i")).to_be_hidden()
