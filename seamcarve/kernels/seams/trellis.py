"""Half of the picture, and its costs, as the search holds them.

The top half runs down to the middle row, and the bottom half, upside down, runs up to it. A half is
cut into bands of BAND rows, each complete in itself:

    luma[band, plane, row, place]   its rows, between copies of those next to it
    cost[band, place]               the cheapest way to each pixel of its last row

The costs of the other rows are quicker to work out again than to fetch from memory. If the search
is weighted, the last plane has the weights, and the marks of masks. `gaps` says at which place a
column is stored.
"""

from typing import NamedTuple

from seamcarve.kernels.jit import Array, jit
from seamcarve.kernels.seams.layout import BAND


class Trellis(NamedTuple):
    luma: Array
    cost: Array
    runs: Array
    row: Array  # The row of costs that is being worked on.
    short_row: Array  # The same in 16 bits, less its least.
    height: int
    stride: int
    planes: int
    forward: bool
    weighted: bool
    masked: bool
    rigidity: int
    penalty: int  # What every pixel costs that is not marked for removal.
    forbidden: int  # The cost of where no seam may go.
    free_row: int  # The other half pays for this row's pixels.


class Window(NamedTuple):
    """Some columns of a band, with no hole among them."""

    band: int
    rows: int
    start: int
    end: int
    shift: int  # From a column to its place.
    width: int  # Of the picture, which the window may reach past.
    ahead: int  # The luma to fetch for the window that comes next.


@jit
def held_rows(t: Trellis) -> int:
    """How many rows a plane of a band has. Forward energy never looks at the row below."""
    return BAND + 2 - t.forward


@jit
def luma_row(t: Trellis, band: int, row: int) -> int:
    return (band * (t.planes + t.weighted) * held_rows(t) + row) * t.stride
