"""The steps that are not seams: cropping and scaling. See `canvas.Step`, and `seams.Seams`."""

from typing import Literal, NamedTuple

import numpy as np
from PIL import Image

from seamcarve.pixels import Array, has_alpha, spread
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
        if frame.dtype == np.uint8 and frame.shape[2:] in ((), (3,)):
            return self._resampled(frame)
        planes = list(np.moveaxis(np.atleast_3d(frame), 2, 0))
        if has_alpha(frame, cmyk):
            cover = np.nan_to_num(planes[-1]).astype(np.float32)
            scaled = [*(self._plane(each, cover) for each in planes[:-1]), self._plane(planes[-1])]
        else:
            scaled = [self._plane(each) for each in planes]
        return np.dstack(scaled).reshape(*self.after[::-1], *frame.shape[2:])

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
        return spread(layer, self.after[::-1])

    def trace_back(self, layer: Array) -> Array:
        return spread(layer, self.before[::-1])
