"""What the codecs that use Pillow share."""

import contextlib
import threading
import warnings
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageFile

from seamcarve.files.palette import opaque_palette
from seamcarve.image.pixels import Array

_settings = threading.RLock()


@contextlib.contextmanager
def opening() -> Iterator[None]:
    """Open a file without Pillow's warnings, or its size limit, which is lower than ours.

    Both are settings of the whole process, so they are changed by one thread at a time, briefly.
    """
    with _settings, warnings.catch_warnings(action="ignore"):
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = limit


@contextlib.contextmanager
def buffering(size: int) -> Iterator[None]:
    """Save with a buffer of this size. A progressive JPEG fails if it outgrows Pillow's guess."""
    with _settings:
        usual, ImageFile.MAXBLOCK = ImageFile.MAXBLOCK, max(size, ImageFile.MAXBLOCK)
        try:
            yield
        finally:
            ImageFile.MAXBLOCK = usual


def plain_mode(image: Image.Image) -> str:
    """The mode that shows the same with no palette and no packed bits."""
    if image.mode in ("L", "LA", "I;16"):
        return image.mode
    return "L" if image.mode == "1" else "RGBA" if image.has_transparency_data else "RGB"


def pixel_bytes(image: Image.Image) -> int:
    return 2 if (mode := plain_mode(image)) == "I;16" else len(mode)


def pixels_of(image: Image.Image) -> Array:
    mode = plain_mode(image)
    return np.asarray(image if image.mode == mode else image.convert(mode))


def palette_of(image: Image.Image) -> Array | None:
    return opaque_palette(bytes(image.getpalette() or ())) if image.mode == "P" else None
