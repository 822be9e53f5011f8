"""Frames, and what their channels mean."""

from dataclasses import dataclass, field

import numpy as np

from seamcarve.base.sizes import Axis, Shares, Size
from seamcarve.image.pixels import Array, channels, full_scale, has_alpha, size_of


@dataclass(frozen=True, eq=False, repr=False)
class Raster:
    """One frame or several, of one shape and dtype: grey, grey and alpha, RGB, RGBA, or CMYK."""

    frames: list[Array]
    cmyk: bool = False
    # Those that its file names, in the upright picture.
    faces: tuple[Shares, ...] = field(default=(), kw_only=True)

    @property
    def size(self) -> Size:
        return size_of(self.frames[0])

    @property
    def width(self) -> int:
        return self.size.width

    @property
    def height(self) -> int:
        return self.size.height

    def length(self, axis: Axis) -> int:
        return self.size.length(axis)

    @property
    def channels(self) -> int:
        return channels(self.frames[0])

    @property
    def has_alpha(self) -> bool:
        return has_alpha(self.frames[0]) and not self.cmyk

    def alike(self, *frames: Array) -> "Raster":
        """Other frames, whose channels mean the same."""
        return Raster(list(frames), self.cmyk, faces=self.faces)

    def value_range(self) -> tuple[float, float]:
        """The values that count as black and as white. Floats may reach past 0 and 1."""
        black, white = 0.0, float(full_scale(self.frames[0].dtype))
        if self.frames[0].dtype.kind == "f":
            for frame in self.frames:
                colour = frame[..., :-1] if self.has_alpha else frame
                finite = np.isfinite(colour)
                black = float(colour.min(initial=black, where=finite))
                white = float(colour.max(initial=white, where=finite))
        return black, white

    def shown_range(self) -> tuple[float, float]:
        """As `value_range`, but for 16 bits that hold 10, 12 or 14, which would all look black."""
        if self.frames[0].dtype != np.uint16:
            return self.value_range()
        brightest = max(int((f[..., :-1] if self.has_alpha else f).max()) for f in self.frames)
        return 0.0, float((1 << max(8, brightest.bit_length())) - 1)
