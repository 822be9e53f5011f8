"""Cut overlapping patches apart along their cheapest seams (Efros and Freeman, 2001)."""

import numpy as np

from seamcarve.base.options import SearchOptions
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.image.luma import WHITE
from seamcarve.image.pixels import Array
from seamcarve.retarget.removal.patches import Patches
from seamcarve.seams.search import Search

_WEIGHT = 8  # For each level of error.
_RIGIDITY = 6  # Or a seam that has to cross an outline would leave it ragged.


def quilted(patches: Patches, offsets: Array) -> Array:
    """For each pixel of the box around the patches' cells, the number of its patch."""
    planes, step = patches.features.planes, patches.step
    first = patches.cells.min(axis=0)
    cells = patches.cells - first
    numbers = np.full(cells.max(axis=0) + 1, -1)
    numbers[tuple(cells.T)] = np.arange(len(cells))
    corners = patches.cells * step
    across = _owners(planes, step, numbers, corners, offsets)
    down = _owners(planes.swapaxes(1, 2), step, numbers.T, corners[:, ::-1], offsets[:, ::-1]).T
    owners = numbers[down, across]
    # Where seams cross beside a missing patch, the pixel stays with its own cell's.
    return np.where(owners < 0, numbers.repeat(step, axis=0).repeat(step, axis=1), owners)


def _owners(planes: Array, step: int, numbers: Array, corners: Array, offsets: Array) -> Array:
    """The column of patches that each pixel goes to."""
    rows, columns = numbers.shape
    left, right = numbers[:, :-1].T, numbers[:, 1:].T
    differ = (left >= 0) & (right >= 0) & (offsets[left] != offsets[right]).any(axis=2)
    cuts = np.full((columns - 1, rows, step), step // 2)
    if differ.any():
        squares = np.lib.stride_tricks.sliding_window_view(planes, (step, step), (1, 2))
        middles = corners[right[differ]] - (0, step // 2)
        one, other = (
            squares[:, *(middles + offsets[side[differ]]).T].astype(np.float32)
            for side in (left, right)
        )
        errors = np.sqrt(((one - other) ** 2).sum(axis=0))
        cuts[differ] = _cheapest_seam(errors.reshape(-1, step)).reshape(-1, step)
    owners = np.zeros((rows * step, columns * step), np.int32)
    places = cuts.reshape(-1, rows * step).T + np.arange(columns - 1) * step + step // 2
    np.put_along_axis(owners, places, 1, axis=1)
    return owners.cumsum(axis=1)


def _cheapest_seam(errors: Array) -> Array:
    """Its column in each row. The overlaps are end to end, so that one search serves them all."""
    weight = np.minimum(errors * _WEIGHT, WHITE).astype(np.int16)
    canvas = Canvas([np.zeros(weight.shape, np.uint8)], weight=weight)
    search = Search(canvas, Axis.WIDTH, SearchOptions(rigidity=_RIGIDITY), 1)
    search.advance(1)
    return np.asarray(search.seams[0])
