"""What is to be done to each picture."""

from typing import Literal, NamedTuple

from seamcarve.base.errors import OptionError
from seamcarve.base.options import Options, boxes, listed

View = Literal["energy", "cost", "seams", "probability", "subject", "steps", "trellis"]


class Task(NamedTuple):
    options: Options
    operation: Literal["resize", "remove"] | View = "resize"
    overlay: bool = False  # Draw what the operation does, on the original.
    dry_run: bool = False  # Plan each result and report on it, but write nothing.

    def checked(self) -> "Task":
        """The task, if its options make sense together."""
        options, sized = self.options, not self.options.request.is_empty
        if self.operation == "resize" and not sized and not self.overlay:
            raise OptionError("no size was given. Add --width, --height, --aspect or --size.")
        if self.operation == "remove" and not listed(options.mask) and not boxes(options.box):
            raise OptionError("nothing is marked for removal. Add --mask or --box.")
        if sized and self.operation not in ("resize", "seams", "steps"):
            raise OptionError(f"{self.operation} takes no size.")
        if sized and options.direction:
            raise OptionError(
                "a size sets the way that its seams run, so --direction is not needed."
            )
        if self.is_view and options.request.is_several:
            raise OptionError("a view takes one size.")
        if options.method == "fill" and self.operation != "remove":
            raise OptionError("only a removal can fill. Use the method auto, crop or carve.")
        if options.method == "fill" and (options.shrink or options.direction):
            raise OptionError("--shrink and --direction are for seams, and fill uses none.")
        if options.method == "crop" and self.operation == "remove":
            raise OptionError("a removal cannot crop. Use the method auto, fill or carve.")
        if options.method == "crop" and (options.pad or not options.crop):
            raise OptionError("--pad and --no-crop need the method auto: crop only crops.")
        if options.method == "carve" and options.focus is not None:
            raise OptionError("carve knows of no focus. Use the method auto or crop, or --protect.")
        if options.method == "carve" and (options.pad or options.strict):
            raise OptionError("--pad and --strict need the method auto: carve uses seams only.")
        if options.method == "carve" and options.subject is not None:
            raise OptionError("carve knows of no subject. Use the method auto, or --weight.")
        return self

    @property
    def is_view(self) -> bool:
        return self.operation not in ("resize", "remove")

    @property
    def is_animated_view(self) -> bool:
        return self.operation in ("steps", "trellis")

    @property
    def is_drawing(self) -> bool:
        return self.overlay or self.is_view
