"""What the browser tests read off the page and its files."""

import base64
import io

import numpy as np
from PIL import Image

BLOCK = (0.25, 0.47), (0.25, 0.53)  # A stroke over the photo's magenta block.


def shown(studio, canvas="#picture", mode="RGB"):
    address = studio.page.locator(canvas).evaluate("canvas => canvas.toDataURL()")
    return read(io.BytesIO(base64.b64decode(address.partition(",")[2])), mode)


def paint_shown(studio):
    return shown(studio, "#paint", "RGBA")[..., 3] > 127


def read(file, mode="RGB"):
    return np.array(Image.open(file).convert(mode))


def magenta(pixels):
    return (pixels[..., 0] > 200) & (pixels[..., 1] < 60) & (pixels[..., 2] > 200)


def assert_command_repeats_download(studio, shell, folder):
    """`folder` is where the shell runs."""
    for name in ("picture", "protect", "remove", "moved"):
        if studio.page.is_visible(button := f"[data-input={name}]"):
            studio.save(folder, button)
    downloaded = studio.save(folder / "downloads")
    assert (ran := shell(studio.command)).returncode == 0, ran.stderr
    assert (folder / downloaded.name).read_bytes() == downloaded.read_bytes()
    return downloaded
