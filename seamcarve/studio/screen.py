"""Pixels as a browser's canvas takes them: 8-bit sRGB, and no more of them than it can use."""

import math
from dataclasses import replace
from typing import Any

from PIL import Image

from seamcarve import files
from seamcarve.base.sizes import Size
from seamcarve.image.pixels import Array
from seamcarve.image.raster import Raster
from seamcarve.image.steps import Scale
from seamcarve.studio.worker import Reply

STILL_PIXELS = 4_200_000
_LONGEST_CANVAS = 8192


def reduction(size: Size, pixels: int) -> float:
    """The scale, of 1 at most, that brings a picture down to this many pixels."""
    return min(1, math.sqrt(pixels / math.prod(size)), _LONGEST_CANVAS / max(size))


def scaled(size: Size, scale: float) -> Size:
    return Size(*(max(1, round(length * scale)) for length in size))


def shrunk(picture: Raster, size: Size) -> Array:
    """The first frame, at this size."""
    first = picture.alike(picture.frames[0])
    return first.frames[0] if size == first.size else Scale(first.size, size).paint(first)[0]


def reply(frame: Array, page: files.Picture | None = None, most: int = 0, **facts: Any) -> Reply:
    """RGBA rows of a frame that is in the colours of `page`, or else in sRGB."""
    picture = replace(page, frames=[frame]) if page else files.Picture([frame])
    size = scaled(picture.size, reduction(picture.size, most or STILL_PIXELS))
    (pixels,) = files.to_screen(replace(picture, frames=[shrunk(picture, size)])).frames
    return Reply({**size._asdict(), **facts}, Image.fromarray(pixels).convert("RGBA").tobytes())
