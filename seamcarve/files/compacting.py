"""Scaling makes new colours. A picture made smaller goes back to few, or its file would grow."""

from dataclasses import replace

import numpy as np

from seamcarve.files import palette
from seamcarve.files.picture import Picture
from seamcarve.files.samples import narrow, to_depth, widen
from seamcarve.image.pixels import Array

_INVISIBLE_ERROR = 4  # RMS, of 255
_PATCH = 8  # pixels across, over which the eye averages dots
_TONE_ERROR = 8  # RMS over such patches


def compact(picture: Picture) -> Picture:
    """The picture in its source's few greys, or in its palette where that does not show."""
    source = picture.source_size
    if not source or source == picture.size or min(np.subtract(source, picture.size)) < 0:
        return picture
    if picture.frames[0].dtype != np.uint8:
        return picture
    if picture.channels == 1 and picture.bits in (1, 2, 4):
        bits = picture.bits
        return replace(picture, frames=[_few_greys(frame, bits) for frame in picture.frames])
    if picture.palette is None or picture.channels < 3:
        return picture
    colours = palette.source_colours(picture)
    words = np.stack([palette.as_words(frame) for frame in picture.frames])
    exact = palette.index_exactly(words, colours)
    if exact and len(exact.palette) <= len(colours):
        return picture
    distinct = palette.as_colours(np.unique(palette.as_words(colours)))  # tables are often padded
    indexed = _two_colours(words, distinct) if len(distinct) == 2 else None
    if indexed is None:
        from seamcarve.files.quantising import extend

        indexed = extend(words, colours, _INVISIBLE_ERROR)
    if indexed is None:
        return picture
    frames = indexed.palette[:, : picture.channels].take(indexed.indices, axis=0)
    return replace(picture, frames=list(frames), palette=indexed.palette)


def _few_greys(frame: Array, bits: int) -> Array:
    if bits == 1 and narrow(frame, bits) is None:
        return _binarise(frame) * np.uint8(255)
    return widen(to_depth(frame, bits), bits)


def _two_colours(words: Array, colours: Array) -> palette.Indexed | None:
    """A scan that was stored with a palette, if all its pixels are blends of the two colours."""
    first, second = colours.astype(np.float32)
    if colours[:, 3].min() < 255:
        return None
    step, offsets = second - first, palette.as_colours(words) - first
    shares = (offsets @ step / (step @ step)).clip(0, 1)
    if np.abs(offsets - shares[..., None] * step).max() > 2 * _INVISIBLE_ERROR:
        return None
    greys = np.rint(255 * shares).astype(np.uint8)
    return palette.Indexed(np.stack([_binarise(grey) for grey in greys]).view(np.uint8), colours)


def _binarise(grey: Array) -> Array:
    """Black or white for each pixel, with as much ink as before, so that thin strokes survive."""
    from PIL import Image

    image = Image.fromarray(grey)
    counts = np.array(image.histogram())
    ink = counts @ np.linspace(1, 0, 256)
    light: Array = grey > min(np.abs(counts.cumsum() - ink).argmin(), 254)
    cut = Image.fromarray(light * np.uint8(255))
    tones = np.asarray(cut.reduce(_PATCH), float) - np.asarray(image.reduce(_PATCH))
    if np.sqrt(np.mean(tones**2)) <= _TONE_ERROR:
        return light
    # Halftones, or print too small for a threshold.
    return np.where(grey % 255 == 0, grey, np.asarray(image.convert("1").convert("L"))) > 0
