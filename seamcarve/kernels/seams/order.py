"""From seams to the order in which pixels leave, and from that order to a picture."""

from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.lanes import copy, count_set, exceeds, flat, load, prefetch, store
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.layout import LEAST_INT16, PROTECTED_RANK, TREES


@jit
def number(seams: Array, count: int, top: int, fresh: Array, trees: Array, order: Array) -> None:
    """Write k where seam k lay in the original, for the rows of `order`, which start at `top`.

    A seam's column counts only the pixels still there. A node of a row's tree has LANES children,
    and knows how many pixels are left before each, so one descent finds a pixel and takes it out.
    The counts start from LEAST_INT16, so that a node fits one register.
    """
    size = len(fresh)
    # A descent waits for the one before in its row, so several rows take turns.
    for first in range(0, len(order), TREES):
        for tree in range(TREES):
            copy(trees, tree * size, fresh, 0, size)
        for k in range(count):
            prefetch(seams, (k + 8) * seams.shape[1] + top + first)
            for y in range(first, min(first + TREES, len(order))):
                rank, root, node = int(seams[at(k), at(top + y)]), (y - first) * size, 0
                while node < size:
                    before = load(trees, root + node, trees)
                    later = exceeds(before, rank + LEAST_INT16)
                    child = node + LANES - 1 - count_set(later)
                    rank -= trees[at(root + child)] - LEAST_INT16
                    store(trees, root + node, before + later)
                    node = (child + 1) * LANES
                order[at(y), at((node - size) // LANES)] = k


@jit
def shrink(pixels: Array, size: int, order: Array, count: int, out: Array) -> None:
    """Leave out the first `count` seams. Pixels are `size` bytes of any kind."""
    source, target, width = flat(pixels), flat(out), order.shape[1]
    to = 0
    for y in range(len(order)):
        x, end = 0, to + (width - count) * size
        while to < end:
            # Copy first and step over it only if it stays: a branch here could not be predicted.
            copy(target, to, source, (y * width + x) * size, size)
            to += size * (order[at(y), at(x)] >= count)
            x += 1


@jit
def grow(
    pixels: Array,
    channels: int,
    blend: bool,
    alpha: bool,
    half: float,
    order: Array,
    count: int,
    spots: Array,
    out: Array,
) -> None:
    """Add a pixel after each of the first `count` seams: a copy, or a blend of the two beside it.

    `half` is what rounds a mean to the dtype: 0.5 for integers, and 0 for floats.
    """
    source, target, width = flat(pixels), flat(out), order.shape[1]
    for y in range(len(order)):
        row, added = y * (width + count), 0
        for x in range(width):
            copy(target, (row + x + added) * channels, source, (y * width + x) * channels, channels)
            spots[at(added)] = x
            added += order[at(y), at(x)] < count
        for k in range(count):
            x = spots[at(k)]
            to, left = (row + x + k + 1) * channels, (y * width + x) * channels
            if not blend or x + 1 == width or order[at(y), at(x + 1)] == PROTECTED_RANK:
                copy(target, to, source, left, channels)
                continue
            share = 0.5
            if alpha:
                # Weighing colours by alpha keeps what is hidden out of what shows.
                mine = 1.0 * source[at(left + channels - 1)]
                both = mine + source[at(left + 2 * channels - 1)]
                share = mine / both if both > 0.0 else 0.5
            for channel in range(channels):
                part = 0.5 if channel == channels - 1 else share
                a, b = source[at(left + channel)], source[at(left + channels + channel)]
                target[at(to + channel)] = a * part + b * (1.0 - part) + half
