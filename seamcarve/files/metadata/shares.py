"""Boxes as shares of a picture's sides."""

Shares = tuple[float, float, float, float]  # Left, top, right and bottom, from 0 to 1.


def clipped(left: float, top: float, width: float, height: float) -> Shares | None:
    """The part of a box that is in the picture, if any."""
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
