"""What the engine sees in a picture, as numbers for each pixel."""

from dataclasses import replace
from typing import Any, Unpack

from seamcarve.arrays import ArraySource, ImageT
from seamcarve.base import keywords
from seamcarve.base.options import Masks, Options
from seamcarve.image.pixels import Array, spread
from seamcarve.seams.energy import energies
from seamcarve.seams.probability import probabilities


@keywords.spelt_out
def energy_map(image: Any, **options: Unpack[keywords.Map]) -> Array:
    """HxW float64: what it costs to remove each pixel, where black to white is 1.

    With `energy="gradient"` that is |dI/dx| + |dI/dy| of the luma. With "forward" it is the edge
    that a straight seam would make there; a sideways step makes another, which is not shown.
    A weight map adds 0 to 1, and a protected pixel is inf.
    """
    settings = Options(**options)
    return energies(ArraySource([image], settings).canvas, settings)


@keywords.spelt_out
def seam_probability(
    image: Any, *, temperature: float = Options.temperature, **options: Unpack[keywords.Map]
) -> Array:
    """HxW float64: the probability that the seam passes through each pixel.

    Each seam weighs exp(-cost / temperature), with costs as in `energy_map`. Rows sum to 1, or
    columns if `direction` is "horizontal". As the temperature falls, only the best seams are left.
    """
    settings = Options(temperature=temperature, **options)
    return probabilities(ArraySource([image], settings).canvas, settings, temperature)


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

    options = Options(subject=subject, max_pixels=max_pixels)
    source = ArraySource([image], options)
    canvas = replace(source.canvas, cmyk=cmyk or source.canvas.cmyk)
    analysis = analyse(canvas, detector_for(canvas, options))
    return source.drawn(spread(analysis.regions.subject, canvas.size.shape))
