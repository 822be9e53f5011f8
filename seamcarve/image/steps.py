"""The steps that are not seams: cropping and scaling. See `canvas.Step`."""

from typing import Literal, NamedTuple

import numpy as np
from PIL import Image

from seamcarve.base.sizes import Box, Size
from seamcarve.image.pixels import Array, spread
from seamcarve.image.raster import Raster


class Crop(NamedTuple):
    before: Size
    box: Box

    @property
    def means(self) -> Literal["cropped"]:
        return "cropped"

    @property
    def after(self) -> Size:
        return Size(self.box.width, self.box.height)

    def paint(self, picture: Raster) -> list[Array]:
        return [self.carry(frame) for frame in picture.frames]

    def carry(self, layer: Array) -> Array:
        return layer[self.box.slices].copy()

    def trace_back(self, layer: Array) -> Array:
        out = np.zeros((*self.before.shape, *layer.shape[2:]), layer.dtype)
        out[self.box.slices] = layer
        return out


class Scale(NamedTuple):
    before: Size
    after: Size

    @property
    def means(self) -> Literal["scaled"]:
        return "scaled"

    def paint(self, picture: Raster) -> list[Array]:
        return [self._frame(frame, picture.has_alpha) for frame in picture.frames]

    def _frame(self, frame: Array, alpha: bool) -> Array:
        if frame.dtype == np.uint8 and frame.shape[2:] in ((), (3,)):
            return self._resampled(frame)
        planes = list(np.moveaxis(np.atleast_3d(frame), 2, 0))
        if alpha:
            cover = np.nan_to_num(planes[-1]).astype(np.float32)
            scaled = [*(self._plane(each, cover) for each in planes[:-1]), self._plane(planes[-1])]
        else:
            scaled = [self._plane(each) for each in planes]
        return np.dstack(scaled).reshape(*self.after.shape, *frame.shape[2:])

    def _plane(self, plane: Array, cover: Array | None = None) -> Array:
        """One channel. What is hidden, by `cover` or by being NaN or infinite, does not spread."""
        known = np.isfinite(plane)
        if not known.any():
            return self.carry(plane)
        low, high = float((values := plane[known]).min()), float(values.max())
        # Pillow works in float32, which for a float64 is its place within the plane's range.
        base, span = (low, high - low or 1) if plane.dtype == np.float64 else (0, 1)
        values = (np.where(known, plane - base, 0) / span).astype(np.float32)
        if not known.all():
            cover = known * (np.float32(1) if cover is None else cover)
        out = self._resampled(values if cover is None else values * cover)
        if cover is not None:
            shown = self._resampled(cover)
            np.divide(out, shown, out=out, where=shown > 0)
        out = (out.astype(np.promote_types(plane.dtype, "f")) * span + base).clip(low, high)
        if plane.dtype.kind == "f":
            return np.where(self.carry(known), out, self.carry(plane))
        return np.asarray(out.round(), plane.dtype)

    def _resampled(self, array: Array) -> Array:
        return np.array(Image.fromarray(array).resize(self.after, Image.Resampling.LANCZOS))

    def carry(self, layer: Array) -> Array:
        return spread(layer, self.after.shape)

    def trace_back(self, layer: Array) -> Array:
        return spread(layer, self.before.shape)
