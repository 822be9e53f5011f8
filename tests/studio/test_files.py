"""The format and the name of what the page downloads."""

import pytest
from PIL import Image, JpegImagePlugin
from playwright.sync_api import expect

from tests.pictures import noise
from tests.studio.looking import BLOCK, assert_command_repeats_download


def test_a_gif_named_jpg_downloads_as_a_gif_or_any_format_that_moves(studio, shell, tmp_path):
    first, second = (Image.fromarray(noise(40, 60, seed=seed)) for seed in (1, 2))
    first.save(path := tmp_path / "moving.jpg", "GIF", append_images=[second])
    studio.open(path)
    studio.press("1:1")
    choice = studio.page.get_by_label("Format")
    assert choice.locator("option").all_text_contents() == ["GIF", "PNG", "WebP", "AVIF"]
    for format in ("GIF", "WebP"):
        choice.select_option(label=format)
        studio.settle()
        downloaded = assert_command_repeats_download(studio, shell, tmp_path)
        with Image.open(downloaded) as result:
            assert (result.format, result.n_frames) == (format.upper(), 2)
        assert downloaded.name == f"moving_40x40.{format.lower()}"


def test_a_name_keeps_its_combining_marks(studio, photo, shell, tmp_path):
    stem = "\u0924\u0938\u094d\u0935\u0940\u0930 \u0e23\u0e39\u0e1b cafe\u0301"
    studio.give("drop", photo, f"{stem}.jpg")
    studio.press("1:1")
    assert assert_command_repeats_download(studio, shell, tmp_path).name == f"{stem}_160x160.jpg"


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("noext", "noext.jpg"),
        (".hidden.jpg", "_hidden.jpg"),
        ("a:b?.jpg", "a_b_.jpg"),
        ("two  gaps..PNG", "two _gaps_.PNG"),
        ("[Al's] R&D #1!.jpeg", "[Al's] R&D #1!.jpeg"),
        pytest.param("\xe9" * 125 + ".jpg", "\xe9" * 90 + ".jpg", id="long"),
    ],
)
def test_the_picture_is_saved_under_the_name_that_the_command_reads(
    studio, photo, shell, tmp_path, name, saved
):
    studio.give("drop", photo, name)
    studio.paint("Protect", (0.5, 0.5))
    assert_command_repeats_download(studio, shell, tmp_path)
    assert (tmp_path / saved).read_bytes() == photo.read_bytes()


def test_a_size_that_the_format_cannot_hold_is_refused_at_once(studio, tmp_path):
    Image.new("L", (17000, 20)).save(tmp_path / "long.png")
    studio.open(tmp_path / "long.png")
    studio.page.get_by_label("Format").select_option(label="WebP")
    studio.settle()
    assert "17000x20 is too large for WebP" in studio.error
    expect(studio.page.locator("#download")).to_be_disabled()
    studio.page.get_by_label("Format").select_option(label="PNG")
    assert studio.save(tmp_path).name == "long_w17000.png"


@pytest.mark.parametrize("way", ["double click", "held key", "two presses"])
def test_one_wish_for_a_download_makes_one_copy(studio, photo, endless, tmp_path, way):
    page = studio.page
    studio.open(photo)
    studio.press("1:1")
    if way == "two presses":
        endless.width = 160
        studio.keys("Control+s", "Control+s")
        endless.width = None
        studio.collect(tmp_path)
    else:
        # The first is done before the second comes. Firefox's driver never counts or repeats.
        studio.save(tmp_path)
        if way == "double click":
            page.dispatch_event("#download", "click", {"detail": 2})
        else:
            page.dispatch_event("body", "keydown", {"key": "s", "ctrlKey": True, "repeat": True})
    studio.press("4:5")
    assert studio.save(tmp_path).name == "photo_128x160.jpg"


def test_removing_and_resizing_together_keeps_the_subsampling(studio, photo, shell, tmp_path):
    studio.open(photo)
    studio.paint("Remove", *BLOCK)
    studio.press("1:1")
    with Image.open(assert_command_repeats_download(studio, shell, tmp_path)) as result:
        assert JpegImagePlugin.get_sampling(result) == 2  # 4:2:0, as the photo is.
