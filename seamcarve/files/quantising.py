"""The best 256 colours for pixels that have more."""

import itertools

import numpy as np
from PIL import Image

from seamcarve.files import palette
from seamcarve.image.pixels import Array

_SAMPLE = 1 << 14
_ROUNDS = 4
_FLAT = 0.01  # a colour that covers this share is a ground or a fill, where any error would show
# Black, white and the pure hues are kept exact: text, lines and overlays are drawn in them.
_PURE = palette.opaque_palette(bytes(itertools.chain(*itertools.product((0, 255), repeat=3))))


def quantise(words: Array, wanted: Array, *, dither: bool) -> palette.Indexed:
    """Index the `wanted` pixels of HxW opaque colours, leaving an entry free for any others.

    With `dither`, errors are diffused, unless the picture is mostly in so few colours already.
    """
    distinct, counts = np.unique(words[wanted], return_counts=True)
    sample = _sample(words[wanted])
    exact = np.isin(distinct, palette.as_words(_PURE)) | (counts > _FLAT * counts.sum())
    room = palette.MAX_COLOURS - (not wanted.all())
    ranks = np.lexsort((-counts, ~exact))[:room]
    commonest = palette.as_colours(distinct[ranks])
    fitted = _fit(sample, commonest[: exact.sum()], room)
    # The commonest keep more pixels exact, which is worth a somewhat larger error in the others.
    colours = commonest if _rmse(sample, commonest) <= 1.5 * _rmse(sample, fitted) else fitted
    if not dither or colours is commonest:
        return palette.Indexed(_nearest_to_words(words, colours), colours)
    table = Image.new("P", (1, 1))
    table.putpalette(colours[:, :3].tobytes())
    # What is not wanted may be far from any colour, and its error would spill over.
    filled = np.where(wanted, words, palette.as_words(colours)[0])
    indices = np.array(_image(filled).quantize(palette=table))
    # Pillow's look-up is approximate, even for a colour that is in the table.
    palette.look_up(words, colours, indices, grow=False)
    return palette.Indexed(indices, colours)


def extend(words: Array, colours: Array, tolerance: float) -> palette.Indexed | None:
    """Index RGBA pixels by `colours` and few more, if the RMS error can be made tolerable."""
    sample = _sample(words.ravel())
    distinct, counts = np.unique(palette.as_words(sample), return_counts=True)
    grounds = np.setdiff1d(distinct[counts > 5 * _FLAT * len(sample)], palette.as_words(colours))
    colours = np.vstack([colours, palette.as_colours(grounds)])
    for count in 4, 16, palette.MAX_COLOURS:  # what 2, 4 and 8 bits can tell apart
        if len(colours) <= count:
            fitted = _fit(sample, colours, count)
            if _rmse(sample, fitted) <= tolerance:
                return palette.Indexed(_nearest_to_words(words, fitted), fitted)
    return None


def _sample(words: Array) -> Array:
    places = np.random.default_rng(0).integers(len(words), size=_SAMPLE)
    return palette.as_colours(words[places] if len(words) > _SAMPLE else words)


def _fit(sample: Array, fixed: Array, count: int) -> Array:
    """The `fixed` colours, and others up to `count`: a median cut, refined by k-means."""
    rest = sample[~np.isin(palette.as_words(sample), palette.as_words(fixed))]
    if len(fixed) >= count or not len(rest):
        return fixed
    boxes = np.asarray(_image(palette.as_words(rest)[None]).quantize(count - len(fixed)))[0]
    owners, colours = len(fixed) + boxes.astype(np.intp), fixed
    for _ in range(_ROUNDS):
        sizes = np.bincount(owners)[len(fixed) :, None]
        sums = np.column_stack([np.bincount(owners, channel)[len(fixed) :] for channel in rest.T])
        used = sizes[:, 0] > 0
        colours = np.vstack([fixed, np.rint(sums[used] / sizes[used]).astype(np.uint8)])
        owners = _nearest(rest, colours)
    return colours


def _premultiplied(colours: Array) -> Array:
    """Premultiplied, so that colours count as far as they can be seen."""
    points = colours.astype(np.float32)
    points[:, :3] *= points[:, 3:] / 255
    return np.rint(points)  # whole numbers, whose sums are the same in any order


def _nearest(pixels: Array, colours: Array) -> Array:
    points = _premultiplied(colours)
    half_squares = (points**2).sum(axis=1) / 2
    parts = (_premultiplied(pixels[at : at + 1024]) for at in range(0, len(pixels), 1024))
    return np.concatenate([(half_squares - part @ points.T).argmin(axis=1) for part in parts])


def _nearest_to_words(words: Array, colours: Array) -> Array:
    indices = np.zeros(words.shape, np.uint8)
    palette.look_up(words, colours, indices, grow=False)
    missing = palette.as_words(colours)[indices] != words
    if missing.any():
        distinct, places = np.unique(words[missing], return_inverse=True)
        indices[missing] = _nearest(palette.as_colours(distinct), colours)[places]
    return indices


def _rmse(sample: Array, colours: Array) -> float:
    """The root mean square, for each of red, green and blue."""
    difference = _premultiplied(sample) - _premultiplied(colours)[_nearest(sample, colours)]
    return float(np.sqrt((difference**2).sum(axis=1, dtype=float).mean() / 3))


def _image(words: Array) -> Image.Image:
    return Image.frombytes("RGB", words.shape[::-1], words.tobytes(), "raw", "RGBX")
