"""Seams as one of the planner's moves: steered by the scene, and priced by how they strain it."""

from dataclasses import replace

import numpy as np

from seamcarve.base.options import SearchOptions
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.image.luma import WHITE
from seamcarve.image.pixels import Array, cells, spread
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.scene import Scene
from seamcarve.seams.order import Seams
from seamcarve.seams.search import Search

_STEERING = 16  # Grey levels that the search is charged for each unit of a cell's price.
_SMOOTH_JOIN, _BUSY_JOIN = 6, 100  # The step, in grey levels, that half shows in such ground.
_MOST_FOR_GROUND = 100  # grey levels, so that an object is always the last to be taken


def seam_prices(scene: Scene, axis: Axis) -> Array:
    """What it would cost for seams to take the whole picture, if it were all like each cell."""
    fragile = _fragility(scene, axis)
    cost: Array = prices.SEAM_SCENE * scene.interest * scene.interest.size + prices.SEAM * fragile
    return cost


def _fragility(scene: Scene, axis: Axis) -> Array:
    """Stiffness, but for much of what is only texture: that shows a stretch, and hides seams."""
    stiffness = scene.stiffness[axis]
    stiffness = stiffness - 0.4 * np.minimum(stiffness, prices.TEXTURE)
    fragile: Array = stiffness + prices.BEND * scene.values[scene.objects]
    return fragile


def steering(scene: Scene, axis: Axis) -> Array:
    """A grid of weights that keep seams off what is fragile."""
    levels = np.minimum(_STEERING * seam_prices(scene, axis), _MOST_FOR_GROUND)
    levels += (255 - _MOST_FOR_GROUND) * scene.values[scene.objects]
    return np.asarray(levels * (WHITE / 255), np.int16)


def sketch(scene: Scene, axis: Axis) -> "Carving":
    """Seams on the scene's own grid, which cost little to find and foretell what real ones do."""
    protect = scene.protected if scene.protected.any() else None
    luma = np.ascontiguousarray(scene.colours[0], np.uint8)
    return Carving(Canvas([luma], protect=protect), scene, axis, SearchOptions(rigidity=1))


def least_cost(scene: Scene, axis: Axis, share: float) -> float:
    """What seams for this share of a side would cost if each row gave up its cheapest cells."""
    ranked = np.sort(seam_prices(scene, axis), axis)
    cheapest = ranked.swapaxes(0, axis)[: int(abs(share) * ranked.shape[axis])]
    return float(cheapest.sum() / ranked.size * (prices.DOUBLING if share > 0 else 1))


class Carving:
    """One search of a side, which gives every number of seams, taken out or doubled."""

    def __init__(self, canvas: Canvas, scene: Scene, axis: Axis, options: SearchOptions) -> None:
        self.canvas, self.axis, self._scene = canvas, axis, scene.along(axis)
        length, across = canvas.length(axis), canvas.length(axis.other)
        steered = canvas.weighted(spread(steering(scene, axis), canvas.size.shape))
        self._search = Search(steered, axis, options, length - 1)
        rows, columns = self._scene.objects.shape
        self._rows = cells(rows, across)
        self._rest = np.arange(columns + 1) * length // columns
        self._prices = seam_prices(self._scene, Axis.WIDTH)
        # A mesh follows the seams: where the left edge of each cell now lies in its row.
        self._meshes = {0: np.tile(self._rest, (rows, 1))}

    def advance(self, count: int, progress: Progress = ignore) -> int:
        """How many of `count` seams there can be."""
        return self._search.advance(count, progress)

    def cost(self, change: int) -> float:
        """Of seams that have been found: for what they take, and for how they shear the rest."""
        mesh, scene = self._mesh(abs(change)), self._scene
        taken = np.diff(self._rest - mesh)
        cost = (taken * self._prices).sum() * (prices.DOUBLING if change > 0 else 1)
        slid = np.abs(np.diff(mesh[:, 1:] + mesh[:, :-1], axis=0)) / 2
        brittle = _fragility(scene, Axis.WIDTH) + prices.LINES * scene.lines[Axis.WIDTH]
        cost += prices.SHEAR * (slid * np.minimum(brittle[1:], brittle[:-1])).sum()
        cost /= self._rest[-1]
        if change < 0:
            # Where they crowd, they join what lay far apart.
            origins = self._origins(change)
            rows, columns = np.nonzero(np.diff(origins) > 2)
            left, right = (scene.colours[:, rows, origins[rows, columns + n]] for n in (0, 1))
            steps = np.abs(left - right).max(axis=0) ** 2
            busy = np.minimum(scene.stiffness[Axis.WIDTH, rows, origins[rows, columns]], 1)
            cost += (
                prices.SPLICE * (steps / (steps + (_SMOOTH_JOIN + _BUSY_JOIN * busy) ** 2)).sum()
            )
        # By area, a small object would be all but free to spoil.
        objects = scene.objects.ravel()
        areas = np.bincount(objects).clip(1) * (self._rest[-1] / taken.shape[1])
        spoilt = np.bincount(objects, taken.ravel()) / areas @ scene.values[: len(areas)]
        return float(cost / len(mesh) + prices.BEND / 4 * spoilt)

    def carved(self, change: int) -> Scene:
        """The scene after seams that have been found."""
        taken = np.diff(self._rest - self._mesh(abs(change))) / np.maximum(np.diff(self._rest), 1)
        # Ground that seams have strained has less to give.
        worn = replace(self._scene, stiffness=self._scene.stiffness * (1 + prices.WEAR * taken))
        return worn.gathered(self._origins(change)).along(self.axis)

    def step(self, change: int) -> Seams:
        return Seams(self._search.order(), self.axis, change)

    def _origins(self, change: int) -> Array:
        """For each cell of the carved scene, the column that it comes from."""
        mesh, rest = self._mesh(abs(change)), self._rest
        mesh, length = mesh if change < 0 else 2 * rest - mesh, rest[-1] + change
        count = max(round((len(rest) - 1) * length / rest[-1]), 1)
        # One sorted search serves every row, once each is moved past the one before.
        offsets = np.arange(len(mesh))[:, None] * (length + 1)
        centres = (np.arange(count) + 0.5) * (length / count)
        found = np.searchsorted((mesh + offsets).ravel(), centres + offsets, side="right")
        return np.asarray((found - 1) % len(rest))

    def _mesh(self, count: int) -> Array:
        done = max(each for each in self._meshes if each <= count)
        mesh = self._meshes[done].copy()
        for seam in self._search.seams[done:count, self._rows, None]:
            mesh -= mesh > seam
        self._meshes[count] = mesh
        return mesh
