"""The steps that are not seams: cropping and scaling. See `canvas.Step`, and `seams.Seams`."""

from typing import Literal, NamedTuple

import numpy as np
from PIL import Image

from seamcarve.pixels import Array, full_scale, has_alpha
from seamcarve.sizes import Box, Size


class Crop(NamedTuple):
    before: Size
    box: Box

    @property
    def means(self) -> Literal["cropped"]:
        return "cropped"

    @property
    def after(self) -> Size:
        return Size(self.box.width, self.box.height)

    @property
    def _window(self) -> tuple[slice, slice]:
        x, y, width, height = self.box
        return slice(y, y + height), slice(x, x + width)

    def paint(self, frame: Array, cmyk: bool) -> Array:
        return self.carry(frame)

    def carry(self, layer: Array) -> Array:
        return layer[self._window].copy()

    def trace_back(self, layer: Array) -> Array:
        out = np.zeros((self.before.height, self.before.width, *layer.shape[2:]), layer.dtype)
        out[self._window] = layer
        return out


class Scale(NamedTuple):
    before: Size
    after: Size

    @property
    def means(self) -> Literal["scaled"]:
        return "scaled"

    def paint(self, frame: Array, cmyk: bool) -> Array:
        alpha = has_alpha(frame, cmyk)
        if frame.dtype == np.uint8 and frame.shape[2:] in ((), (3,)):
            return np.array(Image.fromarray(frame).resize(self.after, Image.Resampling.LANCZOS))
        planes = np.atleast_3d(frame).astype(np.float32)
        if alpha:
            planes[..., :-1] *= planes[..., -1:]
        images = [Image.fromarray(plane) for plane in np.moveaxis(planes, 2, 0)]
        scaled = (image.resize(self.after, Image.Resampling.LANCZOS) for image in images)
        out: Array = np.dstack([np.asarray(image) for image in scaled])
        if alpha:
            np.divide(out[..., :-1], out[..., -1:], out=out[..., :-1], where=out[..., -1:] > 0)
        if frame.dtype.kind == "f":
            out = out.clip(np.nanmin(frame), np.nanmax(frame))
        else:
            out = out.clip(0, full_scale(frame)).round()
        return out.astype(frame.dtype).reshape(*out.shape[:2], *frame.shape[2:])

    def carry(self, layer: Array) -> Array:
        return _nearest(layer, self.after)

    def trace_back(self, layer: Array) -> Array:
        return _nearest(layer, self.before)


def _nearest(layer: Array, size: Size) -> Array:
    for axis, length in enumerate((size.height, size.width)):
        centres = (2 * np.arange(length) + 1) * layer.shape[axis] // (2 * length)
        layer = layer.take(centres, axis)
    return layer
