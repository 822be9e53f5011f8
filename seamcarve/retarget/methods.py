"""Hand a canvas to the operation and the method that are asked for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from seamcarve.base.errors import LimitError, ProtectionError
from seamcarve.base.limits import check_size
from seamcarve.base.options import RESIZE_METHODS, RetargetOptions, boxes, check_choice, listed
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.sizes import Size
from seamcarve.image.canvas import Canvas
from seamcarve.seams.carve import carve, cheapest_seam


def edited(
    canvas: Canvas, sizes: Sequence[Size], options: RetargetOptions, progress: Progress = ignore
) -> Iterator[Canvas]:
    """The canvas without what it marks for removal, or else at each size.

    With neither to do, it is left as it is, with its cheapest seam as a step to draw.
    """
    if canvas.remove is not None:
        from seamcarve.retarget.removal import remove

        yield remove(canvas, options, progress)
    elif options.request.is_empty:
        yield replace(canvas, steps=(cheapest_seam(canvas, options),))
    else:
        yield from retarget(canvas, sizes, options, progress)


def retarget(
    canvas: Canvas, sizes: Sequence[Size], options: RetargetOptions, progress: Progress = ignore
) -> Iterator[Canvas]:
    """The canvas at each size in turn, by the method in `options`."""
    for size in sizes:
        check_route(canvas.size, size, len(canvas.frames), options)
    check_choice("method", options.method, RESIZE_METHODS)
    method = carve
    if options.method != "carve":
        # Carving alone need not wait for it to load.
        from seamcarve.retarget.planner import auto as method
    results = method(canvas, sizes, options, progress)
    for number, size in enumerate(sizes, 1):
        try:
            result = next(results)
        except ProtectionError as first:
            both = size.width != canvas.size.width and size.height != canvas.size.height
            raise (
                _on_both_sides(first, size, method, canvas, options) if both else first
            ) from None
        if number == len(sizes):
            progress(1.0)
        yield result


def _on_both_sides(
    first: ProtectionError,
    size: Size,
    method: Callable[..., Any],
    canvas: Canvas,
    options: RetargetOptions,
) -> ProtectionError:
    """The other side may be out of reach too, and the size that is named must work."""
    nearer = size._replace(**first.nearest)
    try:
        next(method(canvas, [nearer], options))
    except ProtectionError as second:
        nearer = nearer._replace(**second.nearest)
        return ProtectionError(
            f"the protected area puts {size.width}x{size.height} out of reach. "
            f"Ask for --width {nearer.width} --height {nearer.height}, or protect less.",
            nearer._asdict(),
        )
    return first


def check_route(start: Size, goal: Size, frames: int, options: RetargetOptions) -> None:
    """Refuse a resize that passes the limits at its end, or between its two sides."""
    check_size(*goal, options.max_pixels, frames=frames, what="the result")
    if options.method != "carve" and not listed(options.protect) and not boxes(options.protect_box):
        return  # It changes both sides at once.
    first = options.axes[0]
    between = start.with_length(first, goal.length(first))
    try:
        check_size(
            *between, options.max_pixels, frames=frames, what=f"with its new {first.side}, it"
        )
    except LimitError as error:
        switch = "drop" if options.height_first else "add"
        raise LimitError(f"{str(error).rstrip('.')}, or {switch} --height-first.") from None
