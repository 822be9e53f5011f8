"""Nothing that a user does in the page loses their work."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import seamcarve
from tests.studio.looking import BLOCK, magenta, paint_shown, read, shown


@pytest.mark.parametrize("gesture", ["open", "drop", "paste"])
def test_undo_goes_back_to_the_last_picture_with_its_paint_and_history(
    studio, photo, other, gesture
):
    studio.open(photo)
    studio.type("width", "200")
    studio.paint("Remove", *BLOCK)
    command = studio.command
    if gesture == "open":
        studio.open(other)
    else:
        studio.give(gesture, other, other.name)
    assert np.array_equal(shown(studio), read(other))
    expect(studio.page.locator("#notice")).to_contain_text("Undo goes back to photo.jpg")
    studio.press("Undo")
    assert studio.command == command
    assert not magenta(shown(studio)).any()
    studio.press("Undo")
    assert studio.size == (200, 160)
    assert magenta(shown(studio)).any()


def test_a_tab_keeps_its_work_through_other_tabs_and_a_reload(
    studio, new_tab, address, photo, other
):
    studio.open(photo)
    studio.choose("Carve", "Method")
    studio.paint("Remove", *BLOCK)
    second = new_tab(address)
    for _ in range(3):
        second.open(other)
    studio.page.bring_to_front()
    studio.type("width", "200")
    command, result = studio.command, shown(studio)
    assert result.shape == (160, 200, 3)
    assert not magenta(result).any()

    studio.reload()
    assert (studio.size, studio.command) == ((200, 160), command)
    expect(studio.page.locator("[name=method][value=carve]")).to_be_checked()
    assert np.array_equal(shown(studio), result)
    studio.keys("Control+z", "Control+z")
    assert np.array_equal(shown(studio), read(photo))


def test_saved_masks_are_loaded_again_with_their_picture(studio, new_tab, address, photo, tmp_path):
    studio.open(photo)
    studio.paint("Protect", (0.6, 0.3), (0.6, 0.6))
    studio.paint("Remove", *BLOCK)
    masks = [studio.save(tmp_path, f"[data-input={name}]") for name in ("protect", "remove")]
    painted = paint_shown(studio)
    later = new_tab(address)
    later.open([*masks, photo])
    assert later.command == studio.command  # Which names each mask by what it marks.
    assert np.count_nonzero(paint_shown(later) ^ painted) < 0.08 * np.count_nonzero(painted)


def test_any_mask_loads_into_the_brush_in_hand_and_can_be_erased(studio, photo, other, tmp_path):
    def load(path):
        studio.page.locator("#mask-file").set_input_files(path)
        studio.settle()

    mask = np.zeros((160, 240), bool)
    mask[20:40, 100:200] = True
    Image.fromarray(mask).save(tmp_path / "mine.png")
    studio.open(photo)
    studio.choose("Protect")
    load(other)
    assert "the mask is 180x120, but the picture is 240x160" in studio.error
    assert "--protect" not in studio.command
    load(tmp_path / "mine.png")
    assert np.array_equal(read(studio.save(tmp_path, "[data-input=protect]"), "1"), mask)
    studio.paint("Erase", (0.6, 0.1), (0.6, 0.3))
    left = read(studio.save(tmp_path, "[data-input=protect]"), "1")
    assert left[30, 110]
    assert not left[30, 144]


def test_a_saved_mask_goes_by_its_name_whatever_brush_is_in_hand(studio, photo, tmp_path):
    studio.open(photo)
    studio.paint("Protect", (0.6, 0.3), (0.6, 0.6))
    mask, command = studio.save(tmp_path, "[data-input=protect]"), studio.command
    studio.press("Clear paint")
    studio.choose("Remove")
    studio.page.locator("#mask-file").set_input_files(mask)
    studio.settle()
    assert studio.command == command
    studio.give("drop", mask, mask.name.replace("protect", "moved"))
    assert "Load the protect mask" in studio.error
    assert studio.command == command


def test_an_inverted_mask_is_refused_as_on_the_command_line(studio, photo, shell, tmp_path):
    Image.fromarray(~magenta(read(photo))).save(tmp_path / "inverted.png")
    studio.open(photo)
    studio.choose("Remove")
    studio.page.locator("#mask-file").set_input_files(tmp_path / "inverted.png")
    studio.settle()
    assert "may be inverted" in studio.error
    ran = shell("seamcarve remove photo.jpg --mask inverted.png")
    assert studio.error == ran.stderr.strip().replace("photo.jpg: ", "")


@pytest.mark.parametrize("key", ["v", "2"])
def test_a_shortcut_in_the_middle_of_a_stroke_does_not_spoil_it(studio, photo, tmp_path, key):
    studio.open(photo)
    studio.choose("Protect")
    with studio.holding((0.2, 0.5), (0.4, 0.5)):
        studio.page.keyboard.press(key)
        studio.page.mouse.move(*studio.point(0.6, 0.5))
    studio.type("width", "220")
    assert studio.error == ""
    assert read(studio.save(tmp_path, "[data-input=protect]"), "1")[80, 48:144].all()


def test_a_download_that_is_asked_for_during_another_is_made_too(studio, photo, endless, tmp_path):
    studio.open(photo)
    studio.press("1:1")
    endless.width = 160
    studio.press("Download")
    studio.press("4:5")
    studio.press("Download")
    expect(studio.page.locator(".saving")).to_have_count(2)
    endless.width = None
    saved = {studio.collect(tmp_path).name for _ in range(2)}
    assert saved == {"photo_160x160.jpg", "photo_128x160.jpg"}


def test_what_became_of_a_download_stays_until_it_is_dismissed(studio, tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise seamcarve.WriteError("the encoder failed.")

    told = studio.page.locator(".saved")
    Image.new("RGBA", (60, 40), (9, 9, 9, 9)).save(tmp_path / "clear.png")
    studio.open(tmp_path / "clear.png")
    studio.page.get_by_label("Format").select_option(label="JPEG")
    studio.save(tmp_path)
    monkeypatch.setattr(seamcarve.files, "encode", refuse)
    studio.keys("Control+s")
    expect(told).to_have_count(2)
    studio.press("1:1")
    expect(told).to_contain_text(["the encoder failed", "transparency flattened"])
    told.first.get_by_role("button").click()
    expect(told).to_have_count(1)


def test_a_long_download_blocks_nothing_and_can_be_cancelled(
    studio, photo, other, endless, tmp_path
):
    studio.open(photo)
    studio.press("1:1")
    endless.width = 160
    studio.press("Download")
    expect(studio.page.locator(".saving progress")).to_have_attribute("value", "0.225")
    studio.open(other)
    studio.press("1:1")
    assert shown(studio).shape == (120, 120, 3)
    assert not endless.cancelled.is_set()
    studio.press("Cancel")
    assert studio.save(tmp_path).name == "other_120x120.png"
    assert endless.cancelled.is_set()
    assert studio.error == ""
