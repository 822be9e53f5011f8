"""A photo in all its shapes, at a size for the screen: exactly, or as a quick draft."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from seamcarve import files
from seamcarve.base.paths import stamp
from seamcarve.base.progress import Progress
from seamcarve.base.sizes import Size, parse_focus
from seamcarve.batch.job import Job, Output
from seamcarve.batch.reading import decode_for, with_masks_read
from seamcarve.batch.reducing import reduction
from seamcarve.batch.render import page_results
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array
from seamcarve.image.steps import Scale
from seamcarve.retarget.planner import Planner
from seamcarve.retarget.report import Report
from seamcarve.studio import screen
from seamcarve.studio.wording import without_flags
from seamcarve.studio.worker import Reply

PROOF_PIXELS = 300_000


def proof(job: Job, progress: Progress) -> Reply:
    """The command's own results."""
    shapes, reports = [], []
    for picture, report in _results(job, progress):
        shapes.append(_shown(picture.frames[0], picture))
        reports.append(report)
    return _together(shapes, **_verdict(reports))


def survey(job: Job, progress: Progress) -> Reply:
    """The same, for a photo that is out of sight."""
    return _together([], **_verdict([report for _, report in _results(job, progress)]))


class _Decoded(NamedTuple):
    page: files.Picture
    canvas: Canvas
    small: Canvas
    goals: list[Size]  # For the small one.


class Drafter:
    """The last photo stays decoded, so that a new focus costs only its analysis and its plans."""

    def __init__(self) -> None:
        self._key: object = None
        self._decodes: list[_Decoded] = []
        self._original: list[Reply] = []

    def draft(self, job: Job, progress: Progress) -> Reply:
        """The original, and then each shape by the command's plan, made from a small copy."""
        source, options = job.source, job.task.options
        key = [(path, stamp(path)) for path in (source.path, *job.own_masks.values())]
        if self._key != key:
            self._key, self._decodes = None, []  # The last one's memory is free for this one.
            self._decodes = [_decoded(job, *each) for each in _pages(job)]
            first = self._decodes[0]
            self._key, self._original = key, [_shown(first.small.frames[0], first.page)]
        focus = None if options.focus is None else parse_focus(options.focus).shares(source.size)
        shapes = []
        for page, canvas, small, goals in self._decodes:
            planner = Planner(small, options, Planner(replace(canvas, focus=focus), options))
            shapes += [_shown(planner.resize(goal, progress).frames[0], page) for goal in goals]
        return _together(self._original + shapes)


def _pages(job: Job) -> Iterator[tuple[files.Picture, list[Output]]]:
    """The first page, as the command decodes it for each run of sizes."""
    source, task = job.source, job.task
    for _, run in groupby(job.outputs, lambda each: reduction(source.header, task, each.size)):
        outputs = list(run)
        yield decode_for(source, task, outputs[0].size)[0], outputs


def _results(job: Job, progress: Progress) -> Iterator[tuple[files.Picture, Report]]:
    task = with_masks_read(job)
    for page, outputs in _pages(job):
        targets = [output.target for output in outputs]
        yield from page_results(page, page, job.source.size, task, targets, progress)


def _decoded(job: Job, page: files.Picture, outputs: list[Output]) -> _Decoded:
    canvas = Canvas.of(page, replace(with_masks_read(job).options, focus=None))
    sizes = [output.size for output in outputs]
    scale = min(
        screen.reduction(page.size, PROOF_PIXELS),
        *(screen.reduction(size, 4 * PROOF_PIXELS) for size in sizes),
    )
    small = replace(canvas, frames=canvas.frames[:1])
    if scale < 1:
        small = replace(small.then(Scale(page.size, screen.scaled(page.size, scale))), steps=())

    def goal(size: Size) -> Size:
        """Unless a side grows, only the shape decides the plan, so the draft can be sharper."""
        room = min(page.width / size.width, page.height / size.height)
        return screen.scaled(size, min(scale * max(room, 1), 1))

    return _Decoded(page, canvas, small, list(map(goal, sizes)))


def _shown(frame: Array, page: files.Picture) -> Reply:
    return screen.reply(frame, page, PROOF_PIXELS)


def _verdict(reports: list[Report]) -> dict[str, Any]:
    return {
        "risks": [report.risk or 0 for report in reports],
        "notes": [list(map(without_flags, report.notes)) for report in reports],
    }


def _together(pictures: list[Reply], **facts: Any) -> Reply:
    sizes = [each.facts for each in pictures]
    return Reply({"pictures": sizes, **facts}, b"".join(each.data for each in pictures))
