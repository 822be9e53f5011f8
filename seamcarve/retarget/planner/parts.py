"""The parts of a picture that a plan can lose or cut, and what each is worth to an editor."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from seamcarve.base.sizes import Shares
from seamcarve.image.morphology import label
from seamcarve.image.pixels import Array
from seamcarve.retarget.planner import prices
from seamcarve.retarget.subject import Analysis

_MOST = 16  # Of each kind. The rest count as one, so that a crowd takes no longer to plan.


class Kind(IntEnum):
    OBJECT = 0
    HEAD = 1
    FACE = 2
    LETTERING = 3
    MARKED = 4
    FOCUS = 5


@dataclass(frozen=True, eq=False, repr=False)
class Parts:
    """All are numbered together, from 1. The ground is 0, and is worth nothing."""

    labels: Array  # A grid for each kind.
    kinds: Array  # By number, as is the next.
    values: Array  # From 0 to 1.

    @classmethod
    def of(cls, found: Analysis, focus: Shares | None) -> "Parts":
        maps, regions = found.maps, found.regions
        marked, focused = label(maps.marked > 0), _cells_under(focus, maps.head.shape)
        grids = [*regions, marked, focused.astype(np.int32)]
        values = [
            _of_objects(regions.objects, found),
            _of_heads(regions.heads, maps.head, maps.subject),
            _of_heads(regions.faces, maps.face, maps.subject),
            _of_lettering(regions.lettering, found),
            np.ones(marked.max() + 1),
            np.ones(1 + focused.any()),
        ]
        if focus:
            values[: Kind.MARKED] = _picked(grids, values, focused)
        labels, kinds, worth = [], [Kind.OBJECT], [0.0]
        for kind, grid, value in zip(Kind, grids, values, strict=True):
            order = 1 + np.argsort(-value[1:], kind="stable")
            numbers = np.zeros(len(value), np.uint8)
            numbers[order] = len(worth) + np.minimum(np.arange(len(order)), _MOST - 1)
            labels.append(numbers.take(grid))
            worth += value[order[:_MOST]].tolist()
            kinds += [kind] * len(order[:_MOST])
        return cls(np.array(labels), np.array(kinds), np.array(worth))

    def of_kind(self, *kinds: Kind) -> Array:
        """By number: its value if it is of one of these kinds, or else 0."""
        return np.asarray(self.values * sum(self.kinds == kind for kind in kinds))

    def worth(self, *kinds: Kind) -> Array:
        """A grid: the greatest value of a part of these kinds in each cell."""
        return np.asarray(self.values.take(self.labels[list(kinds)]).max(axis=0))

    @cached_property
    def members(self) -> tuple[Array, Array]:
        """For each cell of each part: the part's number, and the cell's flat index."""
        places = np.flatnonzero(self.labels > 0)
        return self.labels.take(places), places % self.labels[0].size

    def areas(self) -> Array:
        """By number: its cells, and at least 1, to divide by."""
        return np.bincount(self.members[0], minlength=len(self.values)).clip(1)

    def totals(self, weights: Array) -> Array:
        """By number: the sum of a grid over its cells."""
        numbers, cells = self.members
        return np.bincount(numbers, weights.take(cells), len(self.values)).astype(float)


def _sums(grid: Array, *weights: Array) -> list[Array]:
    """For each weight: its sum over each region. The ground's is 0."""
    inside = np.flatnonzero(grid > 0)
    numbers, count = grid.ravel()[inside], grid.max() + 1
    return [np.bincount(numbers, each.ravel()[inside], count) for each in weights]


def _of_objects(objects: Array, found: Analysis) -> Array:
    """Doubt counts for much, and size for little: a small figure can make a picture."""
    maps = found.maps
    chance = np.maximum(maps.subject, prices.MERE_FIGURE * maps.figure)
    mass = chance * (1 + prices.HEADED * maps.head) * (1 - prices.PRINTED * maps.lettering)
    # Its surest cells say most, or a thin thing, which is all rim, would always be doubtful.
    weights, chances, masses = _sums(objects, chance**4, chance**5, mass)
    sure = (chances / (weights + 1e-9) - prices.DOUBTFUL) / (prices.SURE - prices.DOUBTFUL)
    sure = sure.clip(0, 1)
    sizes = masses / max((masses * sure).max(), 1e-9)
    return np.asarray(sure * np.minimum(sizes, 1) ** prices.BY_SIZE)


def _of_heads(heads: Array, chance: Array, subject: Array) -> Array:
    areas, squares, subjects = _sums(heads, chance, chance**2, chance * subject)
    sure = np.minimum(squares / (prices.SURE * areas + 1e-9), 1)
    main = prices.BYSTANDER + (1 - prices.BYSTANDER) * subjects / (areas + 1e-9)
    sizes = areas / max((areas * sure * main).max(), prices.SMALL_HEAD)
    return np.asarray(sure * main * np.sqrt(np.minimum(sizes, 1)))


def _of_lettering(lines: Array, found: Analysis) -> Array:
    """A headline is subject. A watermark is not, and nor is the number on a train."""
    (areas,) = _sums(lines, found.maps.lettering * (1 - prices.ON_SUBJECT * found.maps.subject))
    return np.asarray(np.minimum(areas / (prices.HEADLINE * lines.size), 1) ** prices.BY_PRINT)


def _cells_under(focus: Shares | None, shape: tuple[int, ...]) -> Array:
    cells = np.zeros(shape, bool)
    if focus:
        corners = np.reshape(focus, (2, 2)) * shape[::-1]
        if (corners[0] == corners[1]).all():
            corners += np.array([[-1], [1]]) * prices.POINT * max(shape)
        (left, top), (right, bottom) = np.floor(corners[0]).clip(0), np.ceil(corners[1])
        cells[int(top) : int(bottom), int(left) : int(right)] = True
    return cells


def _picked(grids: list[Array], values: list[Array], focused: Array) -> list[Array]:
    """The values of what was found, once a focus has picked out what is under it."""
    picked, within = [], np.zeros_like(focused)
    for kind in (Kind.OBJECT, Kind.HEAD, Kind.FACE, Kind.LETTERING):
        areas, under, carried = _sums(grids[kind], np.ones(focused.shape), focused, within)
        chosen = (2 * under > areas) | ((under == under.max()) & (4 * under > focused.sum()))
        # A head or a face goes with its object, unless the focus is on another.
        along = (2 * carried > areas) & (kind != Kind.LETTERING) & (not chosen.any())
        picked.append(
            np.where(chosen, 1, values[kind] * np.where(along, prices.CARRIED, prices.UNFOCUSED))
        )
        within = (chosen | along)[grids[kind]]
    return picked
