"""How much to carve, crop and scale.

PLACEHOLDER. This file and steps.py (a first draft: tune, extend or split it) now belong to whoever
builds `auto`. Notes for that:

- `Canvas.then(*steps)` applies steps and records them in `.steps`; `.carry(layer)` replays them.
  `.bare()` drops the masks before the last steps. Put subject weights in `Canvas.weight`
  (added to the user's, kept within 0..WHITE) with `dataclasses.replace`.
- `Search(canvas, axis, options, limit)` is resumable: `.advance(count)`, `.seams`, `.costs`,
  `.order()`; `Seams(order, axis, change)` is its step. `carve.Side` grows in steps of 50%.
- Any class that fits `canvas.Step` is a step. Reports and overlays read `step.before` and
  `step.after`, and count `Seams` as seams, `Crop` as cropped, and every other class as scaled.
- `seamcarve.subject_mask` is looked up in `seamcarve.subject`. For the `subject` view, please
  export `seamcarve.subject.mask_of(frames, cmyk) -> HxW bool` too.
- `options.crop` is False for --no-crop. Honour `options.height_first` where order matters.
"""

from collections.abc import Iterator, Sequence

from seamcarve.canvas import Canvas
from seamcarve.carve import carve
from seamcarve.options import Options
from seamcarve.progress import Progress, ignore
from seamcarve.sizes import Size


def auto(
    canvas: Canvas, sizes: Sequence[Size], options: Options, progress: Progress = ignore
) -> Iterator[Canvas]:
    """The canvas at each size in turn."""
    return carve(canvas, sizes, options, progress)
