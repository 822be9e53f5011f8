"""Pixels as a browser's canvas takes them: 8-bit sRGB, and no more of them than it can use."""

import contextlib
import io
import math
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image, ImageCms

from seamcarve import files
from seamcarve.base.sizes import Size
from seamcarve.files.samples import to_dtype
from seamcarve.image.pixels import Array, size_of
from seamcarve.studio.worker import Reply

STILL_PIXELS = 4_200_000
_LONGEST_CANVAS = 8192


def reduction(size: Size, pixels: int) -> float:
    """The scale, of 1 at most, that brings a picture down to this many pixels."""
    return min(1, math.sqrt(pixels / math.prod(size)), _LONGEST_CANVAS / max(size))


def scaled(size: Size, scale: float) -> Size:
    return Size(*(max(1, round(length * scale)) for length in size))


def in_srgb(page: files.Picture, frame: Array, size: Size | None = None) -> Array:
    """A frame in the colours of `page` as RGB or RGBA, at `size` or else fit to be a still."""
    page = files.to_rgb(replace(page, frames=[frame]))
    size = size or scaled(size_of(frame), reduction(size_of(frame), STILL_PIXELS))
    image = Image.fromarray(to_dtype(page.frames[0], np.dtype(np.uint8)))
    image = image.resize(size, Image.Resampling.HAMMING, reducing_gap=1.5)
    # With a damaged profile the picture is taken for sRGB, as a browser would take it.
    with contextlib.suppress(ImageCms.PyCMSError, OSError):
        profile = ImageCms.ImageCmsProfile(io.BytesIO(page.metadata.icc))
        if "sRGB" not in ImageCms.getProfileDescription(profile):
            ImageCms.profileToProfile(image, profile, ImageCms.createProfile("sRGB"), inPlace=True)
    return np.asarray(image)


def reply(pixels: Array, attached: bytes = b"", **facts: Any) -> Reply:
    """RGBA rows, followed by whatever is attached."""
    rows = Image.fromarray(pixels).convert("RGBA").tobytes()
    return Reply({**size_of(pixels)._asdict(), **facts}, rows + attached)
