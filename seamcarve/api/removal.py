"""Take an object out of an array or a Pillow image."""

from typing import Unpack

from seamcarve.api.resizing import OnReport, returned
from seamcarve.arrays import ArraySource, ImageT
from seamcarve.base import keywords
from seamcarve.base.options import Masks, Options
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.task import Task
from seamcarve.retarget.removal import remove


@keywords.spelt_out
def remove_object(
    image: ImageT,
    mask: Masks = None,
    *,
    progress: Progress | None = None,
    on_report: OnReport | None = None,
    **options: Unpack[keywords.Remove],
) -> ImageT:
    """Return a new array or Pillow image: `image` without any pixel that `mask` or `box` marks.

    `method` "fill" copies the picture's own ground into the mask and a thin rim; "carve" sends
    seams through it; "auto" fills, unless seams are asked for. `shrink`, which leaves the
    picture smaller, and `direction` ask for seams. The rest is as in `resize`.
    """
    task = Task(Options(mask=mask, **options), "remove").checked()
    source = ArraySource([image], task.options)
    result = remove(source.canvas, task.options, progress or ignore)
    return returned(source, result, task.options, on_report)[0]
