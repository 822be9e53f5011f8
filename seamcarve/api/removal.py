"""Take an object out of an array or a Pillow image."""

from seamcarve.api.resizing import OnReport, returned
from seamcarve.arrays import ArraySource, ImageT
from seamcarve.base.options import Boxes, Direction, Energy, Masks, Method, Options
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.task import Task
from seamcarve.retarget.removal import remove


def remove_object(
    image: ImageT,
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
    on_report: OnReport | None = None,
) -> ImageT:
    """Return a new array or Pillow image: `image` without any pixel that `mask` or `box` marks.

    `method` "fill" copies the picture's own ground into the mask and a thin rim; "carve" sends
    seams through it; "auto" fills, unless seams are asked for. `shrink`, which leaves the
    picture smaller, and `direction` ask for seams. The rest is as in `resize`.
    """
    options = Task(Options.among(locals()), "remove").checked().options
    source = ArraySource([image], options)
    result = remove(source.canvas, options, progress or ignore)
    return returned(source, result, options, on_report)[0]
