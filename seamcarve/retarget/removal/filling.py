"""Fill a hole with patches of the picture's own ground, part by part."""

from dataclasses import replace
from itertools import count, islice
from math import prod
from typing import NamedTuple

import numpy as np

from seamcarve.base.progress import Progress, portion
from seamcarve.base.sizes import Box
from seamcarve.image.blocks import block_any, block_repeat
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array
from seamcarve.image.raster import Raster
from seamcarve.retarget.removal.features import Features, Regions, colours_of
from seamcarve.retarget.removal.holes import painted_out, parts, with_rim
from seamcarve.retarget.removal.joins import Joins
from seamcarve.retarget.removal.levelling import Flaws, Roles, levelled
from seamcarve.retarget.removal.matching import matched, matched_nearby, refined
from seamcarve.retarget.removal.patches import Patches
from seamcarve.retarget.removal.quilting import quilted
from seamcarve.retarget.removal.regions import bounds, depth, with_margin
from seamcarve.retarget.removal.retouch import Retouch
from seamcarve.retarget.removal.risk import harm_of
from seamcarve.retarget.removal.things import Subject, Things, under

_STEP = 4  # Pixels from one patch to the next, at the scale of the search.
_MOST_PATCHES = 500
_LEAST_REACH, _MOST_REACH = 40, 110  # At that scale too.
_MANY_PARTS, _THIN_REACH = 8, 16  # A fence, or rain: every patch has the answer beside it.
_BULK = 4  # So such a hole takes larger parts, since each has a fixed cost.
_LEEWAY = 4  # A sharp step along a wire shows more than a short blur.
_BORDER = 1 / 128  # Of the longer side. A frame or a scanner's edge lies here.


def inpaint(canvas: Canvas, things: Things, progress: Progress) -> Canvas:
    """The canvas with what is marked filled in, and the risk of that."""
    assert canvas.remove is not None
    thickness = depth(canvas.remove[bounds(canvas.remove).slices])
    hole = with_rim(canvas, thickness, things.neighbours)
    protect = np.zeros_like(hole) if canvas.protect is None else canvas.protect
    if canvas.frames[0].dtype.kind == "f":  # What is not a number must not spread.
        for frame in canvas.frames:
            protect = protect | ~np.isfinite(np.atleast_3d(frame)).all(axis=2) & ~hole
    picture = canvas.alike(*painted_out(canvas, hole))
    whole = bounds(hole)
    boxes = list(islice(parts(hole, whole), _MANY_PARTS + 1))
    if many := len(boxes) > _MANY_PARTS:
        boxes = list(parts(hole, whole, _BULK))
    work = _Work(picture, things, hole, hole.copy(), protect, thickness, many)
    ends = np.cumsum([0] + [np.count_nonzero(hole[box.slices]) for box in boxes])
    flaws = [
        work.fill(box, portion(progress, *(ends[number : number + 2] / ends[-1]).tolist()))
        for number, box in enumerate(boxes)
    ]
    result = canvas.bare().then(Retouch("filled", hole, picture.frames))
    return replace(result, harm=harm_of(flaws))


class _Work(NamedTuple):
    picture: Raster  # It is filled in place. Nothing of the marked object is in it.
    things: Things
    hole: Array
    pending: Array  # What of the hole is yet to be filled.
    protect: Array
    thickness: int
    many: bool  # parts

    def fill(self, box: Box, progress: Progress) -> Flaws:
        """Fill the part of the hole within `box`."""
        picture, near = self.picture, with_margin(box, 1, self.picture.size)
        free = self.pending[near.slices].copy()
        y, x = np.ogrid[near.slices]
        origins = y * picture.width + x
        inner = box._replace(x=box.x - near.x, y=box.y - near.y)
        thin = self.many and _is_thin(self.hole[box.slices])
        if self.thickness > 1:  # A hairline has no room for detail, so it is smoothed over.
            origins[inner.slices] += self._shifts(box, thin, portion(progress, 0, 0.6))
        joins = Joins.of(origins, self.pending)
        self.pending[box.slices] = False
        pending = self.pending[near.slices]
        roles = Roles(free & ~pending, pending, self.protect[near.slices])
        reach = 4 * max(box.width, box.height)
        rest, leeway = portion(progress, 0.6, 1), _LEEWAY if thin else 1
        frames, flaws = levelled(picture, joins, roles, self.things, reach, rest, leeway)
        for frame, pixels in zip(picture.frames, frames, strict=True):
            frame[near.slices] = pixels
        return flaws

    def _shifts(self, box: Box, thin: bool, progress: Progress) -> Array:
        """For each pixel of the box, how much higher the flat index of its source is."""
        picture, region = self.picture, self.hole[box.slices]
        scale, factor = _scales(region, _MOST_PATCHES * (_BULK if thin else 1))
        if thin:  # It may cross the picture's frame, and must carry that through.
            search, reach, border = matched_nearby, _THIN_REACH, 0.0
        else:
            reach = min(_MOST_REACH, _LEAST_REACH + 3 * depth(region) // (scale * factor))
            search, border = matched, max(picture.size) * _BORDER
        cell, step = scale * factor * _STEP, factor * _STEP
        x, y, width, height = with_margin(box, (reach // _STEP + 2) * cell, picture.size)
        # The window's small pixels line up with the box's, and so do its cells once it is padded.
        left, top = (box.x - x) % scale, (box.y - y) % scale
        window = Box(x + left, y + top, width - left, height - top)
        colours = colours_of(picture.alike(*(f[window.slices] for f in picture.frames)), scale)
        corner, shape = np.array([box.y - y, box.x - x]) // scale, colours.shape[1:]
        before = -corner % step + 2 * step
        margins = list(zip(before, -(before + shape) % step + 2 * step, strict=True))
        colours = np.pad(colours, [(0, 0), *margins], "edge")
        regions = self._regions(window, scale, self.things.subject(self.hole, box), margins)
        fine, coarse = Features.pyramid(colours, regions, factor)

        start = np.array([window.y, window.x])
        inside = np.array([border - start, picture.size.shape - start - border]) / scale
        limits = before + inside.clip(0, shape) + [[1], [-1]]
        cells = np.argwhere(block_any(region, cell)) + (before + corner) // step
        offsets = search(Patches(coarse, _STEP, cells, limits / factor), reach, progress) * factor
        patches = Patches(fine, step, cells, limits)
        for _ in range(factor // 2):
            offsets = refined(patches, offsets)
        shifts = block_repeat(
            (offsets @ (picture.width, 1) * scale)[quilted(patches, offsets)], scale
        )
        return np.asarray(shifts[: box.height, : box.width] * region)

    def _regions(
        self, window: Box, scale: int, subject: Subject, margins: list[tuple[int, int]]
    ) -> Regions:
        hole, pending, protect = (
            block_any(each[window.slices], scale)
            for each in (self.hole, self.pending, self.protect)
        )
        places = under(subject.sure.shape, self.hole, window, scale)
        likely, sure, lettering = (grid[places] for grid in subject)
        return Regions(
            blank=np.pad(pending, margins, "edge"),
            unknown=np.pad(pending | protect | sure & ~lettering, margins, constant_values=True),
            barred=np.pad(hole | protect | sure | lettering, margins, "edge"),
            subject=np.pad(likely, margins, "edge"),
        )


def _is_thin(region: Array) -> bool:
    return depth(region) <= 2 * _STEP * prod(_scales(region, _BULK * _MOST_PATCHES))


def _scales(region: Array, most: int) -> tuple[int, int]:
    """How many times smaller patches are aligned, and how many times more they are looked for."""
    least = int(np.sqrt(np.count_nonzero(region) / most) / _STEP)
    # In rising order of their product, with aligning as fine as it can be.
    options = ((scale, factor) for scale in count(1) for factor in (1, 2, 3, 4))
    return next(
        (scale, factor)
        for scale, factor in options
        if scale * factor >= max(least, 4 * scale - 3)
        and np.count_nonzero(block_any(region, scale * factor * _STEP)) <= most
    )
