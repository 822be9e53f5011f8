"""Brush strokes, and the full-size masks that they paint."""

from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from seamcarve.base.limits import MAX_SIDE
from seamcarve.base.sizes import Size
from seamcarve.image.pixels import Array

# One plane of labels, so that no pixel is ever marked both ways.
_LABELS = {"erase": 0, "protect": 1, "remove": 2}


class Stroke(NamedTuple):
    """In the upright picture's pixels, where (0, 0) is the outer corner of the first."""

    label: int
    radius: float
    points: tuple[tuple[float, float], ...]

    @classmethod
    def parse(cls, sent: Any) -> "Stroke":
        radius, points = float(sent["radius"]), tuple((x + 0.0, y + 0.0) for x, y in sent["points"])
        near = all(abs(value) <= 2 * MAX_SIDE for point in points for value in point)
        if not (near and points and 0 < radius <= MAX_SIDE):
            raise ValueError("a stroke is out of range")
        return cls(_LABELS[sent["brush"]], radius, points)


def painted(strokes: tuple[Stroke, ...], size: Size) -> dict[str, Array]:
    """HxW bool for "protect" and for "remove", leaving out either if it marks nothing."""
    if not strokes:
        return {}
    image = Image.new("L", size)
    draw = ImageDraw.Draw(image)
    for label, radius, points in strokes:
        # Pillow cuts off fractions, and counts the pixel at the centre on top of the radius.
        draw.line(points, label, width=max(1, round(2 * radius)))
        for point in points:
            draw.circle(point, max(0, radius - 0.5), label)
            draw.point(point, label)
    labels = np.asarray(image)
    masks = {brush: labels == label for brush, label in _LABELS.items() if label}
    return {brush: mask for brush, mask in masks.items() if mask.any()}
