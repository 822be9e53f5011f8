"""How a picture got to its size, and what that cost its subject."""

from typing import NamedTuple

import numpy as np

from seamcarve.base.sizes import Box
from seamcarve.image.canvas import Canvas


class Report(NamedTuple):
    # Columns and rows, added together.
    seams: int
    cropped: int
    scaled: int
    padded: int
    window: Box  # The part of the input that is shown.
    # From 0 to 1, or None where no subject was looked for.
    subject_kept: float | None
    subject_distortion: float | None
    notes: list[str]  # What the user should know: that the subject was cut or bent.

    @classmethod
    def of(cls, result: Canvas) -> "Report":
        amounts = dict.fromkeys(("seams", "cropped", "scaled", "padded"), 0)
        for step in result.steps:
            amounts[step.means] += int(np.abs(np.subtract(step.before, step.after)).sum())
        size = result.steps[0].before if result.steps else result.size
        window, (kept, distortion, notes) = Box(0, 0, *size), result.harm or (None, None, ())
        return cls(
            **amounts,
            window=window,
            subject_kept=kept,
            subject_distortion=distortion,
            notes=list(notes),
        )
