"""Brushes, panning, and windows of every size."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.studio.looking import BLOCK, paint_shown, read


def scrolled(studio):
    return studio.page.locator("#viewport").evaluate("port => port.scrollLeft")


def frame(studio):
    return studio.page.locator("#frame").bounding_box()


@pytest.mark.parametrize("keys", ["0", "----"])
def test_zooming_back_out_with_a_brush_shows_the_whole_picture(studio, photo, tmp_path, keys):
    studio.open(photo)
    studio.choose("Protect")
    fitted = frame(studio)
    studio.keys(*"++++", *keys)
    assert frame(studio) == pytest.approx(fitted, abs=1)
    studio.drag((0.1, 0.1))
    assert paint_shown(studio).any()
    assert read(studio.save(tmp_path, "[data-input=protect]"), "1")[16, 24]


def test_a_stroke_may_begin_beside_the_picture(studio, photo, tmp_path):
    studio.open(photo)
    studio.paint("Protect", (-0.2, 0.2), (-0.2, 0.8))
    expect(studio.page.locator("#undo")).to_be_disabled()
    studio.drag((-0.2, 0.5), (0.25, 0.5))
    mask = read(studio.save(tmp_path, "[data-input=protect]"), "1")
    assert mask[80, :60].all()
    assert not mask[:, 75:].any()


@pytest.mark.parametrize(
    ("width", "zooms", "places"),
    [
        ("380", "", [(1, 0.5), (1.03, 0.5), (1.1, 0.5)]),
        ("600", "", [(0, 0.5), (0.2, 0.5)]),
        ("240", "", [(0.5, 1), (0.5, 1.4)]),
        ("240", "+", [(0, 0.5), (-0.08, 0.5)]),
        ("240", "+", [(1, 0.5), (1.3, 0.5)]),
    ],
)
def test_the_grip_stays_under_the_pointer(studio, photo, width, zooms, places):
    studio.open(photo)
    studio.choose("Carve", "Method")
    studio.type("width", width)
    studio.keys(*zooms)
    pointer = studio.point(*places[-1])
    with studio.holding(*places):
        assert studio.point(*places[0]) == pytest.approx(pointer, abs=4)
    studio.settle()
    if zooms:
        assert studio.point(*places[0]) == pytest.approx(pointer, abs=4)
    else:
        expect(studio.page.locator("#frame")).to_be_in_viewport(ratio=0.99)


# Only Chromium lets a test put fingers on the screen.
@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
@pytest.mark.parametrize("tool", ["Resize", "Protect"])
def test_two_fingers_zoom_and_pan_and_do_not_paint(studio, photo, tool):
    screen = studio.page.context.new_cdp_session(studio.page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})
    studio.open(photo)
    studio.choose(tool)
    x, y = studio.point(0.5, 0.5)

    def touch(kind, *offsets):
        points = [{"id": n, "x": x + offset, "y": y} for n, offset in enumerate(offsets)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    touch("Start", -40)
    touch("Start", -40, 40)
    for offsets in (-80, 80), (-120, 120), (-170, 70):
        touch("Move", *offsets)
    touch("End")
    expect(studio.page.locator("#zoom-fit")).to_have_text("600%")
    assert studio.point(0.5, 0.5) == pytest.approx((x - 50, y), abs=3)
    assert not paint_shown(studio).any()
    expect(studio.page.locator("#undo")).to_be_disabled()
    touch("Start", 0)
    touch("End")
    assert paint_shown(studio).any() == (tool == "Protect")


def test_the_finest_stroke_shows_at_the_highest_zoom_and_marks_its_pixels(studio, tmp_path):
    Image.new("L", (4000, 300), 128).save(tmp_path / "wide.png")
    studio.open(tmp_path / "wide.png")
    studio.choose("Protect")
    studio.page.get_by_label("Brush size").fill("4")
    studio.keys(*"+" * 14)
    expect(studio.page.locator("#zoom-fit")).to_have_text("1600%")
    studio.drag((0.499, 0.5), (0.501, 0.5))
    on_screen = np.count_nonzero(paint_shown(studio)) / 16**2
    marked = np.count_nonzero(read(studio.save(tmp_path, "[data-input=protect]"), "1"))
    assert marked >= 8
    assert on_screen == pytest.approx(marked, rel=0.35)


@pytest.mark.parametrize("brush", ["4", "12"])
def test_a_dot_is_as_wide_as_a_line(studio, photo, tmp_path, brush):
    studio.open(photo)
    studio.page.get_by_label("Brush size").fill(brush)
    studio.paint("Protect", (0.1, 0.5))
    studio.drag((0.3, 0.5), (0.9, 0.5))
    for paint in paint_shown(studio), read(studio.save(tmp_path, "[data-input=protect]"), "1"):
        heights = paint.sum(axis=0)
        tenth = len(heights) // 10
        assert set(heights[3 * tenth : 9 * tenth]) == {heights[: 2 * tenth].max()} != {0}


@pytest.mark.parametrize("way", ["space", "middle"])
def test_space_and_the_middle_button_pan_and_do_not_paint(studio, photo, way):
    studio.open(photo)
    studio.choose("Protect")
    for _ in range(3):
        studio.press("Zoom in")
    start, zoom = scrolled(studio), studio.page.text_content("#zoom-fit")
    if way == "space":
        studio.page.keyboard.down("Space")
    studio.drag((0.5, 0.5), (0.4, 0.5), button="left" if way == "space" else "middle")
    studio.page.keyboard.up("Space")
    assert scrolled(studio) - start == pytest.approx(0.1 * 240 * int(zoom[:-1]) / 100, abs=2)
    assert studio.page.text_content("#zoom-fit") == zoom
    assert not paint_shown(studio).any()
    expect(studio.page.locator("#undo")).to_be_disabled()


@pytest.mark.parametrize("tool", ["Resize", "Protect"])
def test_escape_takes_back_a_drag_or_a_stroke(studio, photo, tool):
    studio.open(photo)
    studio.choose(tool)
    with studio.holding((0.995, 0.5), (0.8, 0.5)):
        assert studio.size != (240, 160) if tool == "Resize" else paint_shown(studio).any()
        studio.page.keyboard.press("Escape")
        studio.page.mouse.move(*studio.point(0.7, 0.5))
    studio.settle()
    assert studio.size == (240, 160)
    assert not paint_shown(studio).any()
    expect(studio.page.locator("#undo")).to_be_disabled()


@pytest.mark.parametrize(
    ("width", "height", "least"),
    [(1280, 720, 480), (880, 600, 450), (768, 1024, 420), (844, 390, 300), (360, 740, 300)],
)
def test_the_picture_is_large_and_no_control_runs_off(studio, photo, width, height, least):
    studio.open(photo)
    studio.type("width", "220")
    studio.paint("Protect", (0.6, 0.5))
    studio.paint("Remove", *BLOCK)
    studio.page.set_viewport_size({"width": width, "height": height})
    studio.page.wait_for_function(
        """([least, width]) => innerWidth === width &&
          document.getElementById("frame").offsetWidth >= least""",
        arg=[least, width],
    )
    expect(studio.page.locator("#frame")).to_be_in_viewport(ratio=0.99)
    cut_off = studio.page.evaluate(
        """() => [...document.querySelectorAll("button, input, select")].filter((control) => {
          if (!control.checkVisibility({ visibilityProperty: true })) return false;
          control.scrollIntoView({ block: "nearest" });
          const { left, right, top, bottom } = control.getBoundingClientRect();
          const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
          return left < 0 || right > innerWidth || scrollX > 0 || !control.contains(onTop);
        }).map((control) => control.outerHTML)"""
    )
    assert cut_off == []
