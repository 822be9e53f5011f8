"""Step 1, energy: what each pixel costs a seam, measured on the luma as it is now."""

from typing import Any

from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.lanes import (
    distance,
    flat,
    greater,
    load,
    store,
    where_equal,
)
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.layout import BAND, LOW_BITS, PROTECTED_MARK, REMOVE_MARK
from seamcarve.kernels.seams.trellis import Trellis, luma_row


@jit
def energy(t: Trellis, cell: int, y: int) -> tuple[Any, Any, Any]:
    """What LANES pixels cost, and what more to reach them from the left and from the right.

    With several planes (alpha, or the frames of an animation), each is the largest in any plane.
    """
    luma, cost, stride = t.luma, t.cost, t.stride
    own = from_left = from_right = load(luma, cell, cost) & 0
    marks, level = load(luma, cell, cost) & LOW_BITS, ~LOW_BITS if t.masked else -1
    for _ in range(t.planes):
        left, right = load(luma, cell - 1, cost) & level, load(luma, cell + 1, cost) & level
        up = load(luma, cell - stride, cost) & level
        if t.forward:
            own = greater(own, distance(left, right))
            from_left = greater(from_left, distance(up, left))
            from_right = greater(from_right, distance(up, right))
        else:
            # A one-sided difference spans half the distance of a central one.
            one_sided = (y == 0) | (y == t.height - 1)
            down = distance(up, load(luma, cell + stride, cost) & level) << one_sided
            own = greater(own, distance(left, right) + down)
        cell += (BAND + 2) * stride
    whole = own + load(luma, cell, cost) if t.weighted else own
    if t.masked:
        whole = where_equal(marks, REMOVE_MARK, own, whole + t.penalty)
        whole = where_equal(marks, PROTECTED_MARK, t.forbidden, whole)
    return whole, from_left, from_right


@jit
def set_guards(t: Trellis, band: int, guard: int, inward: int, width: int) -> None:
    """Continue the luma past a border: level for forward energy, sloping for gradient."""
    row = luma_row(t, band, 0) + guard
    for _ in range(t.planes * (BAND + 2)):
        edge = t.luma[at(row + inward)] & ~LOW_BITS
        sloping = not t.forward and width > 1
        t.luma[at(row)] = 2 * edge - (t.luma[at(row + 2 * inward)] & ~LOW_BITS) if sloping else edge
        row += t.stride


@jit
def tabulate(
    luma: Array, planes: int, forward: bool, weighted: bool, masked: bool, out: Array
) -> None:
    """Write `energy` of every pixel to `out[0 .. 2, y, x]`, and -1 where it is protected."""
    height, width, stride = out.shape[1], out.shape[2] - LANES, luma.shape[3]
    t = Trellis(flat(luma), flat(out), height, stride, planes, forward, weighted, masked, 0, 0, -1)
    for y in range(height):
        band, row = y // BAND, y % BAND + 1
        if row == 1:
            set_guards(t, band, 0, 1, width)
            set_guards(t, band, width + 1, -1, width)
        for x in range(0, width, LANES):
            own, from_left, from_right = energy(t, luma_row(t, band, row) + 1 + x, y)
            store(t.cost, y * out.shape[2] + x, own)
            if len(out) == 3:
                store(t.cost, (height + y) * out.shape[2] + x, from_left)
                store(t.cost, (2 * height + y) * out.shape[2] + x, from_right)
