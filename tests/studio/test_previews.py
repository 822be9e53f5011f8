"""What is sent to be looked at."""

import io

import imagecodecs
import numpy as np
from PIL import Image

from seamcarve.studio import results, screen
from tests.studio.client import pixels_of, stroke
from tests.studio.looking import magenta


def test_a_large_picture_is_previewed_small_and_downloaded_in_full(client, photo, monkeypatch):
    monkeypatch.setattr(results, "DRAFT_PIXELS", 60 * 40)
    monkeypatch.setattr(screen, "STILL_PIXELS", 120 * 80)
    client.open(photo.read_bytes(), "photo.jpg")
    # The speck is too small to show in the draft.
    edit = {"paint": [stroke("protect", 0.1, (0, 0))]}
    assert pixels_of(client.ask("draft", **edit)).shape == (40, 60, 4)
    assert pixels_of(client.ask("after", **edit)).shape == (80, 120, 4)
    assert Image.open(io.BytesIO(client.ask("download", **edit)["data"])).size == (240, 160)


def test_a_draft_keeps_protected_paint(client, photo, monkeypatch):
    monkeypatch.setattr(results, "DRAFT_PIXELS", 120 * 80)
    client.open(photo.read_bytes(), "photo.jpg")
    edit = {"method": "carve", "paint": [stroke("protect", 40, (120, 80))]}
    row = pixels_of(client.ask("draft", **edit))[40, 42:78]
    assert row.tobytes() in client.ask("draft", width=90, **edit)["data"]
    assert "out of reach" in client.ask("draft", width=60, **edit)["error"]


def test_a_draft_follows_the_subject_of_the_full_picture(client, samples, monkeypatch):
    """In so small a copy, no face could be found."""
    monkeypatch.setattr(results, "DRAFT_PIXELS", 40 * 40)
    client.open((samples / "astronaut.jpg").read_bytes(), "astronaut.jpg")
    draft, after = (pixels_of(client.ask(job, height=256)) for job in ("draft", "after"))
    shrunk = Image.fromarray(after).resize((40, 20), Image.Resampling.LANCZOS)
    assert np.abs(draft.astype(int) - shrunk).mean() < 10


def test_a_draft_follows_each_new_focus(client, photo, monkeypatch):
    monkeypatch.setattr(results, "DRAFT_PIXELS", 120 * 80)
    client.open(photo.read_bytes(), "photo.jpg")
    left, right = (
        pixels_of(client.ask("draft", width=80, method="crop", focus=focus))
        for focus in ("40,40,40,80", "180,40,40,80")
    )
    assert (magenta(left).any(), magenta(right).any()) == (True, False)


def test_a_small_result_of_a_large_jpeg_is_the_commands(client, photo, cli, here):
    Image.open(photo).resize((1920, 1280)).save("large.jpg")
    client.open((here / "large.jpg").read_bytes(), "large.jpg")
    edit = {"width": 200, "height": 200, "format": ".png"}
    (record,) = cli("large.jpg --width 200 --height 200 -o out.png --json").records
    assert client.ask("download", **edit)["data"] == (here / "out.png").read_bytes()
    after = client.ask("after", **edit)
    assert np.array_equal(pixels_of(after)[..., :3], Image.open("out.png"))
    assert after["report"]["scaled"] == record["scaled"]


def test_a_colour_profile_is_applied_for_the_screen(client):
    file, profile = io.BytesIO(), imagecodecs.cms_profile("adobergb")
    Image.new("RGB", (8, 8), (100, 160, 100)).save(file, "PNG", icc_profile=profile)
    client.open(file.getvalue(), "wide.png")
    red, green, _, _ = pixels_of(client.ask("before"))[0, 0]
    assert red < 80 < 155 < green
