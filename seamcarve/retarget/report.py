"""How a picture got to its size, and what that cost its subject."""

from typing import NamedTuple

import numpy as np

from seamcarve.base.sizes import Box
from seamcarve.image.canvas import Canvas


class Report(NamedTuple):
    """How a picture got to its size, in the fields of `--json`. `on_report` is given one."""

    # Columns and rows, added together.
    seams: int
    cropped: int
    scaled: int
    padded: int
    window: Box  # The part of the input that is shown.
    # From 0 to 1, or None where no subject was looked for.
    subject_kept: float | None
    subject_distortion: float | None
    notes: list[str]  # What is likely to be wrong with it, and the way out, if `risk` is over 0.5.
    risk: float | None  # The chance that an editor would reject it.

    @classmethod
    def of(cls, result: Canvas) -> "Report":
        amounts, pixel = dict.fromkeys(("seams", "cropped", "scaled", "padded"), 0), np.ones(2)
        for step in (each for each in result.steps if each.means in amounts):
            change = np.abs(np.subtract(step.before, step.after))
            # A seam or a column of a scaled copy counts for all those that it stands for.
            of_input = np.rint(change * pixel) if step.means in ("seams", "cropped") else change
            amounts[step.means] += int(of_input.sum())
            amounts["scaled"] -= int(np.abs(of_input - change).sum())
            if step.means == "scaled":
                pixel *= np.divide(step.before, step.after)
        kept, distortion, risk, notes = result.harm or (None, None, None, ())
        window = Box(0, 0, *(result.steps[0].before if result.steps else result.size))
        if amounts["cropped"]:
            from seamcarve.retarget.window import window_of  # Seams alone need not load the rest.

            window = window_of(result.steps)
        return cls(
            **amounts,
            window=window,
            subject_kept=kept,
            subject_distortion=distortion,
            notes=list(notes),
            risk=risk,
        )
