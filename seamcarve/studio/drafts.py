"""What the page gathers from while an edge is dragged: a small copy, and its SeamIndex."""

from typing import Literal

import numpy as np

from seamcarve.api.index import SeamIndex
from seamcarve.base.progress import Progress, share
from seamcarve.base.sizes import Size
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array
from seamcarve.image.steps import Scale
from seamcarve.retarget.methods import retarget
from seamcarve.studio import screen
from seamcarve.studio.edit import Edit
from seamcarve.studio.results import cleared
from seamcarve.studio.worker import Reply

DRAFT_PIXELS = 800_000
_SHORTEST = "10%"


def draft(side: Literal["width", "height"], edit: Edit, progress: Progress) -> Reply:
    """The picture with its other side as the edit has it, then each pixel's seam as uint16."""
    full = cleared(edit, share(progress, 0, 3))
    start = edit.size._replace(**{side: getattr(full.size, side)})
    scale = screen.reduction(Size(*map(max, start, full.size)), DRAFT_PIXELS)
    size = screen.scaled(full.size, scale)

    def reduce() -> Canvas:
        pixels = screen.in_srgb(edit.picture.pages[0], full.frames[0], size)
        protect = None if full.protect is None else Scale(full.size, size).carry(full.protect)
        return Canvas([pixels], protect=_unless_empty(protect))

    small = edit.picture.remember("small", (edit.removal_key, size), reduce)
    canvas = small
    if start != full.size:
        sizes = [screen.scaled(start, scale)]
        canvas = next(retarget(small, sizes, edit.options, share(progress, 1, 3)))
    order = SeamIndex(
        canvas.frames[0],
        min_width=_SHORTEST if side == "width" else None,
        min_height=_SHORTEST if side == "height" else None,
        energy=edit.options.energy,
        protect=None if small.protect is None else _unless_empty(canvas.carry(small.protect)),
        progress=share(progress, 2, 3),
    ).order
    # The -1 of a pixel that no seam takes wraps round to beyond every seam.
    numbers = order.astype(np.uint16).tobytes()
    return screen.reply(canvas.frames[0], numbers, seams=int(order.max()) + 1, size=start._asdict())


def _unless_empty(mask: Array | None) -> Array | None:
    """A fine stroke can vanish from a small copy."""
    return mask if mask is not None and mask.any() else None
