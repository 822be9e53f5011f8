"""The first step of seam carving: what each pixel costs. The formula is `kernels.seams.energy`."""

from typing import NamedTuple

import numpy as np

from seamcarve.base import cores
from seamcarve.base.options import SearchOptions
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.image.luma import luma_planes
from seamcarve.image.pixels import Array, along, full_scale
from seamcarve.kernels.image.layout import WHITE
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.layout import BAND, MARGIN, PROTECTED_MARK, REMOVE_MARK
from seamcarve.native import Kernel

NO_SEAM = "every seam would cross the protected area. Protect less."
PART_PIXELS = 1 << 20  # About a millisecond of copying, which is worth a thread.
_TABULATE = Kernel("seams.energy", "tabulate")


class Kind(NamedTuple):
    """What the kernels are told of the planes."""

    planes: int
    forward: bool
    weighted: bool  # There is a plane of weights and marks.
    masked: bool


def energies(canvas: Canvas, options: SearchOptions) -> Array:
    """HxW float64: each pixel's own cost, where black to white is 1; inf where it is protected."""
    planes = EnergyPlanes(canvas, options.axis, options)
    own = along(planes.tabulate(1)[0, :, : planes.width], options.axis)
    energy: Array = own * planes.cost_scale
    energy[own < 0] = np.inf
    return energy


class EnergyPlanes:
    """All that energy is computed from, in the bands that `kernels.seams.trellis` describes.

    For the height, it holds the transposed picture. Unless `halved`, the middle row is the last.
    """

    def __init__(
        self, canvas: Canvas, axis: Axis, options: SearchOptions, *, halved: bool = False
    ) -> None:
        self.height, self.width = canvas.length(axis.other), canvas.length(axis)
        forward = options.energy == "forward"
        # Gradient energy looks below the middle row, where the other half may be at work.
        self.middle = self.height // 2 if halved and forward else self.height - 1
        self.bands = self.middle // BAND + 1
        # An odd number of cache lines, or the rows of a band would evict each other.
        self.stride = 32 * (-(-(self.width + 2 * MARGIN + 2 * LANES + 1) // 32) | 1)
        # The cost of a step from black to white. A central difference is a half, and is doubled.
        self.unit = WHITE if forward else 2 * WHITE
        self.rigidity = options.rigidity * self.unit / 255
        black, white = canvas.value_range()
        # What a cost of 1 is in the picture's own terms, where black to white is 1.
        self.cost_scale = (white - black) / full_scale(canvas.frames[0].dtype) / self.unit

        alpha = canvas.has_alpha and any(
            frame[..., -1].min() != frame[..., -1].max() for frame in canvas.frames
        )
        planes = len(canvas.frames) * (1 + alpha)
        masked = canvas.protect is not None or canvas.remove is not None
        weighted = canvas.weight is not None or len(canvas.frames) > 1
        self.kind = Kind(planes, forward, weighted or masked, masked)
        self.max_step_cost = (2 + weighted) * self.unit
        held = (planes + self.kind.weighted, BAND + 2 - forward, self.stride)
        self.luma = np.zeros((2, self.bands, *held), np.int16)
        extremes: list[Array] = []
        for number, frame in enumerate(luma_planes(canvas, alpha=alpha)):
            if len(canvas.frames) > 1:
                least, most = extremes or (frame, frame)
                extremes = [np.minimum(least, frame), np.maximum(most, frame)]
            for which, plane in enumerate(frame):
                self._cut_into_bands(along(plane, axis), number * (1 + alpha) + which)
        if self.kind.weighted:
            weight = self._weight(canvas, extremes)
            for mask, mark in ((canvas.remove, REMOVE_MARK), (canvas.protect, PROTECTED_MARK)):
                weight = weight if mask is None else np.where(mask, mark, weight)
            self._cut_into_bands(along(weight, axis), planes)

    def _weight(self, canvas: Canvas, extremes: list[Array]) -> Array:
        weight = np.zeros(canvas.size.shape, np.int16) if canvas.weight is None else canvas.weight
        if extremes:
            # A plain thing that moves has no edges inside, but its pixels change over time.
            weight = np.minimum(weight + (extremes[1] - extremes[0]).max(axis=0) // 2, WHITE)
        return weight if self.kind.forward else weight * 2

    def _cut_into_bands(self, plane: Array, number: int) -> None:
        halves = plane[: self.middle + 1], plane[self.middle :][::-1]

        def cut(half: int, end: int) -> None:
            for each, rows in enumerate(halves[half:end], half):
                bands = self.luma[each, :, number, :, MARGIN : MARGIN + self.width]
                last, held = (len(rows) - 1) // BAND, np.arange(1, bands.shape[1])
                bands[:last, 1 : BAND + 1] = rows[: last * BAND].reshape(last, BAND, self.width)
                bands[last, 1:] = rows[np.minimum(last * BAND + held, len(rows)) - 1]
                bands[0, 0], bands[1 : last + 1, 0] = rows[0], rows[BAND - 1 : -1 : BAND]
                if not self.kind.forward:
                    bands[:last, -1] = rows[BAND::BAND]

        cores.in_parts(cut, 2, 1 if plane.size > PART_PIXELS else 2)

    def tabulate(self, kinds: int) -> Array:
        """`kinds` x height x (width and some padding) int32.

        The kinds are a pixel's own cost, which is negative if it is protected, then what more it
        costs from the left and from the right.
        """
        out = np.empty((kinds, self.height, self.width + LANES), np.int32)
        _TABULATE(self.luma, *map(int, self.kind), out)
        return out
