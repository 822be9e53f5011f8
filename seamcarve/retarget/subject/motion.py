"""What moves in an animation."""

import numpy as np
from numpy.typing import NDArray

from seamcarve.image.morphology import dilate
from seamcarve.retarget.subject.grid import Cells

_CHANGE = 16  # grey levels of a cell's mean: more than dithering and compression make
_REACH = 4  # cells
_MOST = 0.4  # of the picture, within reach of a change


def moving(colours: list[NDArray[np.int16]]) -> Cells:
    """The cells that change in any frame, unless nearly all do, as in a pan or in noise."""
    changes = [abs(each - colours[0]).max(axis=0) > _CHANGE for each in colours]
    local = [cells for cells in changes if dilate(cells, _REACH, _REACH).mean() < _MOST]
    moved: Cells = np.any(local if 2 * len(local) > len(changes) else changes[:1], axis=0)
    return moved
