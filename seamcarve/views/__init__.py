"""Pictures of the search, as arrays. Each function takes an image as `seamcarve.resize` does."""

from typing import Any, Unpack

from seamcarve.canvas import Canvas
from seamcarve.carve import cheapest_seam
from seamcarve.options import (
    ProbabilityKeywords,
    SeamsKeywords,
    TrellisKeywords,
    from_keywords,
)
from seamcarve.pixels import Array
from seamcarve.progress import ignore
from seamcarve.views.drawing import draw_overlay
from seamcarve.views.pictures import view_frames
from seamcarve.views.viewed import viewed_steps

__all__ = ["cost", "energy", "overlay", "probability", "seams", "steps", "subject", "trellis"]


def energy(image: Any, **options: Unpack[TrellisKeywords]) -> Array:
    """HxW uint8: the energy map, in grey."""
    return _frames("energy", image, options, TrellisKeywords)[0]


def cost(image: Any, **options: Unpack[TrellisKeywords]) -> Array:
    """HxWx3 uint8: the cheapest cost of reaching each pixel, with the best seam in red."""
    return _frames("cost", image, options, TrellisKeywords)[0]


def seams(image: Any, **options: Unpack[SeamsKeywords]) -> Array:
    """HxWx3 uint8: the seams of a resize (to 50% by default), from yellow for the first to blue."""
    return _frames("seams", image, options, SeamsKeywords)[0]


def probability(image: Any, **options: Unpack[ProbabilityKeywords]) -> Array:
    """HxWx3 uint8: `seam_probability`, from blue for 1 in 10,000 to yellow for 1."""
    return _frames("probability", image, options, ProbabilityKeywords)[0]


def subject(image: Any, **options: Unpack[TrellisKeywords]) -> Array:
    """HxWx3 uint8: what the `auto` method keeps whole, with the rest dimmed."""
    return _frames("subject", image, options, TrellisKeywords)[0]


def steps(image: Any, **options: Unpack[SeamsKeywords]) -> list[Array]:
    """RGB uint8 frames of a resize (to 50% by default), each with the next seams in red."""
    return _frames("steps", image, options, SeamsKeywords)


def trellis(image: Any, **options: Unpack[TrellisKeywords]) -> list[Array]:
    """RGB uint8 frames of the search on a picture of up to 12x12: the table, then the trace."""
    return _frames("trellis", image, options, TrellisKeywords)


def overlay(image: Any, **options: Unpack[SeamsKeywords]) -> Array:
    """`image` as RGB or RGBA with a resize drawn on it, or with no size, its cheapest seam.

    Removed seams are red and added ones blue. What is cropped is dimmed, and what is scaled has a
    dashed yellow outline.
    """
    settings = from_keywords(options, SeamsKeywords)
    canvas = Canvas.of([image], settings)
    if settings.request.is_empty:
        return draw_overlay(canvas.frames[0], [cheapest_seam(canvas, settings)])
    return draw_overlay(canvas.frames[0], viewed_steps(canvas, settings, ignore))


def _frames(kind: str, image: Any, keywords: Any, allowed: Any) -> list[Array]:
    options = from_keywords(keywords, allowed)
    return view_frames(kind, Canvas.of([image], options), options, ignore)
