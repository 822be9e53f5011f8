"""The steps that crop and scale. See `canvas.Step`."""

from typing import Literal, NamedTuple

import numpy as np

from seamcarve.base.sizes import Axis, Box, Size
from seamcarve.image.pixels import Array
from seamcarve.image.raster import Raster
from seamcarve.image.resampling import Filters, centres, resampled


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
    """Even along a side, unless it is graded: then that side has `resampling`'s edges."""

    before: Size
    after: Size
    graded: tuple[Array | None, Array | None] = (None, None)  # By axis.
    subject_scale: float = 0  # The scale at which the two sides agree; 0 unless graded.

    @property
    def means(self) -> Literal["scaled"]:
        return "scaled"

    def edges(self, axis: Axis) -> Array:
        if (edges := self.graded[axis]) is not None:
            return edges
        return np.linspace(0, self.after.length(axis), self.before.length(axis) + 1)

    def paint(self, picture: Raster) -> list[Array]:
        rows, columns = (Filters.of(self.edges(axis)) for axis in Axis)
        return [resampled(frame, rows, columns, picture.has_alpha) for frame in picture.frames]

    def carry(self, layer: Array) -> Array:
        for axis in Axis:
            layer = layer.take(centres(self.edges(axis)).astype(np.intp), axis=axis)
        return layer

    def trace_back(self, layer: Array) -> Array:
        for axis in Axis:
            edges = self.edges(axis)
            layer = layer.take(((edges[1:] + edges[:-1]) / 2).astype(np.intp), axis, mode="clip")
        return layer
