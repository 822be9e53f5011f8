"""Take an object out of an array."""

from typing import Any

from seamcarve.base.options import Boxes, Direction, Energy, Masks, Method, Options
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.task import Task
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array
from seamcarve.image.raster import Raster
from seamcarve.retarget.removal import remove


def remove_object(
    image: Any,
    mask: Masks = None,
    *,
    box: Boxes = Options.box,
    method: Method = Options.method,
    subject: Masks = None,
    shrink: bool = Options.shrink,
    direction: Direction | None = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
    progress: Progress | None = None,
) -> Array:
    """Return a new array: `image` without any pixel that `mask` or `box` marks.

    The seams run in the `direction` that costs least, unless one is given. As many are then added
    to restore the size, unless `shrink` is true.
    """
    options = Task(Options.among(locals()), "remove").checked().options
    return remove(Canvas.of(Raster([image]), options), options, progress or ignore).frames[0]
