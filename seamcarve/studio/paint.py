"""Brush strokes and loaded masks, and the full-size masks that they come to."""

import itertools
import math
from typing import Any, NamedTuple

import numpy as np

from seamcarve import files
from seamcarve.base.errors import about
from seamcarve.base.limits import MAX_SIDE
from seamcarve.base.sizes import Size
from seamcarve.image.masks import union
from seamcarve.image.pixels import Array, size_of
from seamcarve.studio.store import FileStore, Opened

# One plane of labels, so that no pixel is ever marked both ways.
_LABELS = {"erase": 0, "protect": 1, "remove": 2}


class Stroke(NamedTuple):
    """In the upright picture's pixels, where (0, 0) is the outer corner of the first."""

    label: int
    radius: float
    points: tuple[tuple[float, float], ...]

    def draw(self, labels: Array) -> None:
        """On each pixel whose centre is within the radius of the line."""
        size = size_of(labels)
        for (x0, y0), (x1, y1) in itertools.pairwise((self.points[0], *self.points)):
            columns, rows = self._span(x0, x1, size.width), self._span(y0, y1, size.height)
            x = np.arange(columns.start, columns.stop, dtype=np.float32) + (0.5 - x0)
            y = np.arange(rows.start, rows.stop, dtype=np.float32)[:, None] + (0.5 - y0)
            dx, dy = x1 - x0, y1 - y0
            along = ((x * dx + y * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
            near = (x - along * dx) ** 2 + (y - along * dy) ** 2 <= self.radius**2
            labels[rows, columns][near] = self.label

    def _span(self, start: float, end: float, length: int) -> slice:
        edges = math.floor(min(start, end) - self.radius), math.ceil(max(start, end) + self.radius)
        return slice(*(min(max(edge, 0), length) for edge in edges))


class MaskFile(NamedTuple):
    label: int
    file: Opened

    def draw(self, labels: Array) -> None:
        pixels = files.to_rgb(self.file.decode()[0]).frames[0]
        with about(self.file.source.path):
            labels[union([pixels], [], size_of(labels), "mask")] = self.label


Paint = tuple[Stroke | MaskFile, ...]


def parse_mark(sent: Any, store: FileStore) -> Stroke | MaskFile:
    label = _LABELS[sent["brush"]]
    if "file" in sent:
        return MaskFile(label, store.find(sent["file"]))
    radius, points = float(sent["radius"]), tuple((x + 0.0, y + 0.0) for x, y in sent["points"])
    near = all(abs(value) <= 2 * MAX_SIDE for point in points for value in point)
    if not (near and points and 0 < radius <= MAX_SIDE):
        raise ValueError("a stroke is out of range")
    return Stroke(label, radius, points)


class Painting(NamedTuple):
    paint: Paint
    masks: dict[str, Array]  # HxW bool for "protect" and "remove", unless it marks nothing.

    @classmethod
    def of(cls, paint: Paint, size: Size, earlier: "Painting | None" = None) -> "Painting":
        """If the paint goes on from an `earlier` painting, only what is new is drawn."""
        if not paint:
            return cls((), {})
        if earlier is None or paint[: len(earlier.paint)] != earlier.paint:
            earlier = cls((), {})
        labels = np.zeros(size.shape, np.uint8)
        for brush, mask in earlier.masks.items():
            labels[mask] = _LABELS[brush]
        for mark in paint[len(earlier.paint) :]:
            mark.draw(labels)
        masks = {brush: labels == label for brush, label in _LABELS.items() if label}
        return cls(paint, {brush: mask for brush, mask in masks.items() if mask.any()})
