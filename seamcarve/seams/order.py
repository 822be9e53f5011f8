"""The step that removes or doubles seams: one gather from the order in which pixels leave."""

from typing import Literal, NamedTuple

import numpy as np

from seamcarve.base import cores
from seamcarve.base.sizes import Axis, Size
from seamcarve.image.pixels import Array, along, as_bytes, size_of
from seamcarve.image.raster import Raster
from seamcarve.native import Constant, Kernel
from seamcarve.seams.energy import PART_PIXELS

_SHRINK = Kernel("seams.order", "shrink")
_GROW = Kernel("seams.order", "grow")


class Seams(NamedTuple):
    order: Array  # From `Search.order`: transposed if the axis is the height.
    axis: Axis
    change: int  # How many of the first seams are doubled, or if negative, removed.

    @property
    def means(self) -> Literal["seams"]:
        return "seams"

    @property
    def before(self) -> Size:
        return self._size(0)

    @property
    def after(self) -> Size:
        return self._size(self.change)

    def _size(self, change: int) -> Size:
        across, length = self.order.shape
        return Size(length + change, across) if self.axis else Size(across, length + change)

    def ranks(self) -> Array:
        """For each pixel before the step, the number of its seam from 1 up, or 0."""
        return along(np.where(self.order < abs(self.change), self.order + 1, 0), self.axis)

    def paint(self, picture: Raster) -> list[Array]:
        return [self._gather(each, blend=True, alpha=picture.has_alpha) for each in picture.frames]

    def carry(self, layer: Array) -> Array:
        return self._gather(layer, blend=False, alpha=False)

    def _gather(self, array: Array, *, blend: bool, alpha: bool) -> Array:
        if size_of(array) != self.before:
            raise ValueError(f"these seams are for {self.before}, not {size_of(array)}")
        array = np.ascontiguousarray(along(array, self.axis))
        out = np.empty((len(array), array.shape[1] + self.change, *array.shape[2:]), array.dtype)
        blend = blend and self.change > 0
        source, target = map(np.atleast_3d if blend else as_bytes, (array, out))
        depth = source.shape[2]
        mixing = int(blend), int(alpha), 0.0 if source.dtype.kind == "f" else 0.5
        if source.dtype == np.uint8 and depth <= 4:
            depth = Constant(depth)  # Other pixels are too rare to have a `grow` of their own.

        def gather(top: int, end: int) -> None:
            pixels, order, result = source[top:end], self.order[top:end], target[top:end]
            if self.change <= 0:
                _SHRINK(pixels, Constant(depth), order, -self.change, result)
            else:
                spots = np.empty(self.change + 1, np.int32)
                _GROW(pixels, depth, *mixing, order, self.change, spots, result)

        cores.in_parts(gather, len(array), -(-PART_PIXELS // array.shape[1]))
        return along(out, self.axis)

    def trace_back(self, layer: Array) -> Array:
        layer, taken = along(layer, self.axis), self.order < abs(self.change)
        if self.change > 0:
            rows, columns = np.ogrid[: len(taken), : taken.shape[1]]
            return along(layer[rows, columns + taken.cumsum(axis=1) - taken], self.axis)
        out = np.zeros((*taken.shape, *layer.shape[2:]), layer.dtype)
        out[~taken] = layer.reshape(-1, *layer.shape[2:])
        return along(out, self.axis)
