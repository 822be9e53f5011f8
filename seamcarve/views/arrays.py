"""The public views: each takes an image and options, and returns arrays or Pillow images."""

from seamcarve.arrays import ArraySource, ImageT
from seamcarve.base.options import Boxes, Direction, Energy, Focus, Masks, Method, Options, Padding
from seamcarve.base.progress import ignore
from seamcarve.base.sizes import AspectLike, Lengths, SizeLike
from seamcarve.retarget.methods import edited
from seamcarve.views.drawing import draw_overlay
from seamcarve.views.pictures import view_frames
from seamcarve.views.viewed import in_colour


def energy(
    image: ImageT,
    *,
    direction: Direction | None = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
) -> ImageT:
    """HxW uint8: the energy map, in grey."""
    return _frames("energy", image, Options.among(locals()))[0]


def cost(
    image: ImageT,
    *,
    direction: Direction | None = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
) -> ImageT:
    """HxWx3 uint8: the cheapest cost of reaching each pixel, with the best seam in red."""
    return _frames("cost", image, Options.among(locals()))[0]


def seams(
    image: ImageT,
    *,
    width: Lengths | None = None,
    height: Lengths | None = None,
    aspect: AspectLike | None = None,
    size: SizeLike | None = None,
    enlarge: bool = Options.enlarge,
    method: Method = Options.method,
    focus: Focus | None = None,
    height_first: bool = Options.height_first,
    crop: bool = Options.crop,
    pad: Padding | None = None,
    subject: Masks = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
    direction: Direction | None = None,
) -> ImageT:
    """HxWx3 uint8: the seams of a resize (to 50% by default), from yellow for the first to blue."""
    return _frames("seams", image, Options.among(locals()))[0]


def probability(
    image: ImageT,
    *,
    temperature: float = Options.temperature,
    direction: Direction | None = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
) -> ImageT:
    """HxWx3 uint8: `seam_probability`, from blue for 1 in 10,000 to yellow for 1."""
    return _frames("probability", image, Options.among(locals()))[0]


def subject(
    image: ImageT,
    *,
    subject: Masks = None,
    direction: Direction | None = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
) -> ImageT:
    """HxWx3 uint8: the graded maps, as tints on a picture that fades where it is ground."""
    return _frames("subject", image, Options.among(locals()))[0]


def steps(
    image: ImageT,
    *,
    width: Lengths | None = None,
    height: Lengths | None = None,
    aspect: AspectLike | None = None,
    size: SizeLike | None = None,
    enlarge: bool = Options.enlarge,
    method: Method = Options.method,
    focus: Focus | None = None,
    height_first: bool = Options.height_first,
    crop: bool = Options.crop,
    pad: Padding | None = None,
    subject: Masks = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
    direction: Direction | None = None,
) -> list[ImageT]:
    """RGB uint8 frames of a resize (to 50% by default), each with the next seams in red."""
    return _frames("steps", image, Options.among(locals()))


def trellis(
    image: ImageT,
    *,
    direction: Direction | None = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
) -> list[ImageT]:
    """RGB uint8 frames of the search on a picture of up to 12x12: the table, then the trace."""
    return _frames("trellis", image, Options.among(locals()))


def overlay(
    image: ImageT,
    *,
    width: Lengths | None = None,
    height: Lengths | None = None,
    aspect: AspectLike | None = None,
    size: SizeLike | None = None,
    enlarge: bool = Options.enlarge,
    method: Method = Options.method,
    focus: Focus | None = None,
    height_first: bool = Options.height_first,
    crop: bool = Options.crop,
    pad: Padding | None = None,
    subject: Masks = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
    direction: Direction | None = None,
) -> ImageT:
    """`image` as RGB or RGBA with a resize drawn on it, or with no size, its cheapest seam.

    Removed seams are red and added ones blue. What is cropped is dimmed, and what is scaled has a
    dashed yellow outline.
    """
    options = Options.among(locals())
    source = ArraySource([image], options)
    canvas = source.canvas
    sizes = [] if options.request.is_empty else [options.request.only_size(canvas.size)]
    picture = in_colour(canvas) if canvas.cmyk else canvas.frames[0]
    return source.drawn(draw_overlay(picture, next(edited(canvas, sizes, options)).steps))


def _frames(kind: str, image: ImageT, options: Options) -> list[ImageT]:
    source = ArraySource([image], options)
    return [source.drawn(frame) for frame in view_frames(kind, source.canvas, options, ignore)]
