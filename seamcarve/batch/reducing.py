"""Decode a JPEG at a fraction of its size, where the result is small enough not to show it."""

from dataclasses import replace

import numpy as np

from seamcarve import files
from seamcarve.base.options import boxes
from seamcarve.base.sizes import Size
from seamcarve.base.task import Task
from seamcarve.native import Kernel

# The decoder averages blocks, which aliases. This much must be left for a proper filter to shrink.
_LEFT_TO_SHRINK = 1.25
# However small the result, the subject is looked for in a picture whose longer side has this many.
_LEAST_SIDE = 640

_SHARPEN = Kernel("image.sharpen", "sharpen")


def reduction(header: files.Header, task: Task, size: Size) -> int:
    """What to divide the sides by, for a result of this size. It is 1 for any job with a mask."""
    options = task.options
    if task.operation != "resize" or task.overlay or options.method != "auto":
        return 1
    if options.masks or boxes(options.protect_box):
        return 1
    # No part of the picture is ever shown larger than at the even scale that covers the result.
    shrink = min(header.width / size.width, header.height / size.height)
    most = min(shrink / _LEFT_TO_SHRINK, max(header.width, header.height) / _LEAST_SIDE)
    return max((each for each in header.reductions if each <= most), default=1)


def sharpened(picture: files.Picture) -> files.Picture:
    """A reduced picture, as sharp as a filter would have made it."""
    (frame,) = picture.frames
    out = np.empty_like(frame)
    _SHARPEN(frame.reshape(len(frame), -1), picture.channels, out.reshape(len(out), -1))
    return replace(picture, frames=[out])
