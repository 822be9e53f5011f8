"""The analysis of a picture, turned into what the planner stands to lose in each cell."""

from dataclasses import dataclass, replace

import numpy as np

from seamcarve.base.options import CanvasOptions
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.image.luma import WHITE
from seamcarve.image.pixels import Array, cells_with, spread
from seamcarve.retarget.planner import prices
from seamcarve.retarget.subject import Analysis, analyse

IN_SHAPE = 0.03  # The most that a subject's proportions may change.
MINOR = 0.15  # An object of less value than this needs no room.
# In grey levels: the slope of a flat area's grain, and the slope and the step between cells that
# count for half.
_GRAIN, _HALF_DETAIL, _HALF_STEP = 0.35, 3.0, 14.0
_SURE = 0.77  # The importance of an object that is beyond doubt.
_FEW_LINES = 0.15  # of a cell


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    """Grids that stretch over a canvas. Pairs are by the axis along which pixels would move."""

    interest: Array  # Each cell's share of the scene.
    stiffness: Array  # A pair.
    lines: Array  # A pair: the share of a cell on a line that sliding along the axis would break.
    colours: Array  # Three planes, in grey levels.
    objects: Array  # 0 for the ground, or the number of an object.
    heads: Array
    lettering: Array
    protected: Array
    # Not grids:
    margins: Array  # A pair: the original's room before and after its subject, and heads.
    values: Array  # By the number of an object, from 0 for the ground to 1.

    @classmethod
    def of(cls, canvas: Canvas, options: CanvasOptions) -> "Scene":
        found = analyse(canvas, given=canvas.subject, model=options.uses_model)
        shape = found.objects.shape
        preference = np.zeros(shape)
        if canvas.weight is not None:
            weight = spread(canvas.weight, shape)
            preference = ((weight - np.median(weight)) / (WHITE / 2)).clip(-1, 1)
        wanted, liked = np.minimum(1 + preference, 1), np.maximum(preference, 0)
        importance = np.maximum(found.importance * wanted, liked)
        objects, heads, lettering = (
            grid * (wanted > 0.5) for grid in (found.objects, found.heads, found.lettering)
        )
        slopes = np.maximum(found.detail - _GRAIN, 0)
        texture, structure = slopes / (slopes + _HALF_DETAIL), _structure(found)
        grain = 0.1 + np.minimum(found.detail.mean(axis=0) / _GRAIN, 0.9)
        seen = prices.TEXTURE * texture + prices.STRUCTURE * structure
        seen += prices.SLANTED_LINES * np.minimum(slant(found.lines), 1)
        stiffness = wanted * np.minimum(seen, prices.BUSIEST)
        stiffness += (prices.FLAT + prices.IMPORTANCE * importance**2) * grain + prices.BEND * liked
        busy = texture.mean(axis=0) + structure.mean(axis=0)
        interest = (wanted * (0.15 * grain + busy + 2 * importance) + 4 * liked) / objects.size
        interest /= max(interest.sum(), 0.6)  # There is less to lose in an empty scene.
        protected = (
            np.zeros(shape, bool) if canvas.protect is None else cells_with(canvas.protect, shape)
        )
        values = _values(objects, importance, 0.1 + busy, heads, lettering)
        figures = values[objects] >= MINOR, heads
        margins = np.array([[_margins(each, axis) for each in figures] for axis in Axis])
        return cls(
            interest,
            stiffness,
            found.lines,
            found.colours,
            objects,
            heads,
            lettering,
            protected,
            margins,
            values,
        )

    @property
    def is_plain(self) -> bool:
        """Whether most of the ground is flat: a photo in a plain frame is not."""
        flat = self.stiffness.min(axis=0) < 10 * prices.FLAT
        return bool(2 * np.count_nonzero(flat) >= np.count_nonzero(self.objects == 0))

    def along(self, axis: Axis) -> "Scene":
        """The scene turned so that `axis` runs across; turning it again brings it back."""
        if axis == Axis.WIDTH:
            return self
        grids = {name: grid.T if grid.ndim == 2 else grid[::-1].mT for name, grid in self._grids()}
        return replace(self, margins=self.margins[::-1], **grids)

    def gathered(self, columns: Array) -> "Scene":
        """The scene with each cell taken from that column of its row."""
        places = columns + np.arange(0, self.objects.size, self.objects.shape[1])[:, None]
        grids = {
            name: grid.reshape(*grid.shape[:-2], -1).take(places, axis=-1)
            for name, grid in self._grids()
        }
        return replace(self, **grids)

    def halved(self) -> "Scene":
        """The scene with half as many cells each way. Objects grow to fill theirs."""
        if min(self.objects.shape) < 16:
            return self
        grids = {}
        for name, grid in self._grids():
            merge = np.add if grid.dtype.kind == "f" else np.maximum
            grid = merge(grid[..., :-1:2, :], grid[..., 1::2, :])
            grid = merge(grid[..., :-1:2], grid[..., 1::2])
            grids[name] = grid / 4 if name in ("stiffness", "lines", "colours") else grid
        return replace(self, **grids)

    def _grids(self) -> list[tuple[str, Array]]:
        return [
            (name, grid) for name, grid in vars(self).items() if name not in ("margins", "values")
        ]


def slant(lines: Array) -> Array:
    """How much of each cell is on lines that are neither level nor upright: 1 for a few."""
    share: Array = np.sqrt(lines[0] * lines[1]) / _FEW_LINES
    return share


def _structure(found: Analysis) -> Array:
    """A pair, from 0 to 1: how far each cell's colour is from those on either side of it."""
    steps = np.zeros((2, *found.objects.shape))
    for axis in Axis:
        colours, out = found.colours.swapaxes(1, 1 + axis), steps[axis].swapaxes(0, axis)
        out[1:-1] = np.abs(colours[:, 2:] - 1.0 * colours[:, :-2]).max(axis=0) ** 2
    structure: Array = steps / (steps + _HALF_STEP**2)
    return structure


def _values(
    objects: Array, importance: Array, contrast: Array, heads: Array, lettering: Array
) -> Array:
    """Doubt counts for much, and size for little: a small figure can make a picture.

    Small print does not, so size counts for more in lettering.
    """
    areas, masses, squares, written = (
        np.bincount(objects.ravel(), (contrast * each).ravel())
        for each in (1, importance, importance**2, lettering)
    )
    masses[0] = 0
    sure = np.minimum(squares / (_SURE * masses + 1e-9), 1) ** 3
    sizes = (masses / max((masses * sure).max(), 1e-9)).clip(0, 1)
    values: Array = sure * sizes ** np.where(written > areas / 2, 0.5, 0.16)
    values[objects[heads]] = np.maximum(values[objects[heads]], 0.7)
    values[0] = 0
    return values


def _margins(subject: Array, axis: Axis) -> tuple[float, float]:
    lines = np.asarray(subject.any(axis=axis.other))
    return lines.argmax() / len(lines), lines[::-1].argmax() / len(lines)
