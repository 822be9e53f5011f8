"""What a view is of: the picture as a screen shows it, and the resize that is drawn."""

from dataclasses import replace

import numpy as np

from seamcarve import files
from seamcarve.base.options import Options
from seamcarve.base.progress import Progress
from seamcarve.base.sizes import Size
from seamcarve.files.colour import on_white
from seamcarve.image.canvas import Canvas, Step
from seamcarve.image.pixels import Array, full_scale, has_alpha, to_eight_bits
from seamcarve.image.raster import Raster
from seamcarve.retarget.methods import retarget


def viewed_size(canvas: Canvas, options: Options) -> Size:
    """The size asked for, or else half of the side that seams in the direction shorten."""
    if options.request.is_empty:
        options = replace(options, width="50%") if options.axis else replace(options, height="50%")
    return options.request.only_size(canvas.size)


def viewed_steps(canvas: Canvas, options: Options, progress: Progress) -> tuple[Step, ...]:
    """The steps of the resize asked for. With no size, there are only seams to see."""
    options = replace(options, method="carve") if options.request.is_empty else options
    return next(retarget(canvas, [viewed_size(canvas, options)], options, progress)).steps


def in_colour(picture: Raster) -> Array:
    """The first frame as RGB or RGBA."""
    return files.to_rgb(files.Picture(picture.frames[:1], picture.cmyk)).frames[0]


def shown(canvas: Canvas) -> Array:
    """The first frame as opaque 8-bit RGB, on white."""
    frame = in_colour(canvas)
    colour = to_eight_bits(frame[..., :3], *Raster([frame]).value_range())
    if not has_alpha(frame):
        return colour
    alpha = frame[..., 3:]
    return on_white(np.dstack([colour, to_eight_bits(alpha, 0, full_scale(alpha.dtype))]))
