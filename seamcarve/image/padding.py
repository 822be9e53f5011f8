"""The step that adds ground around a picture, and the test for ground that can be continued."""

from typing import Literal, NamedTuple

import numpy as np

from seamcarve.base.sizes import Axis, Box, Ratio, Size
from seamcarve.image.pixels import Array, full_scale
from seamcarve.image.raster import Raster
from seamcarve.image.steps import Crop, Scale
from seamcarve.kernels.image.layout import LUMA_WEIGHTS

_BLUR_CELLS = 14  # along the result's longer side
# Ground is plain if nearly all of a strip this deep, as a share of the side, is this level.
_STRIP, _NEARLY_ALL, _LEVEL = 0.01, 0.995, 3.5 / 255


# More of the picture's own edges, its blur, or RGBA from 0 to 255.
Fill = Literal["edge", "blur"] | tuple[int, ...]


class Pad(NamedTuple):
    box: Box  # Where the picture goes.
    after: Size
    fill: Fill = "edge"

    @property
    def means(self) -> Literal["padded"]:
        return "padded"

    @property
    def before(self) -> Size:
        return Size(self.box.width, self.box.height)

    def paint(self, picture: Raster) -> list[Array]:
        if self.fill == "edge":
            return [self._around(frame, "edge") for frame in picture.frames]
        if self.fill == "blur":
            grounds = _blurred(picture, self.after)
        else:
            shape = *self.after.shape, *picture.frames[0].shape[2:]
            grounds = [np.full(shape, _pixel(self.fill, picture)) for _ in picture.frames]
        for ground, frame in zip(grounds, picture.frames, strict=True):
            ground[self.box.slices] = frame
        return grounds

    def carry(self, layer: Array) -> Array:
        return self._around(layer, "constant")

    def trace_back(self, layer: Array) -> Array:
        return Crop(self.after, self.box).carry(layer)

    def _around(self, array: Array, mode: Literal["edge", "constant"]) -> Array:
        sides = zip(self.box.slices, self.after.shape, strict=True)
        margins = [(inside.start, length - inside.stop) for inside, length in sides]
        return np.pad(array, margins + [(0, 0)] * (array.ndim - 2), mode)


def plain_ends(picture: Raster, axis: Axis) -> tuple[bool, bool]:
    """Whether the first line along `axis`, and the last, could be repeated without showing."""
    length = picture.length(axis)
    inward = np.linspace(0, min(max(_STRIP * length, 2), length - 1), 4).round().astype(int)
    black, white = picture.shown_range()

    def plain(frame: Array, places: Array) -> bool:
        strip = np.atleast_3d(frame).take(places, axis).swapaxes(0, axis)
        alpha = np.nan_to_num(strip[..., -1:]).clip(0, None) / full_scale(strip.dtype)
        strip = (np.nan_to_num(strip).clip(black, white) / 2 - black / 2) / (white / 2 - black / 2)
        if picture.has_alpha:
            strip[..., -1] = 1
            strip *= np.minimum(alpha, 1)
        level = np.abs(strip[1:] - strip[0]).max(axis=(0, 2)) <= _LEVEL
        # Grain would be drawn out into streaks. A few hard edges, as of a page's bars, are fine.
        smooth = np.abs(np.diff(strip[0], axis=0)).max(axis=1) <= _LEVEL / 3
        return bool(level.mean() >= _NEARLY_ALL and smooth.sum() >= 0.9 * len(smooth))

    first, last = (
        length > 2 and all(plain(frame, places) for frame in picture.frames)
        for places in (inward, length - 1 - inward)
    )
    return first, last


def _pixel(colour: tuple[int, ...], picture: Raster) -> Array:
    """The nearest that the picture's channels can hold. Without alpha, it lies on white."""
    rgba = np.array(colour) / 255
    values = rgba[:3] if picture.has_alpha else 1 - (1 - rgba[:3]) * rgba[3]
    if picture.cmyk:
        values = np.append(1 - values / values.max() if values.any() else values, 1 - values.max())
    elif picture.channels < 3:
        values = np.array([np.average(values, weights=LUMA_WEIGHTS)])
    dtype, (black, white) = picture.frames[0].dtype, picture.value_range()
    alpha = rgba[3:][: picture.has_alpha] * full_scale(dtype)
    return np.asarray(
        np.append(black * (1 - values) + white * values, alpha) + 0.5 * (dtype.kind != "f"), dtype
    )


def _blurred(picture: Raster, size: Size) -> list[Array]:
    """The middle of each frame, enlarged to cover `size`, and far out of focus."""
    width = min(Ratio(*size).of(picture.height), picture.width)
    height = min(Ratio(*size.shape).of(picture.width), picture.height)
    box = Box((picture.width - width) // 2, (picture.height - height) // 2, width, height)
    tiny = Size(*(Ratio(_BLUR_CELLS, max(size)).of(side) for side in size))
    for step in (Crop(picture.size, box), Scale(Size(width, height), tiny)):
        picture = picture.alike(*step.paint(picture))
    return Scale(tiny, size).paint(picture.alike(*map(_softened, picture.frames)))


def _softened(frame: Array) -> Array:
    """Or Lanczos would ring, and show the grid."""
    values = np.nan_to_num(frame).astype(np.float64) / 16
    for axis in Axis:
        places = np.arange(frame.shape[axis])
        values = np.sum([values.take(places + n, axis, mode="clip") for n in (-1, 0, 0, 1)], axis=0)
    return np.asarray(values + 0.5 * (frame.dtype.kind != "f"), frame.dtype)
