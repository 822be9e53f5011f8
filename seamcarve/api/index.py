"""Search once, then have any size for the price of a copy."""

from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from seamcarve.arrays import ArraySource, pillow_frame
from seamcarve.base import keywords
from seamcarve.base.errors import ImageError, OptionError
from seamcarve.base.limits import check_size
from seamcarve.base.options import Options
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.sizes import Axis, LengthLike
from seamcarve.image.pixels import Array, along
from seamcarve.seams.carve import Side


class SeamIndex:
    """The order in which a picture's pixels leave it, and from that, the picture at any width.

    The index covers the widths from `min_width` to `max_width`. With neither, it covers 1 up to
    half as wide again. With `min_width` alone, it reaches as far above the picture's width as
    below, up to half as wide again. `min_height` and `max_height` index the height instead.
    Results equal those of `resize(..., method="carve")`.
    """

    @keywords.spelt_out
    def __init__(
        self,
        image: Any,
        *,
        min_width: LengthLike | None = None,
        max_width: LengthLike | None = None,
        min_height: LengthLike | None = None,
        max_height: LengthLike | None = None,
        progress: Progress | None = None,
        **options: Unpack[keywords.Search],
    ) -> None:
        self._options = Options(**options)
        self._source = ArraySource([image], self._options)
        self._canvas = replace(self._source.canvas, frames=[self._source.canvas.frames[0].copy()])
        self._axis = Axis(min_height is None and max_height is None)
        if not self._axis and (min_width, max_width) != (None, None):
            raise OptionError("an index is for the width or for the height, not for both.")
        least, most = (min_width, max_width) if self._axis else (min_height, max_height)
        length = self._canvas.length(self._axis)
        shortest = (1 if most is None else length) if least is None else self._pixels(least)
        longest = (
            length + min(length - shortest, length // 2) if most is None else self._pixels(most)
        )
        self._range = range(min(shortest, length), max(longest, length) + 1)
        ends = [self._range[0], self._range[-1]]
        self._side = Side(self._canvas, self._axis, ends, self._options, progress or ignore)

    @property
    def order(self) -> Array:
        """HxW int32: the number of the seam that takes each pixel, from 0 up; -1 if none does."""
        order = along(self._side.order, self._axis)
        return np.where(order < self._side.found, order.astype(np.int32), -1)

    def resize(
        self,
        width: LengthLike | None = None,
        *,
        height: LengthLike | None = None,
        layer: Any = None,
    ) -> Any:
        """The picture at this size; or `layer`, an HxW... array of any dtype, by the same seams.

        A layer's values are copied and never averaged, so labels stay labels. A Pillow image, as
        the picture or as the layer, comes back as one.
        """
        name, other = self._axis.side, self._axis.other.side
        asked, unwanted = (width, height) if self._axis else (height, width)
        if asked is None or unwanted is not None:
            raise OptionError(f"this index gives any {name}. Give a {name}, and no {other}.")
        if (length := self._pixels(asked)) not in self._range:
            raise OptionError(
                f"this index covers {name}s from {self._range[0]} to {self._range[-1]}, not "
                f"{length}. Build it with a {'min' if length < self._range[0] else 'max'}_{name}."
            )
        steps = self._side.steps(length)
        if layer is None:
            return self._source.edited(self._canvas.bare().then(*steps))[0]
        pillow = pillow_frame(layer, self._options)
        array: Array = pillow.samples if pillow else np.asarray(layer)
        width, height = self._canvas.size
        if array.shape[:2] != (height, width) or array.dtype.hasobject or not array.size:
            raise ImageError(
                f"a layer is an array of numbers whose shape starts ({height}, {width}), "
                f"not {array.dtype} {array.shape}."
            )
        for step in steps:
            array = step.carry(array)
        return pillow.with_samples(array) if pillow else array

    def _pixels(self, length: LengthLike) -> int:
        asked = Options(width=length) if self._axis else Options(height=length)
        size = asked.request.only_size(self._canvas.size)
        check_size(*size, self._options.max_pixels, what="the result")
        return size.length(self._axis)
