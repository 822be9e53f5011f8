"""The studio in a browser."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import seamcarve
from tests.studio.looking import BLOCK, assert_command_repeats_download, magenta, read, shown


def test_dragging_outwards_enlarges(studio, photo):
    studio.open(photo)
    with studio.holding((1, 0.5), (1.125, 0.5)):
        expect(studio.page.locator("#readout")).to_contain_text("300 \u00d7 160")
    studio.settle()
    assert studio.size == (300, 160) == shown(studio).shape[1::-1]


def test_a_whole_session_downloads_what_its_command_writes(studio, photo, shell, tmp_path):
    studio.open(photo)
    studio.drag((1, 0.5), (0.9, 0.5))
    studio.paint("Protect", (0.6, 0.3), (0.6, 0.6))
    studio.paint("Remove", *BLOCK)
    studio.choose("Gradient", "Energy")
    studio.choose("After", "View")
    assert studio.command.count("seamcarve") == 2
    downloaded = assert_command_repeats_download(studio, shell, tmp_path)
    result = Image.open(downloaded)
    assert (result.format, result.size) == ("JPEG", (192, 160))
    assert result.getexif()[0x013B] == "A. Photographer"
    assert not magenta(read(downloaded)).any()
    assert np.abs(shown(studio).astype(int) - read(downloaded)).mean() < 3


def test_undo_redo_and_erase_bring_a_removed_object_back(studio, photo):
    def block_shows():
        studio.choose("After", "View")
        return magenta(shown(studio)).any()

    studio.open(photo)
    studio.paint("Remove", *BLOCK)
    assert not block_shows()
    studio.press("Undo")
    assert block_shows()
    studio.press("Redo")
    assert not block_shows()
    studio.page.get_by_label("Brush size").fill("80")
    studio.paint("Erase", *BLOCK)
    assert block_shows()
    assert "--mask" not in studio.command


@pytest.mark.parametrize("zooms", [0, 2])
def test_strokes_land_where_they_were_painted_on_a_rotated_jpeg(
    studio, photo, shell, tmp_path, zooms
):
    exif = Image.Exif()
    exif[0x0112] = 6  # A quarter turn clockwise, which takes the block to the top middle.
    Image.open(photo).save(turned := tmp_path / "turned.jpg", exif=exif, quality=95)
    studio.open(turned)
    assert studio.size == (160, 240)
    for _ in range(zooms):
        studio.press("Zoom in")
    studio.page.locator("#viewport").evaluate("port => port.scrollTo(0, 40)")
    studio.page.get_by_label("Brush size").fill("64")
    studio.paint("Remove", (0.47, 0.25), (0.53, 0.25))
    block = np.argwhere(magenta(shown(studio)))
    assert not magenta(read(assert_command_repeats_download(studio, shell, tmp_path))).any()
    painted = np.argwhere(read(*tmp_path.glob("turned_remove_*.png"), "L"))
    assert painted.mean(axis=0) == pytest.approx(block.mean(axis=0), abs=1)


def test_sizes_can_be_typed_or_chosen(studio, photo):
    studio.open(photo)
    sizes = {"1:1": (160, 160), "4:5": (128, 160), "16:9": (240, 135), "9:16": (90, 160)}
    for shape, size in sizes.items():
        studio.press(shape)
        assert studio.size == size == shown(studio).shape[1::-1]
        assert f"--aspect {shape} " in studio.command
    studio.press("Free")
    studio.type("width", "50%")
    studio.type("height", "100")
    assert studio.size == (120, 100) == shown(studio).shape[1::-1]
    studio.press("Reset")
    assert np.array_equal(shown(studio), read(photo))


def test_a_shape_is_kept_until_it_is_freed(studio, photo, shell, tmp_path):
    studio.open(photo)
    studio.press("9:16")
    studio.type("width", "45")
    assert studio.size == (45, 80)
    studio.drag((1, 0.5), (1.5, 0.5))
    assert studio.size == pytest.approx((90, 160), abs=2)
    studio.type("height", "102")  # Which no width gives at this shape.
    assert studio.size == (57, 102) == shown(studio).shape[1::-1]
    assert Image.open(assert_command_repeats_download(studio, shell, tmp_path)).size == (57, 102)
    expect(studio.page.get_by_role("button", pressed=True)).to_have_text("9:16")
    studio.press("Free")
    studio.type("width", "100")
    assert studio.size == (100, 102)
    studio.press("1:1")
    studio.press("Reset")
    expect(studio.page.get_by_role("button", pressed=True)).to_have_text("Free")


def test_the_tally_is_a_sum_for_each_side(studio, photo):
    studio.open(photo)
    studio.choose("Carve", "Method")
    studio.type("width", "250")
    tally = studio.page.inner_text("#tally")
    assert tally == "Width: 240 + 10 carved = 250\nHeight: 160, unchanged"


def test_each_view_shows_what_the_library_draws(studio, photo):
    studio.open(photo)
    studio.type("width", "200")
    studio.choose("Carve", "Method")
    pixels = read(photo)
    for view, expected in {
        "Before": pixels,
        "Seams": seamcarve.views.overlay(pixels, width=200, method="carve"),
        "Energy": np.dstack([seamcarve.views.energy(pixels)] * 3),
        "Subject": seamcarve.views.subject(pixels),
        "After": seamcarve.resize(pixels, width=200, method="carve"),
    }.items():
        studio.choose(view, "View")
        assert np.array_equal(shown(studio), expected), view


def test_the_keyboard_opens_resizes_switches_undoes_and_downloads(studio, photo, tmp_path):
    page = studio.page
    # Playwright does not wait for this listener to take effect, and a key could overtake it.
    page.on("filechooser", lambda chooser: chooser.set_files(photo))
    page.reload()
    studio.keys("Control+o")
    edge = page.get_by_role("slider", name="Right edge")
    expect(edge).to_be_visible()
    studio.settle()
    for _ in range(20):
        if not edge.evaluate("edge => edge === document.activeElement"):
            studio.keys("Tab")
    studio.keys("Shift+ArrowLeft", "ArrowLeft", "Tab", "ArrowUp")
    assert studio.size == (229, 159)
    studio.keys("Control+z", "4", "p", "]", "+")
    assert studio.size == (229, 160)
    expect(page.locator("#picture")).to_have_attribute("data-shows", "energy")
    expect(page.get_by_role("radio", name="Protect")).to_be_checked()
    expect(page.get_by_label("Brush size")).to_have_value("44")
    expect(page.locator("#zoom-fit")).to_have_text("283%")
    studio.keys("Control+s")
    assert studio.collect(tmp_path).name == "photo_w229.jpg"


@pytest.mark.parametrize("gesture", ["drop", "paste"])
def test_a_picture_can_be_dropped_or_pasted(studio, photo, gesture):
    studio.give(gesture, photo, "given.jpg")
    assert np.array_equal(shown(studio), read(photo))


def test_the_paint_survives_errors(studio, photo, shell, tmp_path):
    studio.open(photo)
    studio.paint("Protect", (0.2, 0.5), (0.8, 0.5))
    mask = studio.save(tmp_path, "[data-input=protect]").read_bytes()
    studio.type("width", "50")
    assert "out of reach" in studio.error
    (tmp_path / "bad.jpg").write_bytes(photo.read_bytes()[:2000])
    studio.open(tmp_path / "bad.jpg")
    assert studio.error == shell("seamcarve bad.jpg --width 9").stderr.strip()

    studio.type("width", "220")
    expect(studio.page.locator("#error")).to_be_hidden()
    assert studio.save(tmp_path, "[data-input=protect]").read_bytes() == mask


def test_a_name_that_looks_like_markup_stays_text(studio, photo, shell, tmp_path):
    name = "<img src=x onerror=alert(1)>.png"
    Image.open(photo).save(tmp_path / name)
    studio.open(tmp_path / name)
    studio.paint("Protect", (0.5, 0.5))
    studio.press("1:1")
    expect(studio.page.locator("#name")).to_have_text(name)
    assert_command_repeats_download(studio, shell, tmp_path)
    (tmp_path / name).write_bytes(b"no picture")
    studio.open(tmp_path / name)
    expect(studio.page.get_by_role("alert")).to_contain_text(f"Error: {name}: ")
    assert studio.page.locator("img[src=x]").count() == 0


def test_long_work_shows_progress_and_a_newer_request_cancels_it(studio, photo, endless):
    studio.open(photo)
    studio.page.fill("#width", str(endless.width))
    studio.page.keyboard.press("Enter")
    expect(studio.page.locator("progress")).to_have_attribute("value", "0.25")
    studio.press("1:1")
    assert endless.cancelled.is_set()
    assert shown(studio).shape == (160, 160, 3)
