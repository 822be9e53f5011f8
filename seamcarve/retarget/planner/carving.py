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
from seamcarve.retarget.planner.harm import IN_SHAPE, is_main
from seamcarve.retarget.planner.parts import Kind
from seamcarve.retarget.planner.scene import Scene
from seamcarve.seams.order import Seams
from seamcarve.seams.search import Search


def steering(scene: Scene, axis: Axis) -> Array:
    """A grid of weights that keep seams off what would show them."""
    levels = np.minimum(prices.STEERING * scene.stiffness[axis], prices.MOST_FOR_GROUND)
    levels += (255 - prices.MOST_FOR_GROUND) * scene.parts.worth(*Kind)
    return np.asarray(levels * (WHITE / 255), np.int16)


def sketch(scene: Scene, axis: Axis) -> "Carving":
    """Seams in the thumbnail, which cost little to find and foretell what real ones do."""
    protect = spread(scene.protected, scene.grey.shape) if scene.protected.any() else None
    return Carving(Canvas([scene.grey], protect=protect), scene, axis, SearchOptions())


class Carving:
    """One search of a side, which gives every number of seams."""

    def __init__(self, canvas: Canvas, scene: Scene, axis: Axis, options: SearchOptions) -> None:
        self.canvas, self.axis, self._scene = canvas, axis, scene.along(axis)
        length, across = canvas.length(axis), canvas.length(axis.other)
        steered = canvas.weighted(spread(steering(scene, axis), canvas.size.shape))
        self._search = Search(steered, axis, options, length - 1)
        rows, columns = self._scene.interest.shape
        self._rows = cells(rows, across)
        self._rest = np.arange(columns + 1) * length // columns
        # A mesh follows the seams: where the left edge of each cell now lies in its row.
        self._terms: dict[int, dict[str, float]] = {}
        self._meshes = {0: np.tile(self._rest, (rows, 1))}

    def advance(self, count: int, progress: Progress = ignore) -> int:
        """How many of `count` seams there can be."""
        return self._search.advance(count, progress)

    def terms(self, count: int) -> dict[str, float]:
        """Of seams that have been found: what they take, and how they shear the rest."""
        if count not in self._terms:
            self._terms[count] = self._measured(count)
        return self._terms[count]

    def _measured(self, count: int) -> dict[str, float]:
        mesh, scene, taken = self._mesh(count), self._scene, self._taken(count)
        stiffness = scene.stiffness[Axis.WIDTH]
        slid = np.abs(np.diff(mesh[:, 1:] + mesh[:, :-1], axis=0)) / (
            2 * self._rest[-1] * len(mesh)
        )

        lines = np.minimum(scene.lines[Axis.WIDTH, 1:], scene.lines[Axis.WIDTH, :-1])
        # Where they crowd, they join what lay far apart.
        origins = self._origins(count)
        rows, columns = np.nonzero(np.diff(origins) > 2)
        left, right = (scene.colours[:, rows, origins[rows, columns + n]] for n in (0, 1))
        steps = np.abs(left - right).max(axis=0) ** 2
        busy = np.minimum(stiffness[rows, origins[rows, columns]] / prices.TEXTURE, 1)
        joins = steps / (steps + (prices.SMOOTH_JOIN + prices.BUSY_JOIN * busy) ** 2)
        # By area, a small part would be all but free to spoil.
        parts = scene.parts
        spoilt = parts.totals(taken) / parts.areas()
        return {
            "search": 1,
            "scene": float((taken * scene.interest).sum()),
            "sheared lines": float((slid * lines).sum()),
            "splice": float(joins.sum() / len(mesh)),
            "spoilt": float(spoilt @ parts.values),
            "bend": float(spoilt[is_main(parts) & (spoilt > IN_SHAPE)].sum()),
        }

    def carved(self, count: int) -> Scene:
        """The scene after seams that have been found. What they strained has less to give."""
        worn = self._scene.stiffness * (1 + prices.WEAR * self._taken(count))
        return replace(self._scene, stiffness=worn).gathered(self._origins(count)).along(self.axis)

    def step(self, count: int) -> Seams:
        return Seams(self._search.order(), self.axis, -count)

    def _taken(self, count: int) -> Array:
        """The share of each cell."""
        return np.asarray(np.diff(self._rest - self._mesh(count)) / np.diff(self._rest).clip(1))

    def _origins(self, count: int) -> Array:
        """For each cell of the carved scene, the column that it comes from."""
        mesh, rest, length = self._mesh(count), self._rest, self._rest[-1] - count
        columns = max(round((len(rest) - 1) * length / rest[-1]), 1)
        # One sorted search serves every row, once each is moved past the one before.
        offsets = np.arange(len(mesh))[:, None] * (length + 1)
        centres = (np.arange(columns) + 0.5) * (length / columns)
        found = np.searchsorted((mesh + offsets).ravel(), centres + offsets, side="right")
        return np.asarray((found - 1) % len(rest))

    def _mesh(self, count: int) -> Array:
        done = max(each for each in self._meshes if each <= count)
        mesh = self._meshes[done].copy()
        for seam in self._search.seams[done:count, self._rows, None]:
            mesh -= mesh > seam
        self._meshes[count] = mesh
        return mesh
