"""Bars and frames around a picture, which go before any of it does."""

from dataclasses import replace

import numpy as np

from seamcarve.base.sizes import Axis, Box, Shares
from seamcarve.image.canvas import Canvas
from seamcarve.image.luma import WHITE
from seamcarve.image.pixels import Array, to_eight_bits
from seamcarve.image.steps import Crop
from seamcarve.retarget.planner import prices

_SAMPLES = 160  # along a line
_BLOCK = 16  # Lines. A JPEG rings this far from an edge.


def inside_bars(canvas: Canvas) -> Shares | None:
    """Bars come in pairs of one colour, and end in a straight edge. A plain ground does not.

    Around all four sides they must be thin or black, or they would be a book's or a card's ground.
    """
    if canvas.protect is not None or min(canvas.size) < 4 * _BLOCK:
        return None
    frames = canvas.frames[:: 1 + len(canvas.frames) // 4]
    corners, levels = np.atleast_3d(frames[0])[[0, -1], [0, -1]], canvas.shown_range()
    colour, opposite = to_eight_bits(corners, *levels).astype(np.int16)
    if (canvas.has_alpha and not corners[0, -1]) or abs(opposite - colour).max() > 2 * prices.APART:
        return None

    def distances(axis: Axis, lines: Array) -> Array:
        """Lines x samples: how far each pixel is from that colour."""
        along = np.linspace(0, canvas.length(axis.other) - 1, _SAMPLES).astype(int)
        pixels = [np.atleast_3d(each).swapaxes(0, axis)[np.ix_(lines, along)] for each in frames]
        return np.asarray(abs(to_eight_bits(np.array(pixels), *levels) - colour).max(axis=(0, 3)))

    insets = np.zeros((2, 2), int)  # By axis, and by end.
    sharpness = np.zeros((2, 2))
    for axis in Axis:
        length = canvas.length(axis)
        if distances(axis, np.array([0, length - 1])).mean(axis=1).max() <= prices.EVEN:
            inward = np.arange(int(prices.THICKEST_BAR * length))
            for end, lines in enumerate((inward, length - 1 - inward)):
                insets[axis, end], sharpness[axis, end] = _bar(distances(axis, lines))
    shares = insets / np.array(canvas.size.shape)[:, None]
    black, alike = colour[:3].max() <= prices.BLACK, abs(insets[:, 0] - insets[:, 1]) <= 2
    # A dark scene may all but match its bars, so less is asked of those that are black and alike.
    enough = np.where(black & alike, prices.BLACK_EDGE, prices.BAR_EDGE) * (
        1 - shares.sum(axis=1)[::-1]
    )
    barred = (insets > 0).all(axis=1) & (sharpness.min(axis=1) >= enough)
    if (insets > 0).all() and not (
        barred.all() and (black or shares.max() <= prices.THICKEST_FRAME)
    ):
        return None
    (top, bottom), (left, right) = (shares * barred[:, None]).tolist()
    inside = left, top, 1 - right, 1 - bottom
    return inside if barred.any() and not _points_outside(canvas, inside) else None


def within(canvas: Canvas, inside: Shares) -> Canvas:
    box = _box(canvas, inside)

    def moved(shares: Shares) -> Shares:
        corners = (np.reshape(shares, (2, 2)) * canvas.size - box[:2]) / box[2:]
        left, top, right, bottom = corners.ravel().tolist()
        return left, top, right, bottom

    faces, focus = tuple(map(moved, canvas.faces)), canvas.focus and moved(canvas.focus)
    return replace(canvas.then(Crop(canvas.size, box)), faces=faces, focus=focus)


def _box(canvas: Canvas, inside: Shares) -> Box:
    left, top, right, bottom = np.rint(np.multiply(inside, 2 * canvas.size)).astype(int).tolist()
    return Box(left, top, max(right - left, 1), max(bottom - top, 1))


def _points_outside(canvas: Canvas, inside: Shares) -> bool:
    """Whether the user's focus or map is on what would go."""
    if canvas.focus and (np.subtract(canvas.focus, inside) * (1, 1, -1, -1) < 0).any():
        return True
    marks = np.zeros((0, 0)) if canvas.subject is None else canvas.subject > WHITE // 3
    return bool(marks.sum() > marks[_box(canvas, inside).slices].sum())


def _bar(distances: Array) -> tuple[int, float]:
    """How many lines a bar has, and the share of the next that differs from it."""
    means = distances.mean(axis=1)
    strays = (means > prices.EVEN) | ((distances > prices.APART).sum(axis=1) > 1)
    if not strays.any():
        return 0, 0
    near = slice(strays.argmax(), strays.argmax() + _BLOCK + 1)
    # The edge is the steepest rise among the lines that may be ringing.
    rises = np.diff(means[near], prepend=means[max(near.start - 1, 0)])
    lines = near.start + int(rises.argmax())
    if means[near.start : lines - 1].max(initial=0) > max(prices.RINGING, means[lines] / 8):
        lines = near.start
    # A picture that has been scaled has a line that is part bar.
    lines += int(lines + 1 < len(means) and means[lines] < 0.8 * means[lines + 1])
    return int(lines), float((distances[lines] > prices.APART).mean())
