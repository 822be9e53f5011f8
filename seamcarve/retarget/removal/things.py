"""The things in a picture that a removal should neither copy nor cut."""

from typing import NamedTuple

import numpy as np

from seamcarve.base.options import CanvasOptions
from seamcarve.base.sizes import Box, Size
from seamcarve.image.blocks import grid_any
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array, cells
from seamcarve.retarget.removal.regions import bounds, dilated
from seamcarve.retarget.subject import analyse, detector_for

_AROUND = 3  # Cells.
_MARKED = 0.3  # A head with this share of its cells marked is one that goes.
_FIGURE = 0.4
_SURROUNDS = 0.55  # A thing with this share of a hole's surroundings is that hole's ground.


class Subject(NamedTuple):
    """Grids."""

    likely: Array
    sure: Array
    lettering: Array


class Things(NamedTuple):
    """Grids."""

    numbers: Array  # 0 on the ground, and a number for each object or line of lettering.
    certain: Array  # What is surely no ground: figures with heads, and the user's subject.
    neighbours: Array  # Heads that stay, and objects that reach clear of the marks on one side.
    heads: Array  # Those that stay. They are no ground even to a hole within them.
    going: Array  # The other heads.
    figures: Array
    lettering: Array

    @classmethod
    def of(cls, canvas: Canvas, options: CanvasOptions) -> "Things":
        assert canvas.remove is not None
        # With the marked object still there, or else some of the ground would stand out instead.
        analysis = analyse(canvas, detector_for(canvas, options))
        found, maps = analysis.regions, analysis.maps
        marked = grid_any(canvas.remove, found.heads.shape, bounds(canvas.remove))
        # Lettering that is on no object is a thing too.
        words = np.where(found.lettering, found.lettering + found.objects.max(), 0)
        numbers = np.where(found.objects, found.objects, words)
        heads = _staying(found.heads, marked)
        core = (maps.figure > _FIGURE) & ~marked
        figures = dilated(core, 1) & (found.objects > 0)
        certain = figures & np.isin(found.objects, found.objects[heads]) | (maps.marked > 0)
        # Next to the marks, it may as well be the marked object's own fringe.
        beside = (found.objects > 0) & ~_around(numbers, marked)[1][numbers]
        neighbours = heads | beside & dilated(beside & ~dilated(marked, _AROUND), _AROUND + 1)
        going, lettering = (found.heads > 0) & ~heads, found.lettering > 0
        return cls(numbers, certain, neighbours, heads, going, figures, lettering)

    def at(self, places: Array, size: Size) -> Array:
        """Whether there is a thing at each flat index into a picture of `size`."""
        rows, columns = map(cells, size.shape, self.numbers.shape)
        y, x = np.divmod(places, size.width)
        return np.asarray(self.numbers[rows[y], columns[x]] > 0)

    def subject(self, hole: Array, box: Box) -> Subject:
        """The subject, as seen from the part of the hole that is within `box`.

        A thing that surrounds it is its ground, as a shirt is to a stain. One that touches it may
        be a companion, or may be ground that was taken for part of the marked object.
        """
        near = grid_any(hole, self.numbers.shape, box)
        counts, surrounds = _around(self.numbers, near)
        likely = ~surrounds
        likely[0] = False
        clear = np.bincount(self.numbers[near], minlength=len(counts)) == 0
        # A thing that is only under the hole is the marked object itself.
        likely = likely[self.numbers]
        sure = likely & np.where(counts[self.numbers] > 0, self.certain, clear[self.numbers])
        # A figure may be the ground of a stain, but not of another figure.
        sure |= self.heads | self.figures & ~near & self.going[near].any()
        return Subject(likely | sure, sure, self.lettering)


def _around(numbers: Array, near: Array) -> tuple[Array, Array]:
    """For each thing: its cells around those `near` a hole, and whether it surrounds them."""
    around = numbers[dilated(near, _AROUND) & ~near]
    counts = np.bincount(around, minlength=numbers.max() + 1)
    return counts, counts > _SURROUNDS * len(around)


def _staying(regions: Array, marked: Array) -> Array:
    """The numbered regions of which little is marked."""
    sizes, taken = (np.bincount(regions.ravel(), each) for each in (None, marked.ravel()))
    return np.asarray((regions > 0) & (taken < _MARKED * sizes)[regions])


def under(shape: tuple[int, ...], plane: Array, box: Box, stride: int = 1) -> tuple[Array, ...]:
    """The index into a grid of `shape` for every `stride` pixels of a box, in the plane below."""
    rows, columns = map(cells, plane.shape, shape)
    return np.ix_(rows[box.slices[0]][::stride], columns[box.slices[1]][::stride])
