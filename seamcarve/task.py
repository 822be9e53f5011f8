"""What is to be done to each picture."""

from typing import Literal, NamedTuple

from seamcarve.options import Options

View = Literal["energy", "cost", "seams", "probability", "subject", "steps", "trellis"]


class Task(NamedTuple):
    options: Options
    operation: Literal["resize", "remove"] | View = "resize"
    overlay: bool = False  # Draw what the operation does, on the original.

    @property
    def is_view(self) -> bool:
        return self.operation not in ("resize", "remove")

    @property
    def is_animated_view(self) -> bool:
        return self.operation in ("steps", "trellis")

    @property
    def is_drawing(self) -> bool:
        return self.overlay or self.is_view
