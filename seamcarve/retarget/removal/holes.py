"""From the marked pixels to the hole that is filled, and the parts that it is filled in."""

from collections.abc import Iterator

import numpy as np

from seamcarve.base.sizes import Axis, Box
from seamcarve.image.blocks import block_any
from seamcarve.image.canvas import Canvas
from seamcarve.image.morphology import closing, dilate
from seamcarve.image.pixels import Array
from seamcarve.retarget.removal.regions import bounds, depth
from seamcarve.retarget.removal.things import under

_RIM = 1 / 300  # Of the longer side. An object's blur and halo lie just outside its mask.
_LEAST_RIM = 2
_GAP = 3  # Rims. A brush misses specks and slivers, which would float in the fill.
_LEAST_CELL = 4
_MOST_CELLS = 400


def with_rim(canvas: Canvas, thickness: int, neighbours: Array) -> Array:
    """What is marked, and a rim, but none in what is protected or in the grid of `neighbours`.

    Thin strokes get less, to keep what shows between them.
    """
    marked = canvas.remove
    assert marked is not None
    rim = min(max(_LEAST_RIM, round(max(canvas.size) * _RIM)), 1 + thickness // 8)
    gap, hole = min(_GAP * rim, thickness // 5), np.zeros_like(marked)
    box = bounds(marked, rim + gap)
    near = box.slices
    hole[near] = closing(dilate(marked[near], rim, rim), gap, gap)
    kept = neighbours[under(neighbours.shape, marked, box)]
    if canvas.protect is not None:
        kept |= canvas.protect[near]
    hole[near] &= ~kept | marked[near]
    # In a tiny picture, or under a mask like a sieve, a rim would leave nothing to fill from.
    return marked if 2 * np.count_nonzero(~hole) < np.count_nonzero(~marked) else hole


def painted_out(canvas: Canvas, hole: Array) -> list[Array]:
    """The frames, where each pixel of the hole has the value of the nearest in its row."""
    box = bounds(hole, 1)
    inside = hole[box.slices].reshape(-1)
    edges = np.flatnonzero(np.diff(inside, prepend=False, append=False))
    starts, ends = edges[::2], edges[1::2]
    lefts = np.where((starts % box.width > 0) | (ends == len(inside)), starts - 1, ends)
    rights = np.where(ends % box.width > 0, ends, lefts)
    halves = (ends - starts) // 2
    lengths = np.stack([halves, ends - starts - halves], axis=1).reshape(-1)
    y, x = np.divmod(np.stack([lefts, rights], axis=1).reshape(-1), box.width)
    frames = [frame.copy() for frame in canvas.frames]
    for frame in frames:
        near = frame[box.slices]
        nearest = np.nan_to_num(near[y, x], posinf=0, neginf=0)
        near[hole[box.slices]] = nearest.repeat(lengths, axis=0)
    return frames


def parts(hole: Array, box: Box, bulk: int = 1) -> Iterator[Box]:
    """Boxes that hold the hole between them: one for each piece, or several if it is thin.

    Each may hold `bulk` times as much as is usual.
    """
    tight = bounds(hole[box.slices])
    box = tight._replace(x=box.x + tight.x, y=box.y + tight.y)
    region = hole[box.slices]
    thickness = depth(region)
    gaps = []
    for axis in Axis:
        lines = np.flatnonzero(region.any(axis=axis.other))
        spaces = np.diff(lines, append=lines[-1])
        gaps.append((spaces.max(), axis, lines[spaces.argmax()] + 1))
    gap, axis, cut = max(gaps)
    if gap <= 2 * (thickness + _LEAST_CELL):
        cells, most = block_any(region, max(thickness, _LEAST_CELL)), bulk * _MOST_CELLS
        # Levelling takes time for the whole box, however little of it is hole.
        if np.count_nonzero(cells) <= most and cells.size <= 8 * most:
            yield box
            return
        axis = Axis(box.width > box.height)
        cut = region.shape[axis] // 2
    x, y, width, height = box
    if axis:
        halves = Box(x, y, cut, height), Box(x + cut, y, width - cut, height)
    else:
        halves = Box(x, y, width, cut), Box(x, y + cut, width, height - cut)
    for half in halves:
        yield from parts(hole, half, bulk)
