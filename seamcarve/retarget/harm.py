"""What seams would harm, how to steer them clear of it, and when they have to stop."""

from dataclasses import replace

import numpy as np

from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, portion
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.image.luma import WHITE
from seamcarve.image.pixels import Array, cells, spread
from seamcarve.retarget.scene import Scene
from seamcarve.retarget.subject.grid import Grid, blurred
from seamcarve.retarget.window import with_headroom
from seamcarve.seams.order import Seams
from seamcarve.seams.search import Search

# Fragility: 1 is as fragile as the heart of the subject.
_HEAD = 4.0
_LINE = 3.0
_ABOVE = 0.25  # the room over the subject
_DETAIL = 0.05  # for each grey level of slope
_GRAIN = 1.0  # the slope of a flat area
_BUSY = 5.0  # Past this slope, texture hides as much as it shows.

# What the search is charged for a pixel, in grey levels.
_STEERING = 24  # at a fragility of 1
_MOST_STEERING = 96
_LAST, _VERY_LAST = 110, 40  # for the subject, and more for heads, when seams are forced
_NEARNESS = 2  # beside the subject, falling to nothing a whole side away
_ELBOW = 3  # more within _ROOM of it
_ROOM = 0.07

# Seams stop at the first of these limits.
_MOST_COST = 24  # grey levels for each pixel of a seam, steering included
_MOST_HARM = 0.006  # strain times fragility, over the whole picture
_MOST_LOCAL_HARM = 0.12  # the same in any one neighbourhood

_EMPTY, _SLIVER = 0.02, 0.03  # a fragility, and a share of the side
_CHECKS = 64  # Harm is measured this many times in a picture's width.


def fragility(scene: Scene, axis: Axis) -> Grid:
    """How much it would show in each cell if its pixels were moved unevenly along `axis`."""
    found, preference = scene.analysis, scene.preference
    fragile: Grid = (
        found.subject * (0.25 + 0.75 * found.salience)
        + _HEAD * found.heads
        + _LINE * found.lines[axis]
        + _DETAIL * np.clip(found.detail[axis] - _GRAIN, 0, _BUSY)
    )
    if axis == 0:
        # Widened, or the room over a spire would be lost in the neighbourhood's mean.
        above = with_headroom(found.subject) & ~found.subject
        fragile = np.maximum(fragile, _ABOVE * (blurred(above.astype(np.float64), 2) > 1e-6))
    return fragile * np.minimum(1 + preference, 1) + np.maximum(preference, 0)


def empty_lines(scene: Scene, axis: Axis) -> int:
    """How many columns, or rows, have nothing at all in them; none if they are only a sliver."""
    empty = float((fragility(scene, axis).max(axis=axis.other) < _EMPTY).mean())
    return int(empty * scene.canvas.length(axis)) if empty > _SLIVER else 0


def steered(scene: Scene, axis: Axis, *, forced: bool = False) -> Canvas:
    """The canvas with a weight map that keeps seams off what is fragile.

    Seams that are `forced` must harm something, and the subject is to be the last.
    """
    found = scene.analysis
    levels = np.minimum(_STEERING * fragility(scene, axis), _MOST_STEERING)
    if forced:
        levels += (_LAST * found.subject + _VERY_LAST * found.heads) * (scene.preference > -0.5)
    # Flat space all costs the same. Taking the farthest first leaves room around a subject.
    held = np.flatnonzero(found.subject.any(axis=axis.other))
    if len(held):
        places = np.arange(count := levels.shape[axis])
        distance = np.abs(places[:, None] - held).min(axis=1) / count
        near = _NEARNESS * (1 - distance) + _ELBOW * np.maximum(1 - distance / _ROOM, 0)
        levels += np.expand_dims(near, axis.other)
    canvas = scene.canvas
    weight = spread((levels * (WHITE / 255)).astype(np.int16), canvas.size.shape)
    if canvas.weight is not None:
        weight = np.minimum(weight + canvas.weight, WHITE)
    return replace(canvas, weight=weight)


class HarmlessSeams:
    """The seams that can be removed from one side of a scene, or doubled, before it shows.

    A mesh over the picture follows the seams. Where they crowd, its cells narrow, and where they
    pass a cell on different sides, it shears. Harm is that strain times the cell's fragility.
    """

    def __init__(self, scene: Scene, axis: Axis, options: RetargetOptions, most: int) -> None:
        self._axis = axis
        length, across = scene.canvas.length(axis), scene.canvas.length(axis.other)
        # Whole batches are searched, so where seams stop does not depend on how many are wanted.
        self._batch = -(-length // _CHECKS)
        self._limit = min(-(-most // self._batch) * self._batch, length - 1)
        self._search = Search(steered(scene, axis), axis, options, self._limit)
        self._most_cost = across * (_MOST_COST / 255 + scene.usual_weight / WHITE)
        self._count = 0

        fragile = fragility(scene, axis)
        self._fragile = fragile if axis else fragile.T
        rows, columns = self._fragile.shape
        self._rows = np.arange(rows + 1) * (across - 1) // rows
        self._rest = np.searchsorted(cells(length, columns), np.arange(columns + 1))
        self._mesh = np.tile(self._rest, (rows + 1, 1))

    def step(self, change: int, progress: Progress) -> Seams:
        """As much of `change` as is harmless."""
        wanted = abs(change)
        while self._count < min(wanted, self._limit):
            goal = min(self._count + self._batch, self._limit)
            part = portion(progress, self._count / wanted, min(goal / wanted, 1))
            self._take(self._search.advance(goal, part))
            if self._count < goal:
                self._limit = self._count
        count = min(wanted, self._count)
        return Seams(self._search.order(), self._axis, count if change > 0 else -count)

    def _take(self, found: int) -> None:
        """Accept the seams up to `found`, or as many of them as are harmless."""
        meshes = [self._mesh]
        for seam in range(self._count, found):
            meshes.append(meshes[-1] - (meshes[-1] > self._search.seams[seam, self._rows, None]))
        cheap = self._search.costs[self._count : found] <= self._most_cost
        taken = int(cheap.cumprod().sum())
        while taken and self._shows(meshes[taken]):
            taken -= 1
        self._count, self._mesh = self._count + taken, meshes[taken]

    def _shows(self, mesh: Array) -> bool:
        narrowed = 1 - np.diff(mesh, axis=1) / np.diff(self._rest)
        sheared = np.abs(np.diff(mesh, axis=0)) / np.maximum(np.diff(self._rows), 1)[:, None]
        strain = (narrowed[1:] + narrowed[:-1] + sheared[:, 1:] + sheared[:, :-1]) / 2
        harm = strain * self._fragile
        return bool(harm.mean() > _MOST_HARM or blurred(harm, 2).max() > _MOST_LOCAL_HARM)
