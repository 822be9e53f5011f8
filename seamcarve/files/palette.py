"""Pixels as indices into at most 256 colours, exactly."""

from typing import NamedTuple

import numpy as np

from seamcarve.files.compositing import with_alpha
from seamcarve.files.picture import Picture
from seamcarve.image.pixels import Array
from seamcarve.native.kernel import Kernel

MAX_COLOURS = 256
_index_colours = Kernel("files.palette", "index_colours")


class Indexed(NamedTuple):
    indices: Array  # uint8, one for each pixel
    palette: Array  # Nx4 RGBA

    @property
    def bits(self) -> int:
        """How many an index needs."""
        return max(len(self.palette) - 1, 1).bit_length()


def as_words(pixels: Array) -> Array:
    """8-bit RGB or RGBA pixels as one uint32 each."""
    rgba = pixels if pixels.shape[-1] == 4 else with_alpha(pixels)
    return np.ascontiguousarray(rgba).view(np.uint32)[..., 0]


def as_colours(words: Array) -> Array:
    return words[..., None].view(np.uint8)


def index_exactly(words: Array, preferred: Array | None) -> Indexed | None:
    """Index the colours, if they fit. The `preferred` palette keeps its order if there is room."""
    indices = np.empty(words.shape, np.uint8)
    empty = np.empty((0, 4), np.uint8)
    for start in [empty] if preferred is None else [preferred, empty]:
        if (palette := look_up(words, start, indices, grow=True)) is not None:
            return Indexed(indices, palette)
    return None


def index_like_source(picture: Picture) -> Indexed | None:
    """Every frame's indices, stacked, if the source had a palette and the colours still fit one."""
    if picture.palette is None or picture.channels < 3 or picture.frames[0].dtype != np.uint8:
        return None
    words = np.stack([as_words(frame) for frame in picture.frames])
    return index_exactly(words, source_colours(picture))


def source_colours(picture: Picture) -> Array:
    """The source's palette, made opaque if the picture has been."""
    assert picture.palette is not None
    return picture.palette if picture.has_alpha else with_alpha(picture.palette[None, :, :3])[0]


def look_up(words: Array, palette: Array, indices: Array, *, grow: bool) -> Array | None:
    """Set the index of each colour in `palette`. With `grow`, add the others, or return None."""
    room = np.zeros(MAX_COLOURS, np.uint32)
    as_colours(room)[: len(palette)] = palette
    slots = np.empty(16 * MAX_COLOURS, np.int16)
    count = _index_colours(words.ravel(), room, len(palette), slots, indices.ravel(), int(grow))
    return None if count < 0 else as_colours(room[:count])


def opaque_palette(rgb: bytes | Array) -> Array:
    """A table of RGB triples as a palette."""
    return with_alpha(np.frombuffer(rgb, np.uint8).reshape(1, -1, 3))[0, :MAX_COLOURS]
