import io
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

import seamcarve
from seamcarve.files import Picture
from tests.files.pictures import noise, ramp, saved, write
from tests.pictures import load, save


@pytest.mark.parametrize(
    ("before", "option", "after"),
    [(True, None, True), (False, None, False), (False, True, True), (True, False, False)],
)
def test_a_jpeg_stays_as_it_was_unless_told(exiftool, before, option, after):
    source = saved(ramp(), "JPEG", progressive=before)
    data = seamcarve.resize_file(source, size="24x16", progressive=option).data
    assert exiftool.read(data)["File:EncodingProcess"] == (2 if after else 0)


@pytest.mark.parametrize(
    ("channels", "subsampling"), [(1, "420"), (3, "444"), (3, "422"), (3, "420"), (4, "444")]
)
@pytest.mark.parametrize("quality", [94, 100])
def test_it_has_the_pixels_of_a_baseline_jpeg_even_for_noise(channels, subsampling, quality):
    frame = noise(channels, height=300, width=301) // 128 * 255
    pictures = (
        Picture([frame], channels == 4, subsampling=subsampling, progressive=each)
        for each in (False, True)
    )
    one, many = (Image.open(io.BytesIO(write(p, "jpg", quality=quality).data)) for p in pictures)
    assert ("progressive" in one.info, "progressive" in many.info) == (False, True)
    assert np.array_equal(one, many)


@pytest.mark.skipif(not shutil.which("vips"), reason="needs vips")
@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize(("quality", "subsampling"), [(75, "420"), (95, "444")])
def test_ours_is_no_larger_than_libvips_best_but_for_its_jfif_segment(
    here, samples, progressive, quality, subsampling
):
    save(here / "in.ppm", photo := load(samples / "chelsea.jpg"))
    command = f"vips jpegsave in.ppm out.jpg --Q {quality} --strip --optimize-coding"
    command += f" --subsample-mode {'on' if subsampling == '420' else 'off'}"
    subprocess.run([*command.split(), *["--interlace"] * progressive], check=True)
    picture = Picture([photo], subsampling=subsampling, progressive=progressive)
    ours = write(picture, "jpg", quality=quality).data
    # libvips strips the JFIF segment too, by which some programs tell a JPEG.
    assert ours[2:11] == b"\xff\xe0\0\x10JFIF\0"
    assert len(ours) - 18 <= (here / "out.jpg").stat().st_size
