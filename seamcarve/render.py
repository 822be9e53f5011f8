"""Decoded pages in, encoded files out: the one path that every command and the studio take."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from seamcarve import files
from seamcarve.canvas import Canvas
from seamcarve.carve import cheapest_seam
from seamcarve.progress import Progress, ignore, portion, share
from seamcarve.resizing import retarget
from seamcarve.sizes import Size
from seamcarve.tally import Tally
from seamcarve.task import Task

_ENCODING_STARTS = 0.9


class Target(NamedTuple):
    format: files.Format | None  # None is a web page.
    choice: int = 0  # Which of the requested sizes.


class Rendered(NamedTuple):
    data: bytes
    size: Size  # Of the first page, as is the tally.
    tally: Tally
    notes: list[str]


def render(
    pages: Sequence[files.Picture],
    task: Task,
    targets: Sequence[Target],
    progress: Progress = ignore,
    title: str = "",
) -> Iterator[Rendered]:
    """One file for each target. The masks in the task's options must be arrays."""
    options = task.options
    if targets[0].format is None:
        from seamcarve.views.page import slider_page

        data = slider_page(pages[0], options, title, progress).encode()
        yield Rendered(data, Size(pages[0].width, pages[0].height), Tally(), [])
        return
    working = portion(progress, 0, _ENCODING_STARTS)
    by_page = [
        _pictures(page, task, targets, share(working, n, len(pages)))
        for n, page in enumerate(pages)
    ]
    for target, results in zip(targets, zip(*by_page, strict=True), strict=True):
        assert target.format is not None
        pictures, tally = [picture for picture, _ in results], results[0][1]
        data, notes = files.encode(
            pictures, target.format, quality=options.quality, strip=options.strip
        )
        size = Size(pictures[0].width, pictures[0].height)
        yield Rendered(data, size, tally, [] if task.is_view else notes)
    progress(1.0)


def _pictures(
    page: files.Picture, task: Task, targets: Sequence[Target], progress: Progress
) -> Iterator[tuple[files.Picture, Tally]]:
    options = task.options
    canvas = Canvas.of(page.frames, options, cmyk=page.cmyk)
    if task.is_view:
        from seamcarve.views.pictures import view_picture

        indexed = targets[0].format == files.formats.GIF
        yield view_picture(task.operation, canvas, options, progress, indexed=indexed), Tally()
        return
    if task.operation == "remove":
        from seamcarve.removal import remove

        results = iter([remove(canvas, options, progress)])
    elif options.request.is_empty:
        results = iter([replace(canvas, steps=(cheapest_seam(canvas, options),))])
    else:
        sizes = options.request.sizes(canvas.size)
        results = retarget(canvas, [sizes[each.choice] for each in targets], options, progress)
    for result in results:
        if task.overlay:
            from seamcarve.views.pictures import overlay_picture

            yield overlay_picture(page, result.steps), Tally.of(result.steps)
        else:
            yield replace(page, frames=result.frames), Tally.of(result.steps)
