"""The analysis of a picture, turned into what the planner stands to lose in each cell."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from seamcarve.base.options import CanvasOptions
from seamcarve.base.sizes import Axis
from seamcarve.image.blocks import grid_any
from seamcarve.image.canvas import Canvas
from seamcarve.image.luma import WHITE
from seamcarve.image.morphology import dilate
from seamcarve.image.pixels import Array, spread
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.parts import Kind, Parts
from seamcarve.retarget.subject import analyse, detector_for
from seamcarve.retarget.subject.maps import Detector, Maps
from seamcarve.retarget.subject.thumbnail import Preview

_GRIDS = "maps", "interest", "preference", "stiffness", "lines", "colours", "protected"


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    """Grids that stretch over a canvas. Pairs are by the axis along which pixels would move."""

    parts: Parts
    maps: Array  # What the critic sees: the detector's, and then the detail.
    interest: Array  # Each cell's share of the scene.
    preference: Array  # From -1 to 1, by the user's weight map.
    stiffness: Array  # A pair: how plainly strain would show.
    lines: Array  # A pair: the share of a cell on a line that sliding along the axis would break.
    colours: Array  # Three planes, in grey levels.
    protected: Array
    grey: Array  # The thumbnail, which is never turned or carved.

    @classmethod
    def of(cls, canvas: Canvas, options: CanvasOptions) -> "Scene":
        detector = detector_for(canvas, options)
        if canvas.weight is not None:
            detector = partial(_weighted, detector, canvas.weight)
        found = analyse(canvas, detector)
        maps, colours = found.maps, found.thumbnail.colours.astype(float)
        parts, shape = Parts.of(found, canvas.focus), maps.subject.shape
        slopes = np.maximum(found.detail - prices.GRAIN, 0)
        texture, structure = slopes / (slopes + prices.HALF_DETAIL), _structure(colours)
        grain = (found.detail.mean(axis=0) / prices.GRAIN).clip(prices.SMOOTH, 1)
        slant = np.minimum(np.sqrt(found.lines[0] * found.lines[1]) / prices.FEW_LINES, 1)
        salience = np.maximum(maps.subject, maps.figure) ** 2
        stiffness = prices.TEXTURE * texture + prices.STRUCTURE * structure + prices.SLANT * slant
        stiffness += (prices.FLAT + prices.SALIENT * salience) * grain
        detail = prices.DULL * grain + texture.mean(axis=0) + structure.mean(axis=0)
        # There is less to lose in an empty scene.
        interest = detail / max(detail.sum(), prices.EMPTY * detail.size)
        weight, protect = canvas.weight, canvas.protect
        preference = np.zeros(shape) if weight is None else _preference(weight, shape)
        protected = np.zeros(shape, bool) if protect is None else grid_any(protect, shape)
        seen = np.array([*(_focused(maps, parts) if canvas.focus else maps)[:-1], detail / 2])
        grids = seen, interest, preference, stiffness, found.lines, colours, protected
        return cls(parts, *grids, found.thumbnail.grey)

    @property
    def is_plain(self) -> bool:
        """Whether most of the ground is flat: a photo in a plain frame is not."""
        flat = self.stiffness.min(axis=0) < prices.PLAIN
        ground = ~self.parts.labels.any(axis=0)
        return bool(2 * np.count_nonzero(flat) >= np.count_nonzero(ground))

    def along(self, axis: Axis) -> "Scene":
        """The scene turned so that `axis` runs across; turning it again brings it back."""
        if axis == Axis.WIDTH:
            return self
        turned = self._with(lambda grid: grid.mT)
        return replace(turned, stiffness=turned.stiffness[::-1], lines=turned.lines[::-1])

    def gathered(self, columns: Array) -> "Scene":
        """The scene with each cell taken from that column of its row."""
        places = columns + np.arange(0, self.interest.size, self.interest.shape[1])[:, None]
        return self._with(lambda grid: grid.reshape(*grid.shape[:-2], -1).take(places, axis=-1))

    def _with(self, change: Callable[[Array], Array]) -> "Scene":
        grids = {name: change(getattr(self, name)) for name in _GRIDS}
        return replace(self, parts=replace(self.parts, labels=change(self.parts.labels)), **grids)


def _focused(maps: Maps, parts: Parts) -> Maps:
    """As if what the focus picks out were the only subject, and the focus its key part."""
    others = (parts.labels[Kind.HEAD] > 0) & (parts.worth(Kind.HEAD) < prices.MINOR)
    picked = dilate(parts.worth(*Kind) >= prices.MINOR, 1, 1) & ~others
    maps, focus = Maps(*maps * np.where(picked, 1, prices.UNFOCUSED)), parts.worth(Kind.FOCUS)
    return maps._replace(subject=np.maximum(maps.subject, focus), key=np.maximum(maps.key, focus))


def _preference(weight: Array, shape: tuple[int, ...]) -> Array:
    """A grid from -1 to 1. A weight map's median is neutral."""
    levels = spread(weight, shape)
    return np.asarray(((levels - np.median(levels)) / (WHITE / 2)).clip(-1, 1))


def _weighted(detector: Detector, weight: Array, preview: Preview) -> Maps:
    preference = _preference(weight, preview.moving.shape)
    maps = Maps._make(np.array(detector(preview)) * np.minimum(1 + preference, 1))
    return maps._replace(subject=np.maximum(maps.subject, preference))


def _structure(colours: Array) -> Array:
    """A pair, from 0 to 1: how far each cell's colour is from those on either side of it."""
    steps = np.zeros((2, *colours.shape[1:]))
    for axis in Axis:
        turned, out = colours.swapaxes(1, 1 + axis), steps[axis].swapaxes(0, axis)
        out[1:-1] = np.abs(turned[:, 2:] - turned[:, :-2]).max(axis=0) ** 2
    return np.asarray(steps / (steps + prices.HALF_STEP**2))
