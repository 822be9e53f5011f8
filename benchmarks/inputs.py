"""The pictures that are timed. Photos come from Debian's mate-backgrounds."""

import functools
import itertools
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

_SCRATCH = tempfile.TemporaryDirectory(prefix="seamcarve-benchmarks-")
FOLDER = Path(_SCRATCH.name)
PHOTOS = Path("/usr/share/backgrounds/mate/nature")
SMALL, MEDIUM, LARGE, HUGE = (600, 407), (1920, 1080), (4000, 3000), (8000, 6000)


@functools.cache
def picture(kind: str, size: tuple[int, int]) -> str:
    """The name of a JPEG in FOLDER. `kind` is noise, flat, screenshot or the name of a photo."""
    name = f"{kind}-{size[0]}x{size[1]}.jpg"
    draw(kind, size).save(FOLDER / name, quality=95, subsampling="4:2:0")
    return name


def pixels(name: str) -> np.ndarray:
    return np.asarray(Image.open(FOLDER / name))


def label(size: tuple[int, int]) -> str:
    return f"{size[0]}x{size[1]}"


def draw(kind: str, size: tuple[int, int]) -> Image.Image:
    if kind == "noise":
        return Image.fromarray(
            np.random.default_rng(0).integers(0, 256, (*size[::-1], 3), np.uint8)
        )
    if kind == "flat":
        return Image.new("RGB", size, (90, 120, 200))
    if kind == "screenshot":
        return _screenshot(size)
    photo = Image.open(PHOTOS / f"{kind}.jpg")
    if size[0] <= photo.width and size[1] <= photo.height:
        return ImageOps.fit(photo, size, Image.Resampling.LANCZOS)
    # Mirrored copies keep a real photo's grain, which enlarging would smooth away.
    more = [(0, max(0, size[1] - photo.height)), (0, max(0, size[0] - photo.width)), (0, 0)]
    return Image.fromarray(np.pad(np.asarray(photo), more, "symmetric")[: size[1], : size[0]])


def _screenshot(size: tuple[int, int]) -> Image.Image:
    image, random = Image.new("RGB", size, "white"), np.random.default_rng(0)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(15)
    pen.rectangle((0, 0, size[0], 40), (40, 50, 70))
    for x, y in itertools.product(range(60, size[0], 800), range(70, size[1], 24)):
        pen.text(
            (x, y),
            " ".join(map(hex, random.integers(0, 1 << 20, random.integers(7)))),
            "black",
            font,
        )
    return image
