"""How much of a change of size each means accounted for."""

from collections.abc import Sequence
from typing import NamedTuple

from seamcarve.canvas import Step
from seamcarve.seams import Seams


def means_of(step: Step) -> str:
    return (
        "seams"
        if isinstance(step, Seams)
        else "cropped"
        if type(step).__name__ == "Crop"
        else "scaled"
    )


class Tally(NamedTuple):
    """Columns and rows, added together."""

    seams: int = 0
    cropped: int = 0
    scaled: int = 0

    @classmethod
    def of(cls, steps: Sequence[Step]) -> "Tally":
        amounts = dict.fromkeys(cls._fields, 0)
        for step in steps:
            amounts[means_of(step)] += sum(
                abs(a - b) for a, b in zip(step.before, step.after, strict=True)
            )
        return cls(**amounts)

    def remark(self) -> str | None:
        """What to tell the user, if anything but seams was used."""
        if not self.cropped and not self.scaled:
            return None
        amounts = zip(("carved", "cropped", "scaled"), self, strict=True)
        done = ", ".join(f"{verb} {amount} px" for verb, amount in amounts if amount)
        return f"{done}, to keep the subject whole. --method carve uses seams only."
