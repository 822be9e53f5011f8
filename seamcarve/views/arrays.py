"""The public views: each takes an image and options, and returns arrays."""

from typing import Any

from seamcarve.base.options import Boxes, Direction, Energy, Masks, Method, Options
from seamcarve.base.progress import ignore
from seamcarve.base.sizes import AspectLike, Lengths
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array
from seamcarve.image.raster import Raster
from seamcarve.retarget.methods import edited
from seamcarve.views.drawing import draw_overlay
from seamcarve.views.pictures import view_frames


def energy(
    image: Any,
    *,
    direction: Direction | None = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
) -> Array:
    """HxW uint8: the energy map, in grey."""
    return _frames("energy", image, Options.among(locals()))[0]


def cost(
    image: Any,
    *,
    direction: Direction | None = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
) -> Array:
    """HxWx3 uint8: the cheapest cost of reaching each pixel, with the best seam in red."""
    return _frames("cost", image, Options.among(locals()))[0]


def seams(
    image: Any,
    *,
    width: Lengths | None = None,
    height: Lengths | None = None,
    aspect: AspectLike | None = None,
    method: Method = Options.method,
    height_first: bool = Options.height_first,
    crop: bool = Options.crop,
    pad: str | None = None,
    subject: Masks = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
    direction: Direction | None = None,
) -> Array:
    """HxWx3 uint8: the seams of a resize (to 50% by default), from yellow for the first to blue."""
    return _frames("seams", image, Options.among(locals()))[0]


def probability(
    image: Any,
    *,
    temperature: float = Options.temperature,
    direction: Direction | None = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
) -> Array:
    """HxWx3 uint8: `seam_probability`, from blue for 1 in 10,000 to yellow for 1."""
    return _frames("probability", image, Options.among(locals()))[0]


def subject(
    image: Any,
    *,
    subject: Masks = None,
    direction: Direction | None = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
) -> Array:
    """HxWx3 uint8: what the `auto` method keeps whole, with the rest dimmed."""
    return _frames("subject", image, Options.among(locals()))[0]


def steps(
    image: Any,
    *,
    width: Lengths | None = None,
    height: Lengths | None = None,
    aspect: AspectLike | None = None,
    method: Method = Options.method,
    height_first: bool = Options.height_first,
    crop: bool = Options.crop,
    pad: str | None = None,
    subject: Masks = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
    direction: Direction | None = None,
) -> list[Array]:
    """RGB uint8 frames of a resize (to 50% by default), each with the next seams in red."""
    return _frames("steps", image, Options.among(locals()))


def trellis(
    image: Any,
    *,
    direction: Direction | None = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
) -> list[Array]:
    """RGB uint8 frames of the search on a picture of up to 12x12: the table, then the trace."""
    return _frames("trellis", image, Options.among(locals()))


def overlay(
    image: Any,
    *,
    width: Lengths | None = None,
    height: Lengths | None = None,
    aspect: AspectLike | None = None,
    method: Method = Options.method,
    height_first: bool = Options.height_first,
    crop: bool = Options.crop,
    pad: str | None = None,
    subject: Masks = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
    direction: Direction | None = None,
) -> Array:
    """`image` as RGB or RGBA with a resize drawn on it, or with no size, its cheapest seam.

    Removed seams are red and added ones blue. What is cropped is dimmed, and what is scaled has a
    dashed yellow outline.
    """
    options = Options.among(locals())
    canvas = Canvas.of(Raster([image]), options)
    sizes = [] if options.request.is_empty else [options.request.only_size(canvas.size)]
    return draw_overlay(canvas.frames[0], next(edited(canvas, sizes, options)).steps)


def _frames(kind: str, image: Any, options: Options) -> list[Array]:
    return view_frames(kind, Canvas.of(Raster([image]), options), options, ignore)
