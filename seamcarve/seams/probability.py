"""How likely a seam is to pass through each pixel."""

import numpy as np

from seamcarve.base.errors import ProtectionError
from seamcarve.base.options import SearchOptions
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array, along
from seamcarve.kernels.seams.layout import UNREACHABLE
from seamcarve.native import Kernel
from seamcarve.seams.energy import NO_SEAM, EnergyPlanes

_SWEEP = Kernel("seams.probability", "sweep")
_SLICE_CELLS = 1 << 22


def probabilities(canvas: Canvas, options: SearchOptions, temperature: float) -> Array:
    energy = EnergyPlanes(canvas, options.axis, options)
    steps, height = energy.tabulate(3), energy.height
    beta = min(energy.cost_scale / temperature, 1e100)
    soft = np.empty((height, energy.width + 2))
    soft[:, [0, -1]] = UNREACHABLE
    inside, own = soft[:, 1:-1], steps[0, 0, : energy.width]
    rigidity, ways = min(float(energy.rigidity), UNREACHABLE), np.zeros((4, soft.shape[1]))
    stretch = max(1, _SLICE_CELLS // energy.width)

    inside[0] = np.where(own < 0, UNREACHABLE, own)
    for y in range(1, height, stretch):
        _SWEEP(steps, rigidity, beta, soft, ways, y, min(y + stretch, height))
    if inside[-1].min() >= UNREACHABLE:
        raise ProtectionError(NO_SEAM)
    ends = np.exp((inside[-1].min() - inside[-1]) * beta)
    inside[-1] = ends / ends.sum()
    for y in range(height - 1, 0, -stretch):
        _SWEEP(steps, rigidity, beta, soft, ways, y, max(y - stretch, 0))
    return np.ascontiguousarray(along(inside, options.axis))
