"""Decode a JPEG at a fraction of its size, where the result is small enough not to show it."""

from dataclasses import replace

from seamcarve import files
from seamcarve.base.options import boxes
from seamcarve.base.sizes import Size
from seamcarve.base.task import Task
from seamcarve.image.canvas import Canvas
from seamcarve.image.steps import Scale

# The decoder averages blocks, which aliases. As in libvips, this much is left for a proper filter.
_LEFT_TO_SHRINK = 2
# However small the result, the subject is looked for in a picture whose longer side has this many.
_LEAST_SIDE = 640


def reduction(header: files.Header, task: Task, size: Size) -> int:
    """What to divide the sides by, to plan a result of this size. It is 1 for a job with a mask."""
    options = task.options
    if options.method not in ("auto", "crop") or options.masks or boxes(options.protect_box):
        return 1
    # No part of the picture is ever shown larger than at the even scale that covers the result.
    shrink = min(header.width / size.width, header.height / size.height)
    most = min(shrink / _LEFT_TO_SHRINK, max(header.width, header.height) / _LEAST_SIDE)
    # A remainder would be decoded as a whole pixel, and shift all the others.
    exact = (n for n in header.reductions if header.width % n == header.height % n == 0)
    return max((each for each in exact if each <= most), default=1)


def after_reduction(result: Canvas, decoded: Size, full: Size) -> Canvas:
    """A result that was made from a reduced picture, with the reduction as its first step."""
    return replace(result, steps=(Scale(full, decoded), *result.steps))
