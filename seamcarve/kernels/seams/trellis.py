"""The picture and the cost table as the search holds them.

The picture is cut into bands of BAND rows, each complete in itself:

    luma[band, plane, 0 .. BAND + 1, column]   its rows, between copies of the two next to it
    cost[band, 0 .. BAND, column]              its rows, under a copy of the one above it

Column x + 1 is pixel x, and a guard column on each side spares the loops any test for a border.
If the search is weighted, the last plane is the weight. If it is masked, the first has the marks.
"""

from typing import NamedTuple

from seamcarve.kernels.jit import Array, jit
from seamcarve.kernels.seams.layout import BAND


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
    penalty: int  # What every pixel costs that is not marked for removal.
    forbidden: int  # The cost of where no seam may go.


@jit
def luma_row(t: Trellis, band: int, row: int) -> int:
    return (band * (t.planes + t.weighted) * (BAND + 2) + row) * t.stride


@jit
def cost_row(t: Trellis, band: int, row: int) -> int:
    return (band * (BAND + 1) + row) * t.stride
