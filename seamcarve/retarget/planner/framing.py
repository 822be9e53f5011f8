"""Windows on one side of a scene: what each loses, what it cuts, and how it frames the rest."""

from typing import NamedTuple

import numpy as np

from seamcarve.base.sizes import Axis
from seamcarve.image.pixels import Array
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.parts import Kind, Parts
from seamcarve.retarget.planner.scene import Scene

Terms = dict[str, Array]  # By the name of a price: its amount in each of several plans.


class Windows(NamedTuple):
    """Each lies on a side whose columns have been squeezed or stretched by one of `edges`."""

    edges: Array  # Rows of where each column's edge then lies, from 0.
    row: Array  # For each window, as are the rest.
    offset: Array
    length: Array
    start: Array  # These two are in the scene's columns, and need not be whole.
    end: Array

    @classmethod
    def along(cls, widths: Array, lengths: Array) -> "Windows":
        """For each row of `widths`: those of its length that start or end at a column's edge.

        The cheapest is all but always among them, and they move smoothly as the length changes.
        """
        edges = running(widths.T).T
        slack = np.maximum(edges[:, -1] - lengths, 0)[:, None]
        offsets = np.hstack([edges, slack - edges[:, -1:] + edges])
        row, place = np.nonzero((offsets >= 0) & (offsets <= slack))
        return cls.at(edges, row, offsets[row, place], lengths[row])

    @classmethod
    def at(cls, edges: Array, row: Array, offset: Array, length: Array) -> "Windows":
        # One sorted search serves every row, once each is moved past the one before.
        apart = (edges.max() + 1) * np.arange(len(edges))
        knots, columns = (edges + apart[:, None]).ravel(), np.indices(edges.shape)[1].ravel()
        ends = np.minimum(offset + length, edges[row, -1])
        start, end = (np.interp(each + apart[row], knots, columns) for each in (offset, ends))
        return cls(edges, row, offset, length, start, end)

    def place_of(self, columns: Array) -> Array:
        """Where a column of the scene lies in each window, from 0 to 1."""
        moved = between(self.edges.ravel(), self.row * self.edges.shape[1] + columns)
        return np.asarray((moved - self.offset) / self.length)


class Sums(NamedTuple):
    """Over some columns."""

    interest: Array
    attention: Array
    moment: Array  # Of attention, about the first edge.
    preference: Array
    protected: Array  # Columns.


class Framing(NamedTuple):
    axis: Axis
    parts: Parts
    gone: Array  # Edges x parts: the share of each that lies before the edge.
    sums: Array  # Edges x the `Sums` before each.

    @classmethod
    def of(cls, scene: Scene, axis: Axis) -> "Framing":
        """`scene` is turned so that `axis` runs across."""
        parts, count = scene.parts, scene.interest.shape[1]
        places = (parts.labels + len(parts.values) * np.arange(count)).ravel()
        areas = np.bincount(places, minlength=count * len(parts.values)).reshape(count, -1)
        grids = scene.interest, scene.attention, scene.preference
        interest, attention, preference = (grid.sum(axis=0) for grid in grids)
        sums = Sums(
            interest,
            attention,
            attention * (np.arange(count) + 0.5),
            preference / scene.preference.size,
            np.asarray(scene.protected.any(axis=0)),
        )
        gone = running(areas / np.maximum(areas.sum(axis=0), 1))
        return cls(axis, parts, gone, running(np.column_stack(sums)))

    @property
    def whole(self) -> Sums:
        return Sums(*self.sums[-1])

    def lost(self, windows: Windows) -> tuple[Array, Array]:
        """Windows x parts: the share of each that lies before the window, and after it."""
        return between(self.gone, windows.start), self.gone[-1] - between(self.gone, windows.end)

    def terms(self, windows: Windows) -> Terms:
        return self._of_scene(windows) | self._of_parts(windows)

    def _of_scene(self, windows: Windows) -> Terms:
        count = len(self.sums) - 1
        within = between(self.sums, windows.end) - between(self.sums, windows.start)
        kept, lost = Sums(*within.T), Sums(*(self.sums[-1] - within).T)
        centre = (kept.moment / np.maximum(kept.attention, 1e-12)).clip(0, count)
        place = windows.place_of(centre)
        disliked = -np.diff(Sums(*self.sums.T).preference).clip(None, 0).sum()
        return {
            "scene": lost.interest,
            "off centre": (place - 0.5) ** 2,
            "recomposed": (place - centre / count) ** 2,
            "preference": lost.preference + disliked,
            "protected": lost.protected.round(6),
        }

    def _of_parts(self, windows: Windows) -> Terms:
        objects, heads, faces, lettering, marked, focus = map(self.parts.of_kind, Kind)
        before, after = self.lost(windows)
        lost = before + after
        shown = ((1 - lost) / prices.GRAZE).clip(0, 1)
        early, late = (np.minimum(each / prices.GRAZE, 1) * shown for each in (before, after))
        cut = np.maximum(early, late)
        first = (self.gone > 0).argmax(axis=0) - 1
        last = (self.gone >= self.gone[-1]).argmax(axis=0)
        above, below = self._crowded(windows, first, last) * shown
        crowded = np.maximum(above, below)
        # Where the picture's own border has cut a part already, another cut hardly shows.
        entire = (first > 0) & (last < len(self.gone) - 1)

        def shares(values: Array) -> Array:
            return np.asarray(values / max(values.sum(), 1))

        def gone(values: Array) -> Array:
            return np.asarray((values.max() - ((1 - lost) * values).max(axis=1)) ** 2)

        counts = np.sqrt(objects)  # Here a small one counts nearly as much.
        terms = {
            "object lost": lost @ shares(objects),
            "object gone": (1 - shown) @ counts / max(counts.sum(), 2) ** 2,
            "worst cut": (cut * (objects * entire)).max(axis=1),
            "jammed": (crowded * (1 - cut)) @ objects,
            "head gone": np.maximum(gone(heads), gone(faces)),
            "head cut": (cut if self.axis == Axis.WIDTH else late) @ heads,
            "face cut": cut @ faces,
            "lettering lost": lost @ shares(lettering),
            "lettering cut": cut @ np.sqrt(lettering),  # Small print is better dropped than cut.
            "marked lost": lost @ marked,
            "marked cut": cut @ marked,
            "focus lost": lost @ focus,
            "focus cut": (cut + crowded / 2) @ focus,
        }
        if self.axis == Axis.WIDTH:
            return terms
        return terms | {
            "summit": (1 - (1 - before) ** prices.SUMMIT) @ shares(objects) * (1 - heads.max()),
            # A hat is no part of a head, but is of its object.
            "headroom": (above * heads).max(axis=1) + (above * objects).max(axis=1) * heads.max(),
            "eyes lost": before @ shares(faces),
        }

    def _crowded(self, windows: Windows, first: Array, last: Array) -> Array:
        """Both ends x windows x parts: the share of the room that each had and needs, gone."""
        room = prices.ROOM
        count, offset, length = len(self.gone) - 1, windows.offset[:, None], windows.length[:, None]
        ahead = (windows.edges[:, first][windows.row] - offset) / length
        behind = 1 - (windows.edges[:, last][windows.row] - offset) / length
        lacks = [
            (np.minimum(had / count, room) - has.clip(0)).clip(0) / room
            for had, has in ((first, ahead), (count - last, behind))
        ]
        return np.square(lacks)


def running(values: Array) -> Array:
    """Sums along the first axis, from 0 for none."""
    sums = np.zeros((len(values) + 1, *values.shape[1:]))
    np.cumsum(values, axis=0, out=sums[1:])
    return sums


def between(table: Array, places: Array) -> Array:
    """The rows of a table at places that need not be whole."""
    below = np.minimum(places.astype(np.intp), len(table) - 2)
    part = (places - below).reshape(-1, *[1] * (table.ndim - 1))
    return np.asarray(table[below] + part * np.diff(table, axis=0)[below])
