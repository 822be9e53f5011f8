"""Find heads: look closely wherever the network suspects one, and again where that look points."""

import numpy as np
from numpy.typing import NDArray

from seamcarve.retarget.subject.closeup import Windows, looked_at, octaves_of, patches
from seamcarve.retarget.subject.grid import CELL, Cells, Grid

_WIDTHS = np.array([3, 4, 6, 8, 11, 15, 21, 29, 38, 48, 60])  # of a head, in cells
_SUSPECT = 0.1  # the mean chance of a head in a window, less most of that around it
_MOST_PLACES = 32
_EVEN = 10  # cells: the width up to which size counts for little
_MOST_HEADS = 24
# Log odds.
_WORTH_ANOTHER_LOOK = -2.0
_SURE = 2.0
_TRUST = 4.0  # What the whole picture adds to them, from a head being ruled out to its being sure.
# Corners, in widths of a head from its centre.
_SKULL = np.array([(-0.6, -0.85), (0.6, 0.8)])
_BODY = np.array([(-1.1, 0.7), (1.1, 3.5)])
# What a head adds to the corners of a face, as shares of its size.
_HAIR = np.array([(-0.1, -0.35), (0.1, 0.15)])


def heads_and_bodies(grey: NDArray[np.uint8], chance: Grid) -> tuple[Cells, Cells]:
    """The cells of the heads in a thumbnail, given the `chance` of one in each, and those below."""
    windows = _confirmed(grey, chance)[:, None] / CELL
    centres, widths = windows[..., :2], windows[..., 2:]
    heads, bodies = (_covered(centres + widths * part, chance.shape) for part in (_SKULL, _BODY))
    return heads, bodies


def heads_around(boxes: tuple[tuple[float, ...], ...], shape: tuple[int, ...]) -> Cells:
    """The cells of the heads around faces, whose edges are shares of the picture."""
    faces = np.reshape(boxes, (-1, 2, 2)) * shape[::-1]
    return _covered(faces + _HAIR * np.diff(faces, axis=1), shape)


def _confirmed(grey: NDArray[np.uint8], chance: Grid) -> Windows:
    octaves, windows = octaves_of(grey), _suspects(chance)
    odds, windows = looked_at(patches(octaves, windows), windows)
    windows = _distinct(odds, windows, _WORTH_ANOTHER_LOOK, 0.3)
    if not len(windows):
        return windows
    seen = patches(octaves, windows)
    both, fitted = looked_at(np.vstack([seen, seen[..., ::-1]]), np.vstack([windows, windows]))
    odds, fitted = (both[: len(seen)] + both[len(seen) :]) / 2, fitted[: len(seen)]
    x, y = (windows[:, :2] // CELL).clip(0, np.subtract(chance.shape[::-1], 1)).astype(int).T
    return _distinct(odds + _TRUST * (chance[y, x] - 0.5), fitted, _SURE, 0.6)


def _suspects(chance: Grid) -> Windows:
    """The windows that best fit a patch of likely head."""
    rows, columns = chance.shape
    sums = np.zeros((rows + 1, columns + 1))
    sums[1:, 1:] = chance.cumsum(axis=0).cumsum(axis=1)
    y, x = np.nonzero(chance > _SUSPECT)
    # The larger the windows, the farther apart they are tried.
    apart = _WIDTHS[:, None] // 3
    size, cell = np.nonzero((x % apart == 0) & (y % apart == 0))
    x, y, width = x[cell], y[cell], _WIDTHS[size]

    def mean(side: NDArray[np.int64]) -> Grid:
        left, top = x - side // 2, y - side // 2
        left, right = np.maximum(left, 0), np.minimum(left + side, columns)
        top, bottom = np.maximum(top, 0), np.minimum(top + side, rows)
        total = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        return np.asarray(total / ((right - left) * (bottom - top)))

    fit = mean(width) - 0.8 * mean(2 * width + 1)
    # Large heads matter most, and have few windows.
    best = np.flatnonzero(fit > _SUSPECT)
    best = best[np.argsort(-(fit * np.sqrt(width + _EVEN))[best], kind="stable")]
    # One window of a size for each neighbourhood, or the likeliest head would take every place.
    blocks = (size * rows + y // (2 * width)) * columns + x // (2 * width)
    best = best[np.sort(np.unique(blocks[best], return_index=True)[1])[:_MOST_PLACES]]
    windows: Windows = np.column_stack([x + width % 2 / 2, y + width % 2 / 2, width])[best]
    return windows * CELL


def _distinct(odds: NDArray[np.floating], windows: Windows, least: float, apart: float) -> Windows:
    """The windows with odds over `least`, but not those within `apart` widths of a likelier one."""
    windows = windows[np.argsort(-odds, kind="stable")[: np.count_nonzero(odds > least)]]
    near = abs(windows[:, None] - windows).max(axis=2) < apart * windows[:, 2:]
    kept: Windows = windows[~np.triu(near, 1).any(axis=0)][:_MOST_HEADS]
    return kept


def _covered(boxes: NDArray[np.float64], shape: tuple[int, ...]) -> Cells:
    """The cells in any of `boxes`, which are pairs of corners."""
    cells = np.zeros(shape, bool)
    for (left, top), (right, bottom) in np.rint(boxes).clip(0).astype(int):
        cells[top : max(bottom, top + 1), left : max(right, left + 1)] = True
    return cells
