"""The step that repaints some pixels, and moves none. See `canvas.Step`."""

from typing import Literal, NamedTuple

from seamcarve.base.sizes import Size
from seamcarve.image.pixels import Array, size_of
from seamcarve.image.raster import Raster


class Retouch(NamedTuple):
    means: Literal["filled", "levelled"]
    region: Array  # HxW bool
    frames: list[Array]  # The result, which suits only the picture that it was made from.

    @property
    def before(self) -> Size:
        return size_of(self.region)

    @property
    def after(self) -> Size:
        return self.before

    def paint(self, picture: Raster) -> list[Array]:
        return self.frames

    def carry(self, layer: Array) -> Array:
        return layer

    def trace_back(self, layer: Array) -> Array:
        return layer
