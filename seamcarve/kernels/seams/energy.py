"""Step 1, energy: what each pixel costs a seam, measured on the luma as it is now."""

from typing import Any

from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.lanes import cast, distance, flat, greater, load, store, where_equal
from seamcarve.kernels.layout import LANES
from seamcarve.kernels.seams.layout import BAND, LEAST_INT16, MARGIN, PROTECTED_MARK, REMOVE_MARK
from seamcarve.kernels.seams.trellis import Trellis, held_rows, luma_row


@jit
def energy(t: Trellis, cell: int, y: int, cost: Array) -> tuple[Any, Any, Any]:
    """What LANES pixels cost, and what more to reach them from the left and from the right.

    With several planes (alpha, or the frames of an animation), each is the largest in any plane.
    They come in the dtype of `cost`.
    """
    luma, stride = t.luma, t.stride
    own = from_left = from_right = (load(luma, cell, luma) & 0) + LEAST_INT16
    for _ in range(t.planes):
        left, right = load(luma, cell - 1, luma), load(luma, cell + 1, luma)
        up = load(luma, cell - stride, luma)
        if t.forward:
            own = greater(own, distance(left, right))
            from_left = greater(from_left, distance(up, left))
            from_right = greater(from_right, distance(up, right))
        else:
            # A one-sided difference spans half the distance of a central one.
            one_sided = (y == 0) | (y == t.height - 1)
            down = distance(up, load(luma, cell + stride, luma)) << one_sided
            own = greater(own, distance(left, right) + down)
            from_left = from_right = own & 0
        cell += held_rows(t) * stride
    whole = cast(own + load(luma, cell, luma) if t.weighted else own, cost)
    if t.masked:
        marks = load(luma, cell, cost)
        whole = where_equal(marks, REMOVE_MARK, cast(own, cost), whole + t.penalty)
        whole = where_equal(marks, PROTECTED_MARK, t.forbidden, whole)
    return whole, cast(from_left, cost), cast(from_right, cost)


@jit
def set_guards(t: Trellis, band: int, guard: int, inward: int, width: int) -> None:
    """Continue the luma past a border: level for forward energy, sloping for gradient."""
    row = luma_row(t, band, 0) + guard
    for _ in range(t.planes * held_rows(t)):
        edge = t.luma[at(row + inward)]
        sloping = not t.forward and width > 1
        t.luma[at(row)] = 2 * edge - t.luma[at(row + 2 * inward)] if sloping else edge
        row += t.stride


@jit
def tabulate(
    luma: Array, planes: int, forward: bool, weighted: bool, masked: bool, out: Array
) -> None:
    """Write `energy` of every pixel to `out[0 .. 2, y, x]`, and -1 where it is protected."""
    height, width, stride, table = out.shape[1], out.shape[2] - LANES, luma.shape[4], flat(out)
    kind = planes, forward != 0, weighted != 0, masked != 0
    t = Trellis(flat(luma), table, out, table, table, height, stride, *kind, 0, 0, -1, -1)
    for y in range(height):
        band, row = y // BAND, y % BAND + 1
        if row == 1:
            set_guards(t, band, MARGIN - 1, 1, width)
            set_guards(t, band, MARGIN + width, -1, width)
        for x in range(0, width, LANES):
            own, from_left, from_right = energy(t, luma_row(t, band, row) + MARGIN + x, y, table)
            store(table, y * out.shape[2] + x, own)
            if len(out) == 3:
                store(table, (height + y) * out.shape[2] + x, from_left)
                store(table, (2 * height + y) * out.shape[2] + x, from_right)
