"""Windows on one side of a scene: what each loses, what it cuts, and how it frames the rest."""

from typing import NamedTuple

import numpy as np

from seamcarve.base.sizes import Axis
from seamcarve.image.pixels import Array
from seamcarve.retarget.planner import critic, prices
from seamcarve.retarget.planner.parts import Kind, Parts
from seamcarve.retarget.planner.scene import Scene
from seamcarve.retarget.planner.windows import Windows, between, running

Terms = dict[str, Array]  # By the name of a price: its amount in each of several plans.
_STRIDE = 3


class Sums(NamedTuple):
    """Over some columns."""

    interest: Array
    preference: Array
    protected: Array  # Columns.


class Framing(NamedTuple):
    axis: Axis
    parts: Parts
    gone: Array  # Edges x parts: the share of each that lies before the edge.
    sums: Array  # Edges x the `Sums` before each.
    profiles: Array  # For the critic.
    rows: int

    @classmethod
    def of(cls, scene: Scene, axis: Axis) -> "Framing":
        """`scene` is turned so that `axis` runs across."""
        parts, (rows, count) = scene.parts, scene.interest.shape
        numbers, cells = parts.members
        places = numbers + len(parts.values) * (cells % count)
        areas = np.bincount(places, minlength=count * len(parts.values)).reshape(count, -1)
        sums = Sums(
            scene.interest.sum(axis=0),
            scene.preference.sum(axis=0) / scene.preference.size,
            np.asarray(scene.protected.any(axis=0)),
        )
        gone = running(areas / np.maximum(areas.sum(axis=0), 1))
        return cls(
            axis, parts, gone, running(np.column_stack(sums)), critic.profiles(scene.maps), rows
        )

    @property
    def whole(self) -> Sums:
        return Sums(*self.sums[-1])

    @property
    def stops(self) -> Array:
        """Whether a window is worth trying at each edge: every few, and where a part ends."""
        protected = np.diff(Sums(*self.sums.T).protected)
        stops = np.diff(protected, prepend=-1, append=-1) != 0
        stops[::_STRIDE] = stops[np.concatenate(self._ends())] = True
        return np.asarray(stops)

    def _ends(self) -> tuple[Array, Array]:
        """The edges before and after each part."""
        return (self.gone > 0).argmax(axis=0) - 1, (self.gone >= self.gone[-1]).argmax(axis=0)

    def lost(self, windows: Windows) -> tuple[Array, Array]:
        """Windows x parts: the share of each that lies before the window, and after it."""
        return between(self.gone, windows.start), self.gone[-1] - between(self.gone, windows.end)

    def terms(self, windows: Windows) -> Terms:
        return self._of_scene(windows) | self._of_parts(windows)

    def _of_scene(self, windows: Windows) -> Terms:
        within = between(self.sums, windows.end) - between(self.sums, windows.start)
        lost = Sums(*(self.sums[-1] - within).T)
        odds = critic.odds(self.profiles, self.rows, windows, self.axis) - prices.BEYOND_DOUBT
        disliked = -np.diff(Sums(*self.sums.T).preference).clip(None, 0).sum()
        return {
            "scene": lost.interest,
            "doubt": odds.clip(0),
            "taste": odds.clip(None, 0) / (1 + abs(odds)),
            "preference": lost.preference + disliked,
            "protected": lost.protected.round(6),
        }

    def _of_parts(self, windows: Windows) -> Terms:
        objects, _, faces, lettering, marked, focus = map(self.parts.of_kind, Kind)
        before, after = self.lost(windows)
        lost = before + after
        shown = ((1 - lost) / prices.GRAZE).clip(0, 1)
        cut = np.minimum(np.maximum(before, after) / prices.GRAZE, 1) * shown
        first, last = self._ends()
        crowded = self._crowded(windows, first, last) * shown
        # Where the picture's own border has cut a part already, another cut hardly shows.
        entire = (first > 0) & (last < len(self.gone) - 1)

        def shares(values: Array) -> Array:
            return np.asarray(values / max(values.sum(), 1))

        # Where no window holds a face, its top stays, and its middle.
        eyes = abs(before - after) * shown if self.axis == Axis.WIDTH else before
        counts = np.sqrt(objects)  # Here a small one counts nearly as much.
        return {
            "object lost": lost @ shares(objects),
            "object gone": (1 - shown) @ counts / max(counts.sum(), 2) ** 2,
            "worst cut": (cut * (counts * entire)).max(axis=1),
            "jammed": (crowded * (1 - cut)) @ objects,
            "face cut": cut @ faces,
            "eyes lost": eyes @ shares(faces),
            "lettering lost": lost @ shares(lettering),
            "lettering cut": cut @ np.sqrt(lettering),  # Small print is better dropped than cut.
            "marked lost": lost @ marked,
            "marked cut": cut @ marked,
            "focus lost": lost @ focus,
            "focus cut": (cut + crowded / 2) @ focus,
        }

    def _crowded(self, windows: Windows, first: Array, last: Array) -> Array:
        """Windows x parts: the share of the room that each had and needs, gone."""
        room = prices.ROOM
        count, offset, length = len(self.gone) - 1, windows.offset[:, None], windows.length[:, None]
        ahead = (windows.edges[:, first][windows.row] - offset) / length
        behind = 1 - (windows.edges[:, last][windows.row] - offset) / length
        lacks = [
            (np.minimum(had / count, room) - has.clip(0)).clip(0) / room
            for had, has in ((first, ahead), (count - last, behind))
        ]
        return np.asarray(np.maximum(*lacks) ** 2)
