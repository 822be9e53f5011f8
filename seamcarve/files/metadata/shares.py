"""Boxes as shares of a picture's sides."""

from collections.abc import Sequence

from seamcarve.base.sizes import Shares


def clipped(xywh: Sequence[float], sides: tuple[int, int] = (1, 1)) -> Shares | None:
    """The part of a box that is in the picture, if any. `sides` are in the box's own units."""
    left, top, width, height = (n / side for n, side in zip(xywh, sides * 2, strict=True))
    box = max(left, 0.0), max(top, 0.0), min(left + width, 1.0), min(top + height, 1.0)
    return box if box[0] < box[2] and box[1] < box[3] else None


def turned(box: Shares, orientation: int) -> Shares:
    left, top, right, bottom = box
    if orientation >= 5:
        left, top, right, bottom = top, left, bottom, right
    if orientation in (2, 3, 6, 7):
        left, right = 1 - right, 1 - left
    if orientation in (3, 4, 7, 8):
        top, bottom = 1 - bottom, 1 - top
    return left, top, right, bottom
