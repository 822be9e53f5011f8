"""The format and the name of what the page downloads."""

from PIL import Image, JpegImagePlugin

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


def test_removing_and_resizing_together_keeps_the_subsampling(studio, photo, shell, tmp_path):
    studio.open(photo)
    studio.paint("Remove", *BLOCK)
    studio.press("1:1")
    with Image.open(assert_command_repeats_download(studio, shell, tmp_path)) as result:
        assert JpegImagePlugin.get_sampling(result) == 2  # 4:2:0, as the photo is.
