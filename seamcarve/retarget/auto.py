"""How much to carve, crop and scale. docs/quality.md gives the rules and the measurements."""

from collections.abc import Iterator, Sequence

from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, ignore, share
from seamcarve.base.sizes import Size
from seamcarve.image.canvas import Canvas
from seamcarve.retarget.planner import Planner


def auto(
    canvas: Canvas, sizes: Sequence[Size], options: RetargetOptions, progress: Progress = ignore
) -> Iterator[Canvas]:
    """The canvas at each size in turn. Each is what it would be if it were the only size."""
    planner = Planner(canvas, sizes, options)
    for part, size in enumerate(sizes):
        yield planner.resize(size, share(progress, part, len(sizes)))
