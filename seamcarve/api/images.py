"""Resize arrays and Pillow images, and take objects out of them."""

from collections.abc import Callable, Iterable
from typing import Unpack

from seamcarve.arrays import ArraySource, ImageT
from seamcarve.base import keywords
from seamcarve.base.options import Masks, Options
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.task import Task
from seamcarve.retarget.methods import edited
from seamcarve.retarget.report import Report

OnReport = Callable[[Report], object]


@keywords.spelt_out
def resize(
    image: ImageT,
    *,
    progress: Progress | None = None,
    on_report: OnReport | None = None,
    **options: Unpack[keywords.Resize],
) -> ImageT:
    """Return `image` at another size: a new array or Pillow image, as it was given.

    An array is HxW or HxWxC (grey, grey and alpha, RGB or RGBA), of uint8, uint16, float32 or
    float64, and keeps its dtype and channels. Channels are in RGB order: for OpenCV's BGR, write
    `resize(bgr[..., ::-1], ...)[..., ::-1].copy()`. A Pillow image may have any mode, and comes
    back upright, with its mode and colour profile.

    Give `width`, `height` or both, in pixels or as "80%", an `aspect` such as "4:5" or
    "original", or a `size` such as "1200x630". With `enlarge=False`, a size that is wider or higher
    than the image gives way to the largest of its shape that is not.
    `focus` is the point or box that matters most, as "42%,30%" or (x, y) or (x, y, width, height).
    `progress` is called with the fraction done, and raising from it cancels. `on_report` is called
    with the result's `Report`.
    """
    return _results([image], Task(Options(**options)), progress, on_report)[0][0]


@keywords.spelt_out
def resize_all(
    image: ImageT,
    *,
    progress: Progress | None = None,
    on_report: OnReport | None = None,
    **options: Unpack[keywords.ResizeAll],
) -> list[ImageT]:
    """Return what `resize` would for each of several sizes, from one analysis.

    `width`, `height`, `aspect` and `size` may be lists. Widths and heights pair up, and each aspect
    is made at each width or height. `on_report` is called for each size in turn. `enlarge=False`
    leaves out the sizes that the image is too small for, but keeps one of each shape.
    """
    results = _results([image], Task(Options(**options)), progress, on_report, several=True)
    return [frames[0] for frames in results]


@keywords.spelt_out
def resize_frames(
    frames: Iterable[ImageT],
    *,
    progress: Progress | None = None,
    on_report: OnReport | None = None,
    **options: Unpack[keywords.Resize],
) -> list[ImageT]:
    """Resize the frames of an animation as `resize` would, by the same seams so that none jitters.

    Each step of a seam costs the most that it does in any frame, and more where pixels change.
    """
    return _results(frames, Task(Options(**options)), progress, on_report)[0]


@keywords.spelt_out
def remove_object(
    image: ImageT,
    mask: Masks = None,
    *,
    progress: Progress | None = None,
    on_report: OnReport | None = None,
    **options: Unpack[keywords.Remove],
) -> ImageT:
    """Return a new array or Pillow image: `image` without any pixel that `mask` or `box` marks.

    `method` "fill" copies the picture's own ground into the mask and a thin rim; "carve" sends
    seams through it; "auto" fills, unless seams are asked for. `shrink`, which leaves the
    picture smaller, and `direction` ask for seams. The rest is as in `resize`.
    """
    task = Task(Options(mask=mask, **options), "remove")
    return _results([image], task, progress, on_report)[0][0]


def _results(
    frames: Iterable[ImageT],
    task: Task,
    progress: Progress | None,
    on_report: OnReport | None,
    *,
    several: bool = False,
) -> list[list[ImageT]]:
    """The frames at each size."""
    options = task.checked().options
    source, request = ArraySource(frames, options), options.request
    full, results = source.canvas.size, []
    sizes = request.sizes(full) if several or request.is_empty else [request.only_size(full)]
    sizes = sizes if options.enlarge else list(dict.fromkeys(sizes))
    for result in edited(source.canvas, sizes, options, progress or ignore):
        if on_report:
            report = Report.of(result)
            report.notes.extend(request.notes(full, result.size, padded=report.padded > 0))
            on_report(report)
        results.append(source.edited(result))
    return results
