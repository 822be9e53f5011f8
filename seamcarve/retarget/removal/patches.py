"""A hole as a grid of overlapping patches, and what it costs to copy each from somewhere."""

from typing import NamedTuple

import numpy as np

from seamcarve.base.progress import Progress
from seamcarve.image.pixels import Array
from seamcarve.native import Kernel
from seamcarve.retarget.removal.features import Features
from seamcarve.retarget.removal.labelling import cheapest, links_of
from seamcarve.retarget.removal.regions import squares_with

_COMPARE = Kernel("retarget.removal.matching", "compare")
_OVERLAPS = Kernel("retarget.removal.matching", "overlaps")

BARRED = 1e5  # The cost of a source that may not be copied.
_RIM = 7  # How much more it matters to agree with the known pixels than with a neighbour.
_USUAL = 30  # A difference of this many levels costs as much.
_REPEAT = 3  # The cost of a source for each other patch that has it, up to four.
_SUBJECT = 4  # The cost of a source that may be the subject.


class Patches(NamedTuple):
    """Each patch is a cell of `step` pixels, and reaches half a step into its neighbours'."""

    features: Features
    step: int
    cells: Array  # Patches x 2: the row and column of each, in raster order.
    limits: Array  # The top and left, then the bottom and right, of what may be copied.

    @property
    def side(self) -> int:
        return 2 * self.step

    @property
    def corners(self) -> Array:
        return np.asarray(self.cells * self.step - self.step // 2)

    def reach_border(self) -> bool:
        first, last = self.corners.min(axis=0), self.corners.max(axis=0) + self.side
        return bool((first < self.limits[0]).any() or (last > self.limits[1]).any())

    def barred(self) -> Array:
        """HxW: whether the source with its corner there may not be copied, or is cut short."""
        barred = squares_with(self.features.regions.barred, self.side)
        barred[1 - self.side :] = barred[:, 1 - self.side :] = True
        return barred

    def source_costs(self, offsets: Array) -> Array:
        """Patches x offsets: BARRED where the source may not be copied, and else little or none.

        Each patch may have `offsets` of its own.
        """
        regions, corners = self.features.regions, self.corners[:, None]
        plane = self.barred() * np.float32(BARRED)
        plane += squares_with(regions.subject, self.side) * np.float32(_SUBJECT)
        strides: Array = np.array([plane.shape[1], 1])
        costs: Array = plane.take(corners @ strides + offsets @ strides, mode="clip")
        # A patch that lies past the limits may be copied from as far past them, but no further.
        least = np.minimum(self.limits[0] - corners, 0)
        most = np.maximum(self.limits[1] - corners - self.side, 0)
        for axis in range(2):
            moves = offsets[..., axis]
            costs[(moves < least[..., axis]) | (moves > most[..., axis])] = BARRED
        return costs

    def rim_costs(self, centres: Array, reach: int, progress: Progress) -> tuple[Array, Array]:
        """The patches that overlap known pixels, and how well each agrees with those.

        The costs are patches x offsets down x offsets across, within `reach` of `centres`.
        """
        planes, known = self.features.planes, ~self.features.regions.unknown
        known[::2, ::2] = known[1::2, 1::2] = False  # Half say as much as all.
        squares = np.lib.stride_tricks.sliding_window_view(known, (self.side, self.side))
        counts = squares[tuple(self.corners.T)].sum(axis=(1, 2))
        rim = np.flatnonzero(counts)
        corners, firsts = self.corners[rim], (self.corners + centres - reach)[rim]
        sums = np.zeros((len(rim), 2 * reach + 1, 2 * reach + 1), np.int32)
        for start in range(0, len(rim), 32):
            part = slice(start, start + 32)
            _COMPARE(planes, known, corners[part], self.side, firsts[part], sums[part])
            progress(start / len(rim))
        counts = counts[rim, None, None].astype(np.float32)
        costs = _cost(sums, counts)
        costs *= counts * (_RIM / self.step**2)
        return rim, costs

    def cheapest(self, offsets: Array, own: Array, rounds: int = 0) -> Array:
        """The choice for each patch among its `offsets`, at the least cost of them all.

        A choice costs `own`, and more for each neighbour that differs where they overlap. In
        each further round, what others have copied already costs more, lest it show as a repeat.
        """
        links, count = links_of(self.cells), offsets.shape[1]
        pairs = np.zeros((len(own), 2, count, count), np.float32)
        for way in range(2):
            linked = np.flatnonzero(links[:, way] >= 0)
            both = np.stack([offsets[linked], offsets[links[linked, way]]], axis=1)
            pairs[linked, way] = self._overlap_costs(linked, both, way)
        chosen, width = cheapest(own, pairs, links), self.features.planes.shape[2]
        sources = (self.corners[:, None] + offsets).clip(0) // self.step @ (width, 1)
        for _ in range(rounds):
            taken = np.take_along_axis(sources, chosen[:, None], axis=1)
            others = np.bincount(taken[:, 0], minlength=sources.max() + 1)[sources] - (
                sources == taken
            )
            own = own + _REPEAT * np.minimum(others, 4)
            chosen = cheapest(own, pairs, links)
        return chosen

    def _overlap_costs(self, patches: Array, offsets: Array, way: int) -> Array:
        """Against the patch to the right, or with `way` 1, the one below."""
        planes, step, count = self.features.planes, self.step, offsets.shape[2]
        shape = np.array((2 * step, step) if way == 0 else (step, 2 * step))
        corners = self.corners[patches] + self.side - shape
        sources = (corners[:, None, None] + offsets).clip(0, planes.shape[1:] - shape)
        blocks = np.empty((2, count, len(planes) * shape.prod()), np.int16)
        sums = np.empty((len(patches), count, count), np.int32)
        pixels = planes.transpose(1, 2, 0).reshape(planes.shape[1], -1)
        _OVERLAPS(pixels, sources, shape[0], blocks, sums)
        return _cost(sums, np.float32(shape.prod()))


def _cost(sums: Array, pixels: Array | np.float32) -> Array:
    """A difference to the power 1.5: one broken edge is worse than several faint joins."""
    costs = sums.astype(np.float32)
    costs /= pixels * _USUAL**2
    np.sqrt(costs, out=costs)
    costs *= np.sqrt(costs)
    costs *= _USUAL
    return costs
