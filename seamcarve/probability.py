"""How likely a seam is to pass through each pixel."""

from typing import Any, Unpack

import numpy as np

from seamcarve.canvas import Canvas
from seamcarve.errors import ProtectionError
from seamcarve.kernels.layout import UNREACHABLE
from seamcarve.native import Kernel
from seamcarve.options import Options, ProbabilityKeywords, from_keywords
from seamcarve.pixels import Array, along
from seamcarve.trellis import NO_SEAM, Trellis

_SWEEP = Kernel("probability", "sweep")
_SLICE_CELLS = 1 << 22


def seam_probability(image: Any, **options: Unpack[ProbabilityKeywords]) -> Array:
    """HxW float64: the probability that the seam passes through each pixel.

    Each seam weighs exp(-cost / temperature), with costs as in `energy_map`. Rows sum to 1, or
    columns if `direction` is "horizontal". As the temperature falls, only the best seams are left.
    """
    settings = from_keywords(options, ProbabilityKeywords)
    return probabilities(Canvas.of([image], settings), settings)


def probabilities(canvas: Canvas, options: Options) -> Array:
    trellis = Trellis(canvas, options.axis, options)
    steps, height = trellis.step_costs(3), trellis.height
    cold = min(trellis.worth / options.temperature, 1e100)
    soft = np.empty((height, trellis.width + 2))
    soft[:, [0, -1]] = UNREACHABLE
    inside, own = soft[:, 1:-1], steps[0, 0, : trellis.width]
    rigidity, ways = min(float(trellis.rigidity), UNREACHABLE), np.zeros((4, soft.shape[1]))
    stretch = max(1, _SLICE_CELLS // trellis.width)

    inside[0] = np.where(own < 0, UNREACHABLE, own)
    for y in range(1, height, stretch):
        _SWEEP(steps, rigidity, cold, soft, ways, y, min(y + stretch, height))
    if inside[-1].min() >= UNREACHABLE:
        raise ProtectionError(NO_SEAM)
    ends = np.exp((inside[-1].min() - inside[-1]) * cold)
    inside[-1] = ends / ends.sum()
    for y in range(height - 1, 0, -stretch):
        _SWEEP(steps, rigidity, cold, soft, ways, y, max(y - stretch, 0))
    return np.ascontiguousarray(along(inside, options.axis))
