"""Resize arrays."""

from collections.abc import Iterator, Sequence
from typing import Any, Unpack

from seamcarve.canvas import Canvas
from seamcarve.carve import carve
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
        check_size(*size, options.max_pixels, frames=len(canvas.frames), what="the result")
    method = carve
    if options.method == "auto":
        from seamcarve.plan import auto as method  # Carving alone need not wait for it to load.
    for number, result in enumerate(method(canvas, sizes, options, progress), 1):
        if number == len(sizes):
            progress(1.0)
        yield result
