"""Pictures of the search, as arrays. Each function takes an image as `seamcarve.resize` does."""

from typing import Unpack

from seamcarve.arrays import ArraySource, ImageT
from seamcarve.base import keywords
from seamcarve.base.options import Masks, Options
from seamcarve.base.progress import ignore
from seamcarve.retarget.methods import edited
from seamcarve.views.drawing import draw_overlay
from seamcarve.views.pictures import view_frames
from seamcarve.views.viewed import in_colour

__all__ = ["cost", "energy", "overlay", "probability", "seams", "steps", "subject", "trellis"]


@keywords.spelt_out
def energy(image: ImageT, **options: Unpack[keywords.Map]) -> ImageT:
    """HxW uint8: the energy map, in grey."""
    return _frames("energy", image, Options(**options))[0]


@keywords.spelt_out
def cost(image: ImageT, **options: Unpack[keywords.Map]) -> ImageT:
    """HxWx3 uint8: the cheapest cost of reaching each pixel, with the best seam in red."""
    return _frames("cost", image, Options(**options))[0]


@keywords.spelt_out
def seams(image: ImageT, **options: Unpack[keywords.View]) -> ImageT:
    """HxWx3 uint8: the seams of a resize (to 50% by default), from yellow for the first to blue."""
    return _frames("seams", image, Options(**options))[0]


@keywords.spelt_out
def probability(
    image: ImageT, *, temperature: float = Options.temperature, **options: Unpack[keywords.Map]
) -> ImageT:
    """HxWx3 uint8: `seam_probability`, from blue for 1 in 10,000 to yellow for 1."""
    return _frames("probability", image, Options(temperature=temperature, **options))[0]


@keywords.spelt_out
def subject(image: ImageT, *, subject: Masks = None, **options: Unpack[keywords.Map]) -> ImageT:
    """HxWx3 uint8: the graded maps, as tints on a picture that fades where it is ground."""
    return _frames("subject", image, Options(subject=subject, **options))[0]


@keywords.spelt_out
def steps(image: ImageT, **options: Unpack[keywords.View]) -> list[ImageT]:
    """RGB uint8 frames of a resize (to 50% by default), each with the next seams in red."""
    return _frames("steps", image, Options(**options))


@keywords.spelt_out
def trellis(image: ImageT, **options: Unpack[keywords.Map]) -> list[ImageT]:
    """RGB uint8 frames of the search on a picture of up to 12x12: the table, then the trace."""
    return _frames("trellis", image, Options(**options))


@keywords.spelt_out
def overlay(image: ImageT, **options: Unpack[keywords.View]) -> ImageT:
    """`image` as RGB or RGBA with a resize drawn on it, or with no size, its cheapest seam.

    Removed seams are red and added ones blue. What is cropped is dimmed, and what is scaled has a
    dashed yellow outline.
    """
    settings = Options(**options)
    source = ArraySource([image], settings)
    canvas = source.canvas
    sizes = [] if settings.request.is_empty else [settings.request.only_size(canvas.size)]
    picture = in_colour(canvas) if canvas.cmyk else canvas.frames[0]
    return source.drawn(draw_overlay(picture, next(edited(canvas, sizes, settings)).steps))


def _frames(kind: str, image: ImageT, options: Options) -> list[ImageT]:
    source = ArraySource([image], options)
    return [source.drawn(frame) for frame in view_frames(kind, source.canvas, options, ignore)]
