"""From graded maps to separate objects, heads, faces and lines of lettering."""

from typing import NamedTuple

import numpy as np

from seamcarve.image.morphology import closing, dilate, fill_holes, hysteresis, label
from seamcarve.image.pixels import Array
from seamcarve.retarget.subject.grid import Cells, Grid
from seamcarve.retarget.subject.maps import Maps


class _Bar(NamedTuple):
    """A region counts if all of it is `possible`, and `cells` of it are `sure`."""

    possible: float
    sure: float
    cells: int

    def passed_by(self, chance: Grid) -> Cells:
        return hysteresis(chance > self.possible, chance > self.sure, self.cells)


_SUBJECT = _Bar(0.42, 0.5, 2)
_FIGURE = _Bar(0.5, 0.8, 2)
_HEAD = _Bar(0.25, 0.52, 1)
_FACE = _Bar(0.3, 0.45, 1)
_LETTERING = _Bar(0.2, 0.5, 2)
_RIM = 0.15  # Tips and outlines fill no cell, so less is asked of the cells around an object.
_OUTLINE = 0.25
_NO_FIGURE = 0.1  # Clothes and limbs have less chance than a body, but more than this.
_WORD_SPACE = 2  # cells, on each side of a word
_THING = 80  # cells. Less than that is a part of the figure that it touches.


class Regions(NamedTuple):
    """Grids with 0 for the ground, and a number from 1 for each region."""

    objects: Array
    heads: Array  # These lie within objects, and faces within these.
    faces: Array
    lettering: Array

    @property
    def subject(self) -> Cells:
        return np.asarray((self.objects > 0) | (self.lettering > 0))

    @classmethod
    def of(cls, maps: Maps) -> "Regions":
        heads, lettering = _HEAD.passed_by(maps.head), lettering_in(maps)
        core = _SUBJECT.passed_by(maps.subject) | _FIGURE.passed_by(maps.figure)
        rim = dilate(core, 1, 1) & (np.maximum(maps.subject, maps.figure) > _RIM)
        subject = fill_holes(rim | heads | (maps.marked > 0))
        faces = label(_FACE.passed_by(maps.face * heads))
        each_head = label(heads, faces, corners=False)  # Their faces part those that touch.
        return cls(_parted(subject, each_head, maps), each_head, faces, label(lettering))


def lettering_in(maps: Maps) -> Cells:
    return closing(_LETTERING.passed_by(maps.lettering), 0, _WORD_SPACE)


def _parted(subject: Cells, heads: Array, maps: Maps) -> Array:
    """Figures that touch are parted along their outlines, and from any large thing beside them."""
    figure = maps.figure > _FIGURE.possible
    bodies = _bodies(subject & figure & (maps.outline < _OUTLINE), heads)
    rest = subject & ~dilate(figure, 1, 1)
    surely = (maps.subject > _SUBJECT.sure) & (maps.figure < _NO_FIGURE) | (maps.marked > 0)
    seeds, things = label(bodies, corners=False), label(hysteresis(rest, surely, _THING))
    return label(subject, np.where(things, things + seeds.max(), seeds))


def _bodies(insides: Cells, heads: Array) -> Cells:
    """For each head, the region of `insides` that has most of it. A hat is not another figure."""
    pieces = label(insides, corners=False)
    count = pieces.max() + 1
    shared = np.bincount((heads * count + pieces)[insides], minlength=(heads.max() + 1) * count)
    kept = np.zeros(count, bool)
    kept[shared.reshape(-1, count)[1:].argmax(axis=1)] = True
    return np.asarray(insides & kept[pieces])
