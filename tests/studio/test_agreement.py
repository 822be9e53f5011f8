"""The fields, the picture, the command and the download all tell of the same edit."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import seamcarve
from seamcarve.studio.server import running
from tests.studio.looking import assert_command_repeats_download, read, shown

# Firefox gives a test no way to read the real one.
CLIPBOARD = "() => { navigator.clipboard.writeText = async (text) => (window.copied = text); }"


def assert_all_say(studio, width, folder):
    assert studio.size == (width, 160) == shown(studio).shape[1::-1]
    assert f"--width {width} " in studio.command
    assert Image.open(studio.save(folder)).size == (width, 160)
    assert studio.error == ""


def test_undo_after_typing_undoes_the_edit_and_keys_are_shortcuts_again(studio, photo, tmp_path):
    studio.open(photo)
    studio.page.click("#width")
    studio.page.keyboard.type("200")
    studio.keys("Enter", "Control+z", "Control+z", "p")
    expect(studio.page.get_by_role("radio", name="Protect")).to_be_checked()
    assert_all_say(studio, 240, tmp_path)


@pytest.mark.parametrize("key", ["Control+z", "Escape"])
def test_typing_that_is_not_yet_entered_can_be_taken_back(studio, photo, tmp_path, key):
    studio.open(photo)
    studio.type("width", "200")
    studio.page.fill("#width", "15")
    studio.keys(key)
    assert_all_say(studio, 200, tmp_path)


def test_a_typo_is_never_part_of_the_history(studio, photo, tmp_path):
    studio.open(photo)
    studio.type("width", "220")
    studio.type("width", "2oo")
    assert "2oo" in studio.error
    studio.type("width", "200")
    studio.press("Undo")
    assert_all_say(studio, 220, tmp_path)
    studio.type("width", "2oo")
    studio.type("width", "220")
    assert studio.error == ""


def test_errors_end_with_undo_and_redo(studio, photo, tmp_path):
    (tmp_path / "bad.jpg").write_bytes(b"no picture")
    studio.open(photo)
    studio.type("width", "200")
    studio.open(tmp_path / "bad.jpg")
    assert "bad.jpg" in studio.error
    studio.press("Undo")
    assert studio.error == ""
    studio.type("width", "wide")
    assert "wide" in studio.error
    studio.press("Redo")
    assert_all_say(studio, 200, tmp_path)


def test_copy_gives_the_command_for_what_was_just_typed_or_nothing(studio, photo):
    page, copy = studio.page, studio.page.locator("#copy")
    studio.open(photo)
    page.evaluate(CLIPBOARD)
    page.fill("#width", "200")
    copy.click()
    expect(copy).to_have_text("Copied")
    assert page.evaluate("copied") == "seamcarve photo.jpg --width 200 -o photo_w200.jpg"

    page.evaluate("copied = null")
    page.fill("#width", "2oo")
    copy.click(force=True)
    expect(copy).to_be_disabled()
    expect(page.locator("#download")).to_be_disabled()
    assert (copy.text_content(), page.evaluate("copied")) == ("Copy", None)


def test_the_command_works_for_a_pasted_picture(studio, other, shell, tmp_path):
    studio.give("paste", other, "image.png")
    studio.press("1:1")
    assert "image.png" not in studio.command
    assert_command_repeats_download(studio, shell, tmp_path)


def test_the_command_works_beside_the_masks_for_a_picture_elsewhere(
    new_tab, photo, shell, tmp_path, monkeypatch
):
    (tmp_path / "project" / "in").mkdir(parents=True)
    photo.rename(tmp_path / "project" / "in" / "a.jpg")
    monkeypatch.chdir(tmp_path / "project")
    with running("in/a.jpg") as address:
        studio = new_tab(address)
        studio.paint("Protect", (0.5, 0.5))
        studio.press("1:1")
        assert_command_repeats_download(studio, shell, tmp_path)


def test_the_command_cannot_read_a_mask_from_before_a_repaint(studio, photo, shell, tmp_path):
    studio.open(photo)
    studio.press("1:1")
    studio.paint("Protect", (0.5, 0.5))
    old = studio.save(tmp_path, "[data-input=protect]")
    studio.paint("Protect", (0.1, 0.5))
    assert old.name not in studio.command
    assert "cannot read it" in shell(studio.command).stderr


@pytest.mark.parametrize("method", ["auto", "carve"])
@pytest.mark.parametrize(
    ("side", "grip", "to", "length"),
    [("width", (1, 0.5), (0.75, 0.5), 120), ("height", (0.5, 0), (0.5, 0.25), 80)],
)
def test_a_drag_shows_what_the_chosen_method_gives(studio, photo, method, side, grip, to, length):
    expected = seamcarve.resize(read(photo), method=method, **{side: length})
    studio.open(photo)
    studio.choose(method.title(), "Method")
    with studio.holding(grip, to):
        expect(studio.page.locator("#picture")).to_have_attribute(side, str(length))
        assert np.array_equal(shown(studio), expected)
    studio.settle()
    assert np.array_equal(shown(studio), expected)
    assert f"--{side} {length} " in studio.command


def test_a_size_out_of_reach_squashes_nothing_and_offers_one_that_works(studio, photo, tmp_path):
    picture = studio.page.locator("#picture")
    studio.open(photo)
    studio.paint("Protect", (0.2, 0.5), (0.8, 0.5))
    studio.type("width", "50")
    expect(picture).to_have_attribute("data-shows", "failed")
    expect(picture).to_have_css("object-fit", "contain")
    expect(studio.page.locator("#tally")).to_have_text("There is no result.")
    assert "out of reach" in studio.error
    assert "--" not in studio.error
    offered = int(studio.page.text_content("#nearest").split()[1])
    studio.page.click("#nearest")
    studio.settle()
    assert 144 < offered < 180
    assert_all_say(studio, offered, tmp_path)


def test_the_nearest_size_is_offered_whatever_else_went_wrong(studio, photo, tmp_path):
    page = studio.page
    offer = page.get_by_role("button", name="Use ")
    studio.open(photo)
    studio.choose("Carve", "Method")
    studio.paint("Protect", (0.2, 0.5), (0.8, 0.5))
    page.fill("#width", "50%")
    with page.expect_response("**/download"):
        page.keyboard.press("Control+s")
    expect(page.locator("#nearest")).to_be_visible()
    expect(page.locator(".saving, .saved")).to_have_count(0)

    (tmp_path / "bad.jpg").write_bytes(b"no picture")
    studio.open(tmp_path / "bad.jpg")
    for words in "bad.jpg", "out of reach":
        assert words in studio.error
        expect(offer).to_be_visible()
        studio.press("Dismiss")
    offered = int(offer.text_content().split()[1])
    offer.click()
    studio.settle()
    assert_all_say(studio, offered, tmp_path)


@pytest.mark.parametrize("way", ["reload", "focus"])
def test_a_picture_that_changes_on_disk_is_noted_and_its_command_still_agrees(
    new_tab, photo, other, shell, tmp_path, way
):
    with running(str(photo)) as address:
        studio = new_tab(address)
        studio.press("1:1")
        expect(studio.page.locator("#notice")).to_be_hidden()
        Image.open(other).save(photo)
        if way == "reload":
            studio.reload()
        else:
            studio.page.evaluate("dispatchEvent(new Event('focus'))")
        expect(studio.page.locator("#notice")).to_contain_text("has changed on disk")
        assert studio.command.startswith("seamcarve photo_as_opened.jpg ")
        assert_command_repeats_download(studio, shell, tmp_path)


def test_a_second_picture_is_not_passed_over_in_silence(studio, photo, other):
    studio.open([photo, other])
    expect(studio.page.locator("#name")).to_have_text("photo.jpg")
    expect(studio.page.locator("#notice")).to_contain_text("other.png was not opened")


def test_a_dropped_folder_is_called_a_folder(studio):
    # Only the system's own drag can hold a real one.
    studio.page.evaluate(
        """() => {
          const items = [{ webkitGetAsEntry: () => ({ name: "holiday", isDirectory: true }) }];
          const dataTransfer = { types: ["Files"], items, files: [new File([], "holiday")] };
          dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
        }"""
    )
    assert studio.error == "Error: holiday is a folder. Drop one of the pictures in it."


def test_messages_name_no_flags(studio, photo, tmp_path):
    (tmp_path / "huge.pgm").write_bytes(b"P5 60000 60000 255 ")
    studio.open(tmp_path / "huge.pgm")
    assert "over the limit" in studio.error
    assert "--" not in studio.error


@pytest.mark.parametrize("text", ["200 px", " 200PX ", "83.4 %"])
def test_a_size_may_have_a_unit(studio, photo, tmp_path, text):
    studio.open(photo)
    studio.page.click("#width")
    studio.page.keyboard.type(text)
    studio.keys("Enter")
    assert_all_say(studio, 200, tmp_path)
