"""What is sent to be looked at."""

import io

import imagecodecs
import numpy as np
from PIL import Image

from seamcarve.studio import drafts, screen
from tests.studio.client import pixels_of, stroke


def test_a_large_picture_is_previewed_small_and_downloaded_in_full(client, photo, monkeypatch):
    monkeypatch.setattr(drafts, "DRAFT_PIXELS", 60 * 40)
    monkeypatch.setattr(screen, "STILL_PIXELS", 120 * 80)
    client.open(photo.read_bytes(), "photo.jpg")
    # The speck is too small to show in the draft.
    edit = {"strokes": [stroke("protect", 0.1, (0, 0))]}
    assert pixels_of(client.ask("width", **edit)).shape == (40, 60, 4)
    assert pixels_of(client.ask("after", **edit)).shape == (80, 120, 4)
    assert Image.open(io.BytesIO(client.ask("download", **edit)["data"])).size == (240, 160)


def test_a_draft_has_no_seam_through_protected_paint(client, photo):
    client.open(photo.read_bytes(), "photo.jpg")
    draft = client.ask("width", strokes=[stroke("protect", 20, (120, 80))])
    order = np.frombuffer(draft["data"], np.uint16, offset=4 * 240 * 160).reshape(160, 240)
    assert 0 < draft["seams"] <= 200
    assert order[70:90, 110:130].min() >= draft["seams"]


def test_a_colour_profile_is_applied_for_the_screen(client):
    file, profile = io.BytesIO(), imagecodecs.cms_profile("adobergb")
    Image.new("RGB", (8, 8), (100, 160, 100)).save(file, "PNG", icc_profile=profile)
    client.open(file.getvalue(), "wide.png")
    red, green, _, _ = pixels_of(client.ask("before"))[0, 0]
    assert red < 80 < 155 < green
