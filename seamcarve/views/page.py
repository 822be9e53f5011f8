"""One web page that needs no other file, with a slider that carves the picture."""

import base64
import html
import zlib
from dataclasses import replace
from importlib import resources
from string import Template

from seamcarve import files
from seamcarve.base.errors import OptionError
from seamcarve.base.options import Options
from seamcarve.base.progress import Progress
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import along
from seamcarve.seams.carve import Side
from seamcarve.views.viewed import viewed_size


def slider_page(
    picture: files.Picture, canvas: Canvas, options: Options, title: str, progress: Progress
) -> str:
    """The slider runs from the size asked for to the picture's own, by seams alone."""
    asked = viewed_size(canvas, options)
    if asked.width != canvas.size.width and asked.height != canvas.size.height:
        raise OptionError("the slider moves one side. Give --width or --height, and not both.")
    axis = Axis(asked.height == canvas.size.height)
    length, goal = canvas.length(axis), asked.length(axis)
    step, *further = Side(canvas, axis, [goal], options, progress).steps(goal)
    if further:
        raise OptionError(f"the slider reaches {length + step.change} at most. Ask for less.")
    still = replace(picture, frames=picture.frames[:1], delays_ms=())
    png = files.encode([still], files.formats.PNG, strip=True).data
    order = zlib.compress(along(step.order, axis).astype("<u2").tobytes(), 1)
    folder = resources.files("seamcarve.views")
    return Template((folder / "page.html").read_text("utf-8")).substitute(
        title=html.escape(title.encode(errors="replace").decode()),
        side=axis.side.title(),
        vertical="true" if axis else "false",
        length=length,
        least=min(length, goal),
        most=max(length, goal),
        widest=max(canvas.size.width, asked.width),
        tallest=max(canvas.size.height, asked.height),
        gather=(folder / "gather.js").read_text("utf-8"),
        picture=base64.b64encode(png).decode(),
        order=base64.b64encode(order).decode(),
    )
