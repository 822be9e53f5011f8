"""Resize arrays."""

from collections.abc import Sequence
from typing import Any

from seamcarve.base.options import Boxes, Energy, Masks, Method, Options
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.sizes import AspectLike, Lengths
from seamcarve.base.task import Task
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array
from seamcarve.image.raster import Raster
from seamcarve.retarget.methods import retarget


def resize(
    image: Any,
    *,
    width: Lengths | None = None,
    height: Lengths | None = None,
    aspect: AspectLike | None = None,
    method: Method = Options.method,
    height_first: bool = Options.height_first,
    crop: bool = Options.crop,
    pad: str | None = None,
    strict: bool = Options.strict,
    subject: Masks = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
    progress: Progress | None = None,
) -> Array:
    """Return a new array: `image` at another size, with the same dtype and channels.

    `image` is HxW or HxWxC (grey, grey and alpha, RGB or RGBA), of uint8, uint16, float32 or
    float64. Give `width`, `height` or both, in pixels or as "80%", or an `aspect` such as "4:5".
    `progress` is called with the fraction done, and raising from it cancels.
    """
    return _resized(Raster([image]), Options.among(locals()), progress or ignore)[0]


def resize_frames(
    frames: Sequence[Any] | Array,
    *,
    width: Lengths | None = None,
    height: Lengths | None = None,
    aspect: AspectLike | None = None,
    method: Method = Options.method,
    height_first: bool = Options.height_first,
    crop: bool = Options.crop,
    pad: str | None = None,
    strict: bool = Options.strict,
    subject: Masks = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
    progress: Progress | None = None,
) -> list[Array]:
    """Resize the frames of an animation as `resize` would, by the same seams so that none jitters.

    Each step of a seam costs the most that it does in any frame, and more where pixels change.
    """
    return _resized(Raster(list(frames)), Options.among(locals()), progress or ignore)


def _resized(picture: Raster, options: Options, progress: Progress) -> list[Array]:
    canvas = Canvas.of(picture, Task(options).checked().options)
    result = next(retarget(canvas, [options.request.only_size(canvas.size)], options, progress))
    return result.frames if result.steps else [frame.copy() for frame in result.frames]
