"""What a view is of: the picture as a screen shows it, and the resize that is drawn."""

from dataclasses import replace

import numpy as np

from seamcarve import files
from seamcarve.canvas import Canvas, Step
from seamcarve.files.colour import on_white
from seamcarve.luma import value_range
from seamcarve.options import Options
from seamcarve.pixels import Array, full_scale, has_alpha, to_eight_bits
from seamcarve.progress import Progress
from seamcarve.resizing import retarget
from seamcarve.sizes import Size


def viewed_size(canvas: Canvas, options: Options) -> Size:
    """The size asked for, or else half of the side that seams in the direction shorten."""
    if options.request.is_empty:
        options = replace(options, width="50%") if options.axis else replace(options, height="50%")
    return options.request.only_size(canvas.size)


def viewed_steps(canvas: Canvas, options: Options, progress: Progress) -> tuple[Step, ...]:
    """The steps of the resize asked for. With no size, there are only seams to see."""
    options = replace(options, method="carve") if options.request.is_empty else options
    return next(retarget(canvas, [viewed_size(canvas, options)], options, progress)).steps


def in_colour(frame: Array, cmyk: bool = False) -> Array:
    """RGB or RGBA."""
    return files.to_rgb(files.Picture([frame], cmyk)).frames[0]


def shown(canvas: Canvas) -> Array:
    """The first frame as opaque 8-bit RGB, on white."""
    frame = in_colour(canvas.frames[0], canvas.cmyk)
    colour = to_eight_bits(frame[..., :3], *value_range([frame]))
    if not has_alpha(frame):
        return colour
    alpha = frame[..., 3:]
    return on_white(np.dstack([colour, to_eight_bits(alpha, 0, full_scale(alpha.dtype))]))
