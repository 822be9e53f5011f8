"""Padding shows as the colour that was asked for, whatever the picture's numbers stand for."""

import io

import imagecodecs
import numpy as np
import pytest
from PIL import Image, ImageCms

from seamcarve.base.sizes import Box
from seamcarve.files import Metadata, Picture, to_screen
from seamcarve.files.framing import framed
from tests.files.pictures import noise

BOX, BRAND, GREY = Box(0, 4, 26, 10), (200, 60, 90, 255), (100, 100, 100, 255)
P3 = imagecodecs.cms_profile(
    "rgb",
    whitepoint=[0.3127, 0.329, 1],
    primaries=[0.68, 0.32, 1, 0.265, 0.69, 1, 0.15, 0.06, 1],
    gamma=1.8,
)
LINEAR = (b"gAMA", (100_000).to_bytes(4))


def test_under_a_wide_profile_as_pillow_shows_it():
    (frame,) = framed(Picture([noise()], metadata=Metadata(icc=P3)), BOX, BRAND).frames
    srgb = ImageCms.createProfile("sRGB")
    shown = ImageCms.profileToProfile(Image.fromarray(frame), io.BytesIO(P3), srgb)
    assert shown.getpixel((0, 0)) == pytest.approx(BRAND[:3], abs=2)
    assert np.array_equal(frame[BOX.slices], noise()[BOX.slices])


@pytest.mark.parametrize("colour", [BRAND, GREY, (0, 0, 0, 255), (200, 60, 90, 100)])
@pytest.mark.parametrize("channels", [1, 2, 3, 4, "cmyk"])
@pytest.mark.parametrize(
    "metadata",
    [Metadata(), Metadata(gamma=(LINEAR,)), *(Metadata(cicp=(9, curve)) for curve in (16, 18))],
)
def test_in_any_channels_and_under_any_tag(metadata, channels, colour):
    cmyk = channels == "cmyk"
    frame = noise(4 if cmyk else channels, np.uint16)
    picture = Picture([frame], cmyk, metadata=Metadata() if cmyk else metadata)
    corner = to_screen(framed(picture, BOX, colour)).frames[0][0, 0].tolist()
    assert [*corner, 255][:4] == pytest.approx(colour, abs=1)


@pytest.mark.parametrize(("transfer", "level"), [(16, 0.58), (18, 0.75)])
def test_white_in_hdr_is_the_reference_white_of_bt_2408(transfer, level):
    picture = Picture([noise(3, np.uint16)], metadata=Metadata(cicp=(9, transfer)))
    corner = framed(picture, BOX, (255,) * 4).frames[0][0, 0]
    assert corner / 65535 == pytest.approx([level] * 3, abs=0.002)


def test_grey_stays_grey_for_a_grey():
    assert framed(Picture([noise(1)]), BOX, GREY).frames[0][0, 0] == 100
