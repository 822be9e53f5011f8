"""The picture as the search holds it, and what each step of a seam costs.

The picture is cut into bands of BAND rows, each complete in itself:

    luma[band, plane, 0 .. BAND + 1, column]   its rows, between copies of the two next to it
    cost[band, 0 .. BAND, column]              its rows, under a copy of the one above it

Column x + 1 is pixel x, and a guard column on each side spares the loops any test for a border.
If the search is weighted, the last plane is the weight. If it is masked, the first has the marks.
"""

from typing import Any, NamedTuple

from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.lanes import (
    distance,
    flat,
    greater,
    load,
    store,
    where_equal,
)
from seamcarve.kernels.layout import BAND, DOOMED, LANES, LOW_BITS, PROTECTED


class Trellis(NamedTuple):
    luma: Array
    cost: Array
    height: int
    stride: int
    planes: int
    forward: bool
    weighted: bool
    masked: bool
    rigidity: int
    toll: int  # What every pixel costs that is not doomed.
    wall: int  # The cost of where no seam may go.


@jit
def luma_row(t: Trellis, band: int, row: int) -> int:
    return (band * (t.planes + t.weighted) * (BAND + 2) + row) * t.stride


@jit
def cost_row(t: Trellis, band: int, row: int) -> int:
    return (band * (BAND + 1) + row) * t.stride


@jit
def step_costs(t: Trellis, cell: int, y: int) -> tuple[Any, Any, Any]:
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
        whole = where_equal(marks, DOOMED, own, whole + t.toll)
        whole = where_equal(marks, PROTECTED, t.wall, whole)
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
def tabulate_steps(
    luma: Array, planes: int, forward: bool, weighted: bool, masked: bool, out: Array
) -> None:
    """Write `step_costs` of every pixel to `out[0 .. 2, y, x]`, and -1 where it is protected."""
    height, width, stride = out.shape[1], out.shape[2] - LANES, luma.shape[3]
    t = Trellis(flat(luma), flat(out), height, stride, planes, forward, weighted, masked, 0, 0, -1)
    for y in range(height):
        band, row = y // BAND, y % BAND + 1
        if row == 1:
            set_guards(t, band, 0, 1, width)
            set_guards(t, band, width + 1, -1, width)
        for x in range(0, width, LANES):
            own, from_left, from_right = step_costs(t, luma_row(t, band, row) + 1 + x, y)
            store(t.cost, y * out.shape[2] + x, own)
            if len(out) == 3:
                store(t.cost, (height + y) * out.shape[2] + x, from_left)
                store(t.cost, (2 * height + y) * out.shape[2] + x, from_right)
