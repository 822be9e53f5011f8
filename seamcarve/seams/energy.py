"""The first step of seam carving: what each pixel costs. The formula is `kernels.seams.energy`."""

import numpy as np

from seamcarve.base.options import SearchOptions
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.image.luma import luma_planes
from seamcarve.image.pixels import Array, along, full_scale
from seamcarve.kernels.image.layout import WHITE
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.layout import BAND, POINTER_BITS, PROTECTED_MARK, REMOVE_MARK
from seamcarve.native import Constant, Kernel

NO_SEAM = "every seam would cross the protected area. Protect less."
_TABULATE = Kernel("seams.energy", "tabulate")


def energies(canvas: Canvas, options: SearchOptions) -> Array:
    """HxW float64: each pixel's own cost, where black to white is 1; inf where it is protected."""
    planes = EnergyPlanes(canvas, options.axis, options)
    own = along(planes.tabulate(1)[0, :, : planes.width], options.axis)
    energy: Array = own * planes.cost_scale
    energy[own < 0] = np.inf
    return energy


class EnergyPlanes:
    """All that energy is computed from, in the bands that `kernels.seams.trellis` describes.

    For the height, it holds the transposed picture.
    """

    def __init__(self, canvas: Canvas, axis: Axis, options: SearchOptions) -> None:
        self.height, self.width = canvas.length(axis.other), canvas.length(axis)
        self.bands = -(-self.height // BAND)
        # An odd number of cache lines, or the rows of a band would evict each other.
        self.stride = 32 * (-(-(self.width + 2 + LANES) // 32) | 1)
        forward = options.energy == "forward"
        # The cost of a step from black to white. A central difference is a half, and is doubled.
        self.unit = WHITE if forward else 2 * WHITE
        self.rigidity = options.rigidity * self.unit / 255
        black, white = canvas.value_range()
        # What a cost of 1 is in the picture's own terms, where black to white is 1.
        self.cost_scale = (white - black) / full_scale(canvas.frames[0].dtype) / self.unit

        alpha = canvas.has_alpha and any(
            frame[..., -1].min() != frame[..., -1].max() for frame in canvas.frames
        )
        self.planes = len(canvas.frames) * (1 + alpha)
        weighted = canvas.weight is not None or len(canvas.frames) > 1
        masked = canvas.protect is not None or canvas.remove is not None
        luma = np.zeros((self.bands, self.planes + weighted, BAND + 2, self.stride), np.int16)
        extremes: list[Array] = []
        for number, planes in enumerate(luma_planes(canvas, alpha=alpha)):
            if len(canvas.frames) > 1:
                least, most = extremes or (planes, planes)
                extremes = [np.minimum(least, planes), np.maximum(most, planes)]
            planes <<= POINTER_BITS
            for mask, mark in ((canvas.remove, REMOVE_MARK), (canvas.protect, PROTECTED_MARK)):
                if mask is not None and not number:
                    planes[0] |= mask * np.int8(mark)
            for kind, plane in enumerate(planes):
                self._cut_into_bands(along(plane, axis), luma[:, number * (1 + alpha) + kind])
        # The least that any seam pays in weights, from the top to the end of each band.
        self.floors: Array | None = None
        if weighted:
            weight = along(self._weight(canvas, extremes), axis)
            self._cut_into_bands(weight, luma[:, -1])
            least = weight.min(axis=1).astype(np.int64) >> POINTER_BITS
            self.floors = np.add.reduceat(least, np.arange(0, self.height, BAND)).cumsum()
        planes_argument = Constant(1) if self.planes == 1 else self.planes
        self.arguments = (luma, planes_argument, forward, weighted, masked)
        self.max_step_cost = (2 + weighted) * self.unit

    def _weight(self, canvas: Canvas, extremes: list[Array]) -> Array:
        weight = np.zeros(canvas.size.shape, np.int16)
        if extremes:
            # A plain thing that moves has no edges inside, but its pixels change over time.
            weight += (extremes[1] - extremes[0]).max(axis=0) // 2
        if canvas.weight is not None:
            np.minimum(weight + canvas.weight, WHITE, out=weight)
        weight *= self.unit // WHITE << POINTER_BITS
        return weight

    def _cut_into_bands(self, plane: Array, bands: Array) -> None:
        inside, whole = bands[..., 1 : self.width + 1], self.height // BAND
        inside[:whole, 1:-1] = plane[: whole * BAND].reshape(whole, BAND, self.width)
        last = np.arange(BAND) + (self.bands - 1) * BAND
        inside[-1, 1:-1] = plane[np.minimum(last, self.height - 1)]
        inside[0, 0], inside[1:, 0] = plane[0], inside[:-1, -2]
        inside[-1, -1], inside[:-1, -1] = plane[-1], inside[1:, 1]

    def tabulate(self, kinds: int) -> Array:
        """`kinds` x height x (width and some padding) int32.

        The kinds are a pixel's own cost, which is negative if it is protected, then what more it
        costs from the left and from the right.
        """
        out = np.empty((kinds, self.height, self.width + LANES), np.int32)
        _TABULATE(*self.arguments, out)
        out >>= POINTER_BITS
        return out
