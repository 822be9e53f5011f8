"""How each side got to its length, as a sum that a user can check against the picture."""

from collections.abc import Sequence

from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Step

_WORDS = {"seams": "carved", "cropped": "cropped", "scaled": "scaled", "padded": "padded"}
_MINUS = "\N{MINUS SIGN}"


def tally(steps: Sequence[Step]) -> str:
    if not steps:
        return "The original size."
    return "\n".join(_sum(steps, axis) for axis in (Axis.WIDTH, Axis.HEIGHT))


def _sum(steps: Sequence[Step], axis: Axis) -> str:
    """Seams and crops count in the original's pixels, even if they were made on a smaller copy."""
    changes, scale = dict.fromkeys(_WORDS, 0), 1.0
    for step in steps:
        before, after = step.before.length(axis), step.after.length(axis)
        if step.means == "scaled":
            scale *= after / before
        elif step.means == "padded":
            changes["padded"] += after - before
        else:
            changes[step.means] += round((after - before) / scale)
    start, end = steps[0].before.length(axis), steps[-1].after.length(axis)
    changes["scaled"] = end - start - sum(changes.values())
    terms = " ".join(
        f"{'+' if change > 0 else _MINUS} {abs(change)} {_WORDS[means]}"
        for means, change in changes.items()
        if change
    )
    return f"{axis.side.title()}: {start}" + (f" {terms} = {end}" if terms else ", unchanged")
