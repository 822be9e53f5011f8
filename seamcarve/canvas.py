"""A picture on its way to a new size, with its masks and the steps that it has been through."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Protocol

import numpy as np

from seamcarve import masks
from seamcarve.errors import ImageError, MaskError
from seamcarve.limits import check_size
from seamcarve.options import Options, boxes, listed
from seamcarve.pixels import Array, as_image, size_of
from seamcarve.sizes import Size


class Step(Protocol):
    """One change of size, which any array of the picture's size can follow."""

    @property
    def means(self) -> Literal["seams", "cropped", "scaled"]: ...

    @property
    def before(self) -> Size: ...

    @property
    def after(self) -> Size: ...

    def paint(self, frame: Array, cmyk: bool) -> Array:
        """The step's result for a picture: new pixels may be blends."""

    def carry(self, layer: Array) -> Array:
        """The step's result for an HxW... array of any dtype: values are only ever copied."""

    def trace_back(self, layer: Array) -> Array:
        """A layer of the size `after`, put back where it came from; zero where pixels went."""


@dataclass(frozen=True, eq=False, repr=False)
class Canvas:
    frames: list[Array]
    cmyk: bool = False
    protect: Array | None = None  # HxW bool
    doomed: Array | None = None  # HxW bool: to be removed
    weight: Array | None = None  # HxW int16, from 0 to WHITE; only differences matter
    steps: tuple[Step, ...] = ()

    @classmethod
    def of(cls, images: Sequence[Any], options: Options, *, cmyk: bool = False) -> "Canvas":
        """Check the frames of a picture, and read the masks in `options`."""
        frames = [as_image(image) for image in images]
        if len({(frame.shape, frame.dtype) for frame in frames}) != 1:
            raise ImageError("there must be at least one frame, and all of one shape and dtype.")
        size = size_of(frames[0])
        check_size(*size, options.max_pixels, frames=len(frames))
        doomed = masks.union(listed(options.mask), boxes(options.box), size, "removal mask")
        protect = masks.union(
            listed(options.protect), boxes(options.protect_box), size, "protect mask"
        )
        if protect is not None:
            if doomed is not None and (both := np.count_nonzero(protect & doomed)):
                raise MaskError(f"{both} pixels are marked both to remove and to protect.")
            protect = masks.sealed(protect, doomed)
        weight = None if options.weight is None else masks.weights(options.weight, size)
        return cls(frames, cmyk, protect, doomed, weight)

    @property
    def size(self) -> Size:
        return size_of(self.frames[0])

    def length(self, axis: int) -> int:
        """The height for axis 0, the width for axis 1."""
        return int(self.frames[0].shape[axis])

    def then(self, *steps: Step) -> "Canvas":
        """The canvas after more steps."""
        canvas = self
        for step in steps:
            protect, doomed, weight = (
                None if layer is None else step.carry(layer)
                for layer in (canvas.protect, canvas.doomed, canvas.weight)
            )
            frames = [step.paint(frame, self.cmyk) for frame in canvas.frames]
            canvas = Canvas(frames, self.cmyk, protect, doomed, weight, (*canvas.steps, step))
        return canvas

    def bare(self) -> "Canvas":
        """The canvas without its masks, which need not follow the last steps."""
        return replace(self, protect=None, doomed=None, weight=None)

    def carry(self, layer: Array) -> Array:
        """A layer of the original's size, taken through every step so far."""
        for step in self.steps:
            layer = step.carry(layer)
        return layer
