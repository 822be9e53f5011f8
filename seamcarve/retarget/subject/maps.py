"""What a detector is: a picture in, and named graded maps out."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from seamcarve.retarget.subject.grid import Grid
from seamcarve.retarget.subject.thumbnail import Preview


class Maps(NamedTuple):
    """Grids from 0 to 1 that stretch over the picture."""

    subject: Grid
    figure: Grid  # People and animals, whether they are the subject or not.
    head: Grid
    face: Grid  # From the eyes to the mouth.
    lettering: Grid
    outline: Grid  # Of figures and of the main things.
    key: Grid  # What a crop must neither cut nor lose, such as a head or the front of a bus.
    marked: Grid  # 1 where the user has said that all of it counts.

    @classmethod
    def of(cls, odds: Grid) -> "Maps":
        """From a network's log odds for all but `marked`."""
        # To within 0.01, by arithmetic alone: `exp` may differ from one processor to the next.
        power = 1 + abs(odds) / 64
        for _ in range(6):
            power *= power
        return cls._make([*np.where(odds > 0, power, 1) / (1 + power), np.zeros(odds.shape[1:])])


Detector = Callable[[Preview], Maps]
