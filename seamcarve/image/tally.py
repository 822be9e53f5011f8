"""How much of a change of size each means accounted for."""

from collections.abc import Sequence
from typing import NamedTuple

from seamcarve.image.canvas import Step


class Tally(NamedTuple):
    """Columns and rows, added together."""

    seams: int = 0
    cropped: int = 0
    scaled: int = 0

    @classmethod
    def of(cls, steps: Sequence[Step]) -> "Tally":
        amounts = dict.fromkeys(cls._fields, 0)
        for step in steps:
            amounts[step.means] += sum(
                abs(a - b) for a, b in zip(step.before, step.after, strict=True)
            )
        return cls(**amounts)

    def remark(self) -> str | None:
        """What to tell the user, if anything but seams was used."""
        if not self.cropped and not self.scaled:
            return None
        verbs = zip(("carved", "cropped", "scaled by"), self, strict=True)
        done = ", ".join(f"{verb} {amount} px" for verb, amount in verbs if amount)
        return f"{done}. For seams only, use --method carve."
