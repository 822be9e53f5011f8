"""Decoded pages in, encoded files out: the one path that every command and the studio take."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from seamcarve import files
from seamcarve.base.options import Options, boxes
from seamcarve.base.progress import Progress, ignore, portion, share
from seamcarve.base.sizes import Size
from seamcarve.base.task import Task
from seamcarve.batch.reducing import after_reduction
from seamcarve.files.metadata.regions import follow
from seamcarve.image.canvas import Canvas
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
    notes: list[str]  # What the format could not hold.
    quality: int | None = None  # If `max_bytes` lowered it.


# A result that only waits to be encoded, which another thread may do.
Pending = Callable[[], Rendered]


def prepare(
    pages: Sequence[files.Picture],
    task: Task,
    targets: Sequence[Target],
    progress: Progress = ignore,
    title: str = "",
    full: Size | None = None,
    originals: Sequence[files.Picture] = (),
) -> Iterator[Pending]:
    """Do all but the encoding, for each target in turn. The formats of a size share its pixels.

    `full` is the size of the file's picture, if it was decoded at a smaller one. A drawing then
    shows the plan for the small `pages`, which is the one that a real run follows, on `originals`.
    """
    progress = portion(progress, 0, _ENCODING_STARTS)
    originals = originals or pages
    if targets[0].format == WEB_PAGE:
        from seamcarve.views.page import slider_page

        canvas = Canvas.of(originals[0], task.options)
        data = slider_page(originals[0], canvas, task.options, title, progress).encode()
        yield lambda: Rendered(data, originals[0].size, Report.of(canvas), [])
        return
    by_page = [
        page_results(
            page, original, full or page.size, task, targets, share(progress, n, len(pages))
        )
        for n, (page, original) in enumerate(zip(pages, originals, strict=True))
    ]
    for target, results in zip(targets, zip(*by_page, strict=True), strict=True):
        pictures, reports = zip(*results, strict=True)
        yield partial(_encoded, pictures, reports[0], task, target.format)


def _encoded(
    pictures: Sequence[files.Picture], report: Report, task: Task, format: files.Format
) -> Rendered:
    options = task.options
    if task.dry_run:
        return Rendered(b"", pictures[0].size, report, [])
    if options.subsampling:
        pictures = [replace(each, subsampling=options.subsampling) for each in pictures]
    if options.progressive is not None:
        pictures = [replace(each, progressive=options.progressive) for each in pictures]
    data, notes, quality = files.encode(
        pictures,
        format,
        quality=options.quality,
        strip=options.strip,
        keep_credit=options.keep_credit,
        max_bytes=options.byte_limit,
    )
    if quality and 2 * quality < files.formats.DEFAULT_QUALITY[format]:
        low = f"--max-bytes took the {format.name} quality down to {quality}"
        report = report._replace(notes=[*report.notes, low])
    return Rendered(data, pictures[0].size, report, [] if task.is_view else notes, quality)


def page_results(
    page: files.Picture,
    original: files.Picture,
    full: Size,
    task: Task,
    targets: Sequence[Target],
    progress: Progress,
) -> Iterator[tuple[files.Picture, Report]]:
    options, reduced = task.options, page.size != full
    canvas = Canvas.of(page, options, full=full)
    sizes, formats = options.request.sizes(full), Counter(each.choice for each in targets)
    wanted = [sizes[choice] for choice in formats]
    if _may_pan(page, task):
        from seamcarve.video.animation import followed

        results = followed(canvas, page.delays_ms, wanted, options, progress)
    else:
        results = edited(canvas, wanted, options, progress)
    if task.is_view:
        from seamcarve.views.pictures import view_frames, view_picture

        steps = after_reduction(next(results), page.size, full).steps if reduced else ()
        canvas = Canvas.of(original, options) if reduced else canvas
        draw = cache(partial(view_frames, task.operation, canvas, options, progress, steps))
        for target in targets:
            frames = draw(indexed=target.format == files.formats.GIF)
            yield view_picture(task.operation, frames), Report.of(canvas)
        return
    if task.operation == "remove" and not task.overlay:
        from seamcarve.files.metadata.removal import forget_content

        page = forget_content(page)
    for count, result in zip(formats.values(), results, strict=True):
        whole = after_reduction(result, page.size, full) if reduced else result
        if task.overlay:
            from seamcarve.views.pictures import overlay_picture

            picture = overlay_picture(original, whole.steps)
        else:
            picture = replace(page, frames=result.frames, metadata=follow(page, result))
            picture = _padded(picture, result, options.pad_colour)
        yield from [(picture, report_on(whole, options, full, result.size))] * count


def report_on(result: Canvas, options: Options, full: Size, asked: Size) -> Report:
    """With a note if the picture, of the size `full`, is small for what was `asked`."""
    report = Report.of(result)
    report.notes.extend(options.request.notes(full, asked, padded=report.padded > 0))
    return report


def _may_pan(page: files.Picture, task: Task) -> bool:
    """Masks stay where they are painted, and a drawing has one plan to show."""
    options = task.options
    crops = task.operation == "resize" and options.method != "carve" and options.crop
    fixed = options.masks or boxes(options.protect_box) or task.overlay
    return len(page.delays_ms) == len(page.frames) > 1 and crops and not fixed


def _padded(
    picture: files.Picture, result: Canvas, colour: tuple[int, ...] | None
) -> files.Picture:
    """The planner pads with plain numbers. A file's profile and channels may call for others."""
    if not colour:
        return picture
    from seamcarve.files.framing import framed
    from seamcarve.image.padding import Pad

    pad = result.steps[-1] if result.steps else None
    return (
        framed(picture, pad.box, colour) if isinstance(pad, Pad) and pad.fill == colour else picture
    )
