"""The best 256 colours for pixels that have more."""

import itertools

import numpy as np
from PIL import Image

from seamcarve.files import palette
from seamcarve.image.pixels import Array

_SAMPLE = 1 << 15
# Black, white and the pure hues are kept exact: text, lines and overlays are drawn in them.
_PURE = palette.opaque_palette(bytes(itertools.chain(*itertools.product((0, 255), repeat=3))))


def quantise(words: Array, clear: int) -> palette.Indexed:
    """Index HxW colours, which are opaque but for the one value `clear`."""
    distinct, counts = np.unique(words, return_counts=True)
    reserved = np.isin(distinct, [clear, *palette.as_words(_PURE)])
    room = palette.MAX_COLOURS - int(reserved.sum())
    commonest = np.argsort(np.where(reserved, 0, -counts), kind="stable")[:room]
    # A picture that was indexed before keeps its own colours, and has been dithered already.
    was_indexed = 2 * counts[commonest].sum() > counts[~reserved].sum()
    if was_indexed:
        chosen = palette.as_colours(distinct[commonest])
    else:
        chosen = _median_cut(words[words != clear], room)
    colours = np.vstack([chosen, palette.as_colours(distinct[reserved])])
    colours = colours[np.argsort(colours[:, 3] == 0, kind="stable")]  # the clear one goes last
    table = Image.new("P", (1, 1))
    table.putpalette(colours[colours[:, 3] > 0, :3].tobytes())
    dither = Image.Dither.NONE if was_indexed else Image.Dither.FLOYDSTEINBERG
    indices = np.array(_image(words).quantize(palette=table, dither=dither))
    # Pillow's look-up is approximate, even for a colour that is in the table.
    palette.look_up(words, colours, indices, grow=False)
    return palette.Indexed(indices, colours)


def _median_cut(words: Array, count: int) -> Array:
    sample = words[np.linspace(0, len(words) - 1, min(_SAMPLE, len(words)), dtype=np.intp)]
    reduced = _image(sample[None]).quantize(count, Image.Quantize.MEDIANCUT)
    return palette.opaque_palette(bytes(reduced.getpalette() or ()))[:count]


def _image(words: Array) -> Image.Image:
    return Image.frombytes("RGB", words.shape[::-1], words.tobytes(), "raw", "RGBX")
