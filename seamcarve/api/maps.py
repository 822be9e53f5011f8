"""What the engine sees in a picture, as numbers for each pixel."""

from dataclasses import replace
from typing import Any

from seamcarve.arrays import ArraySource, ImageT
from seamcarve.base.options import Boxes, Direction, Energy, Masks, Options
from seamcarve.image.pixels import Array, spread
from seamcarve.seams.energy import energies
from seamcarve.seams.probability import probabilities


def energy_map(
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
    """HxW float64: what it costs to remove each pixel, where black to white is 1.

    With `energy="gradient"` that is |dI/dx| + |dI/dy| of the luma. With "forward" it is the edge
    that a straight seam would make there; a sideways step makes another, which is not shown.
    A weight map adds 0 to 1, and a protected pixel is inf.
    """
    options = Options.among(locals())
    return energies(ArraySource([image], options).canvas, options)


def seam_probability(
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
    """HxW float64: the probability that the seam passes through each pixel.

    Each seam weighs exp(-cost / temperature), with costs as in `energy_map`. Rows sum to 1, or
    columns if `direction` is "horizontal". As the temperature falls, only the best seams are left.
    """
    options = Options.among(locals())
    return probabilities(ArraySource([image], options).canvas, options, temperature)


def subject_mask(
    image: ImageT,
    *,
    subject: Masks = None,
    cmyk: bool = False,
    max_pixels: int = Options.max_pixels,
) -> ImageT:
    """HxW bool: the subject, figures and lettering of `image`, as the `auto` method sees them.

    With `cmyk`, four channels are inks and not RGBA. The mask is coarse, and is empty where nothing
    stands out. A Pillow image gives a Pillow image, in mode "1".
    """
    from seamcarve.retarget.subject import analyse, detector_for

    options = Options.among(locals())
    source = ArraySource([image], options)
    canvas = replace(source.canvas, cmyk=cmyk or source.canvas.cmyk)
    analysis = analyse(canvas, detector_for(canvas, options))
    return source.drawn(spread(analysis.regions.subject, canvas.size.shape))
