"""A picture on its way to a new size, with its masks and the steps that it has been through."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np

from seamcarve.base.errors import ImageError, MaskError, OptionError
from seamcarve.base.limits import check_size
from seamcarve.base.options import CanvasOptions, boxes, listed
from seamcarve.base.sizes import Shares, Size, parse_focus
from seamcarve.image import masks
from seamcarve.image.luma import WHITE
from seamcarve.image.pixels import Array, as_image, size_of
from seamcarve.image.raster import Raster


class Step(Protocol):
    """One change to a picture, which any array of the picture's size can follow."""

    @property
    def means(self) -> Literal["seams", "cropped", "scaled", "padded", "filled", "levelled"]: ...

    @property
    def before(self) -> Size: ...

    @property
    def after(self) -> Size: ...

    def paint(self, picture: Raster) -> list[Array]:
        """The step's result for each frame: new pixels may be blends."""

    def carry(self, layer: Array) -> Array:
        """The step's result for an HxW... array of any dtype: values are only ever copied."""

    def trace_back(self, layer: Array) -> Array:
        """A layer of the size `after`, put back where it came from; zero where pixels went."""


class Harm(NamedTuple):
    """What the steps did to the subject."""

    kept: float | None  # The share that is shown, of the part that fared worst.
    distortion: float | None  # How far its proportions changed: a squeeze to 75% is 0.25.
    risk: float | None  # The chance that an editor would reject the result.
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Canvas(Raster):
    protect: Array | None = None  # HxW bool
    remove: Array | None = None  # HxW bool
    weight: Array | None = None  # HxW int16, from 0 to WHITE; only differences matter
    subject: Array | None = None  # HxW int16, from 0 to WHITE: the user's map of importance
    steps: tuple[Step, ...] = ()
    harm: Harm | None = None
    focus: Shares | None = None

    @classmethod
    def of(cls, picture: Raster, options: CanvasOptions, full: Size | None = None) -> "Canvas":
        """Check a picture, and lay the options' masks on it.

        If the picture is a reduced copy, a focus refers to its `full` size.
        """
        frames = [as_image(image) for image in picture.frames]
        if len({(frame.shape, frame.dtype) for frame in frames}) != 1:
            raise ImageError("there must be at least one frame, and all of one shape and dtype.")
        size = size_of(frames[0])
        check_size(*size, options.max_pixels, frames=len(frames))
        remove = masks.union(listed(options.mask), boxes(options.box), size, "removal mask")
        protect = masks.union(
            listed(options.protect), boxes(options.protect_box), size, "protect mask"
        )
        if protect is not None:
            if remove is not None and (both := np.count_nonzero(protect & remove)):
                raise MaskError(f"{both} pixels are marked both to remove and to protect.")
            protect = masks.sealed(protect, remove)
        weight = None if options.weight is None else masks.weights(options.weight, size)
        subject = None
        if options.subject is not None and not options.uses_model:
            subject = masks.importance(options.subject, size)
        if options.focus_path:
            raise OptionError("a focus file names pictures by their paths. Give a point or a box.")
        focus = None if options.focus is None else parse_focus(options.focus).shares(full or size)
        layers = protect, remove, weight, subject
        return cls(frames, picture.cmyk, *layers, focus=focus, faces=picture.faces)

    def then(self, *steps: Step) -> "Canvas":
        """The canvas after more steps."""
        canvas = self
        for step in steps:
            layers: dict[str, Any] = {
                name: step.carry(layer) for name, layer in canvas._layers().items()
            }
            canvas = replace(
                canvas,
                faces=(),
                focus=None,
                frames=step.paint(canvas),
                steps=(*canvas.steps, step),
                **layers,
            )
        return canvas

    def _layers(self) -> dict[str, Any]:
        return {name: each for name, each in vars(self).items() if isinstance(each, np.ndarray)}

    def weighted(self, weight: Array) -> "Canvas":
        """The canvas with this HxW int16 weight on top of the user's."""
        if self.weight is not None:
            weight = weight + (self.weight - self.weight.min())
            if (most := weight.max()) > WHITE:
                weight = (weight * np.float32(WHITE / most)).astype(np.int16)
        return replace(self, weight=weight)

    def bare(self) -> "Canvas":
        """The canvas without its masks, which need not follow the last steps."""
        return Canvas(self.frames, self.cmyk, steps=self.steps, harm=self.harm)

    def carry(self, layer: Array) -> Array:
        """A layer of the original's size, taken through every step so far."""
        for step in self.steps:
            layer = step.carry(layer)
        return layer
