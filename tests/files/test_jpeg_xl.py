"""cjxl writes the sources, and djxl and jxlinfo say what a viewer makes of a file."""

import re

import imagecodecs
import numpy as np
import pytest

from seamcarve.files import Metadata, Picture, to_screen
from tests.files.conftest import run
from tests.files.pictures import ramp, read, shown, write

DEEP = ramp().astype(np.uint16) * 40 + 25_000
PROPHOTO = imagecodecs.cms_profile(
    "rgb",
    whitepoint=[0.3457, 0.3585, 1],
    primaries=[0.7347, 0.2653, 1, 0.1596, 0.8404, 1, 0.0366, 0.0001, 1],
    transferfunction=np.linspace(0, 1, 256, dtype=np.float32) ** 1.8,
)
GREY = imagecodecs.cms_profile(
    "gray",
    whitepoint=[0.3457, 0.3585, 1],
    transferfunction=np.linspace(0, 1, 64, dtype=np.float32) ** 1.5 * 0.95,
)


def coded(libjxl, space, *options):
    return libjxl(write(DEEP, "ppm").data, "ppm", "-x", f"color_space={space}", *options)


def on_screen(data):
    return shown(to_screen(read(data)).frames[0])


@pytest.mark.parametrize("target", ["jxl", "png", "jpg", "avif"])
@pytest.mark.parametrize("distance", ["0", "0.5"])
def test_the_curve_of_bt709_is_not_taken_for_srgbs(libjxl, target, distance):
    value = DEEP / 65535
    light = np.where(value < 0.081, value / 4.5, ((value + 0.099) / 1.099) ** (1 / 0.45))
    data = write(read(coded(libjxl, "RGB_D65_SRG_Rel_709", "-d", distance)), target).data
    assert np.abs(on_screen(data)[..., :3] - 255 * (1.055 * light ** (1 / 2.4) - 0.055)).mean() < 2


@pytest.mark.parametrize("distance", ["0", "0.5"])
@pytest.mark.parametrize(
    ("curve", "nits"), [("Lin", 4000), ("PeQ", 1000), ("HLG", 600), ("SRG", 100)]
)
def test_the_intensity_target_is_kept(libjxl, tmp_path, curve, nits, distance):
    source = coded(libjxl, f"RGB_D65_202_Rel_{curve}", f"--intensity_target={nits}", "-d", distance)
    (tmp_path / "out.jxl").write_bytes(data := write(read(source), "jxl", strip=True).data)
    assert (
        float(
            re.findall(rb"intensity_target: (\S+)", run("jxlinfo", "-v", tmp_path / "out.jxl"))[0]
        )
        == nits
    )
    before, after = (imagecodecs.png_decode(libjxl(each, "jxl")) / 257 for each in (source, data))
    assert np.abs(before - after).mean() < 2.5


@pytest.mark.parametrize("quality", [None, 95])
@pytest.mark.parametrize("channels", [[0], [0, 1], [0, 1, 2], [0, 1, 2, 0]], ids=len)
def test_a_profile_with_no_name_and_its_numbers_come_back(quality, channels):
    frame, icc = (
        (ramp() // 2 + 60).take(channels, axis=2).squeeze(),
        GREY if len(channels) < 3 else PROPHOTO,
    )
    picture = read(write(Picture([frame], metadata=Metadata(icc=icc)), "jxl", quality=quality).data)
    assert (picture.metadata.icc, picture.frames[0].dtype) == (icc, np.uint8)
    assert np.abs(picture.frames[0] - frame.astype(int)).mean() <= (2 if quality else 0)
