"""Decoded pages in, encoded files out: the one path that every command and the studio take."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from seamcarve import files
from seamcarve.base.progress import Progress, ignore, portion, share
from seamcarve.base.sizes import Size
from seamcarve.base.task import Task
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array
from seamcarve.retarget.methods import edited
from seamcarve.retarget.report import Report

_ENCODING_STARTS = 0.9
# Only `view steps` makes one, and no codec is involved.
WEB_PAGE = files.Format("HTML", (".html", ".htm"), "text/html", "", b"", frozenset({"frames"}))


class Target(NamedTuple):
    format: files.Format
    choice: int = 0  # Which of the requested sizes.


class Rendered(NamedTuple):
    data: bytes
    size: Size  # Of the first page, as is the report.
    report: Report
    notes: list[str]


def render(
    pages: Sequence[files.Picture],
    task: Task,
    targets: Sequence[Target],
    progress: Progress = ignore,
    title: str = "",
    mask_files: Mapping[str, Array] = {},
) -> Iterator[Rendered]:
    """One file for each target. `mask_files` has the pixels of masks that are paths."""
    options = task.options
    if targets[0].format == WEB_PAGE:
        from seamcarve.views.page import slider_page

        canvas = Canvas.of(pages[0], options, mask_files)
        data = slider_page(pages[0], canvas, options, title, progress).encode()
        yield Rendered(data, pages[0].size, Report.of(canvas), [])
        return
    working = portion(progress, 0, _ENCODING_STARTS)
    by_page = [
        _pictures(page, mask_files, task, targets, share(working, n, len(pages)))
        for n, page in enumerate(pages)
    ]
    for target, results in zip(targets, zip(*by_page, strict=True), strict=True):
        pictures, report = [picture for picture, _ in results], results[0][1]
        if options.subsampling:
            pictures = [replace(each, subsampling=options.subsampling) for each in pictures]
        data, notes = files.encode(
            pictures, target.format, quality=options.quality, strip=options.strip
        )
        yield Rendered(data, pictures[0].size, report, [] if task.is_view else notes)
    progress(1.0)


def _pictures(
    page: files.Picture,
    mask_files: Mapping[str, Array],
    task: Task,
    targets: Sequence[Target],
    progress: Progress,
) -> Iterator[tuple[files.Picture, Report]]:
    options = task.options
    canvas = Canvas.of(page, options, mask_files)
    if task.is_view:
        from seamcarve.views.pictures import view_picture

        indexed = targets[0].format == files.formats.GIF
        yield (
            view_picture(task.operation, canvas, options, progress, indexed=indexed),
            Report.of(canvas),
        )
        return
    sizes = options.request.sizes(canvas.size)
    for result in edited(canvas, [sizes[each.choice] for each in targets], options, progress):
        if task.overlay:
            from seamcarve.views.pictures import overlay_picture

            yield overlay_picture(page, result.steps), Report.of(result)
        else:
            yield replace(page, frames=result.frames), Report.of(result)
