"""The energy of each pixel, as the search sees it."""

from typing import Any, Unpack

import numpy as np

from seamcarve.canvas import Canvas
from seamcarve.options import Options, TrellisKeywords, from_keywords
from seamcarve.pixels import Array, along
from seamcarve.trellis import Trellis


def energy_map(image: Any, **options: Unpack[TrellisKeywords]) -> Array:
    """HxW float64: what it costs to remove each pixel, where black to white is 1.

    With `energy="gradient"` that is |dI/dx| + |dI/dy| of the luma. With "forward" it is the edge
    that a straight seam would make there; a sideways step makes another, which is not shown.
    A weight map adds 0 to 1, and a protected pixel is inf.
    """
    settings = from_keywords(options, TrellisKeywords)
    return energies(Canvas.of([image], settings), settings)


def energies(canvas: Canvas, options: Options) -> Array:
    trellis = Trellis(canvas, options.axis, options)
    own = along(trellis.step_costs(1)[0, :, : trellis.width], options.axis)
    energy: Array = own * trellis.worth
    energy[own < 0] = np.inf
    return energy
