"""Resize arrays."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Unpack

from seamcarve.canvas import Canvas
from seamcarve.carve import carve
from seamcarve.errors import LimitError, ProtectionError
from seamcarve.limits import check_size
from seamcarve.options import Options, ResizeKeywords, from_keywords
from seamcarve.pixels import Array
from seamcarve.progress import Progress, ignore
from seamcarve.sizes import Size


def resize(
    image: Any, *, progress: Progress | None = None, **options: Unpack[ResizeKeywords]
) -> Array:
    """Return a new array: `image` at another size, with the same dtype and channels.

    `image` is HxW or HxWxC (grey, grey and alpha, RGB or RGBA), of uint8, uint16, float32 or
    float64. Give `width`, `height` or both, in pixels or as "80%", or an `aspect` such as "4:5".
    `progress` is called with the fraction done, and raising from it cancels.
    """
    return resize_frames([image], progress=progress, **options)[0]


def resize_frames(
    frames: Sequence[Any] | Array,
    *,
    progress: Progress | None = None,
    **options: Unpack[ResizeKeywords],
) -> list[Array]:
    """Resize the frames of an animation as `resize` would, by the same seams so that none jitters.

    Each step of a seam costs the most that it does in any frame, and more where pixels change.
    """
    settings = from_keywords(options, ResizeKeywords)
    canvas = Canvas.of(list(frames), settings)
    result = next(
        retarget(canvas, [settings.request.only_size(canvas.size)], settings, progress or ignore)
    )
    return result.frames if result.steps else [frame.copy() for frame in result.frames]


def retarget(
    canvas: Canvas, sizes: Sequence[Size], options: Options, progress: Progress = ignore
) -> Iterator[Canvas]:
    """The canvas at each size in turn, by the method in `options`."""
    for size in sizes:
        check_route(canvas.size, size, len(canvas.frames), options)
    method = carve
    if options.method == "auto":
        from seamcarve.auto import auto as method  # Carving alone need not wait for it to load.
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
    first: ProtectionError, size: Size, method: Callable[..., Any], canvas: Canvas, options: Options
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


def check_route(start: Size, goal: Size, frames: int, options: Options) -> None:
    """Refuse a resize that passes the limits at its end, or between its two sides."""
    check_size(*goal, options.max_pixels, frames=frames, what="the result")
    first = "height" if options.height_first else "width"
    between = start._replace(**{first: getattr(goal, first)})
    try:
        check_size(*between, options.max_pixels, frames=frames, what=f"with its new {first}, it")
    except LimitError as error:
        switch = "drop" if options.height_first else "add"
        raise LimitError(f"{str(error).rstrip('.')}, or {switch} --height-first.") from None
