"""Views as Pictures that are ready to be written."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from seamcarve import files
from seamcarve.base.options import Options
from seamcarve.base.progress import Progress
from seamcarve.image.canvas import Canvas, Step
from seamcarve.image.pixels import Array
from seamcarve.views import drawing
from seamcarve.views.animation import animate_steps
from seamcarve.views.viewed import shown, viewed_steps

_STILLS = {
    "energy": drawing.draw_energy,
    "cost": drawing.draw_cost,
    "probability": drawing.draw_probability,
    "subject": drawing.draw_subject,
}
_DELAYS_MS = {"steps": 40, "trellis": 350}
_PAUSE_MS = 1500


def view_frames(
    kind: str,
    canvas: Canvas,
    options: Options,
    progress: Progress,
    steps: Sequence[Step] = (),
    *,
    indexed: bool = False,
) -> list[Array]:
    """`steps` are those of the resize to draw, if it has been planned already."""
    if kind in _STILLS:
        return [_STILLS[kind](canvas, options)]
    if kind == "seams":
        return [drawing.draw_seams(canvas, steps or viewed_steps(canvas, options, progress))]
    if kind == "steps":
        picture = _in_few_colours(shown(canvas)) if indexed else shown(canvas)
        return animate_steps(picture, steps or viewed_steps(canvas, options, progress))
    from seamcarve.views.table import animate_table  # It alone needs Pillow's fonts.

    return animate_table(canvas, options)


def view_picture(kind: str, frames: list[Array]) -> files.Picture:
    if len(frames) == 1:
        return files.Picture(frames, fast_encode=True)
    delays = [_PAUSE_MS, *[_DELAYS_MS[kind]] * (len(frames) - 2), _PAUSE_MS]
    return files.Picture(frames, delays_ms=delays, lossless=kind == "trellis")


def overlay_picture(page: files.Picture, steps: Sequence[Step]) -> files.Picture:
    page = files.to_rgb(page)
    frames = [drawing.draw_overlay(frame, steps) for frame in page.frames]
    # Halving the chroma would smear a red line one pixel wide into brown.
    return replace(page, frames=frames, subsampling="444")


def _in_few_colours(picture: Array) -> Array:
    """For a GIF. Choosing colours once is quicker than for each frame, and cannot flicker."""
    from PIL import Image

    image = Image.fromarray(picture)
    palette = image.reduce(1 + min(image.size) // 256).quantize(250)
    return np.asarray(image.quantize(palette=palette).convert("RGB"))
