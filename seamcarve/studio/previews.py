"""What the page shows: its views, a draft of the result, and a loaded mask."""

from dataclasses import replace

import numpy as np

from seamcarve import files
from seamcarve.base.options import Options
from seamcarve.base.progress import Progress
from seamcarve.batch.reducing import report_of
from seamcarve.image.canvas import Canvas
from seamcarve.retarget.methods import edited
from seamcarve.studio import screen
from seamcarve.studio.edit import Edit
from seamcarve.studio.paint import Painting
from seamcarve.studio.results import drafted, removed, resized
from seamcarve.studio.wording import without_flags
from seamcarve.studio.worker import Reply
from seamcarve.views.drawing import draw_overlay
from seamcarve.views.pictures import view_frames


def before(edit: Edit, progress: Progress) -> Reply:
    page = edit.picture.pages[0]
    return screen.reply(page.frames[0], page)


def after(edit: Edit, progress: Progress) -> Reply:
    result = resized(edit, progress)
    report = report_of(result)
    report = report._replace(notes=list(map(without_flags, report.notes)))
    return screen.reply(result.frames[0], edit.picture.pages[0], report=report._asdict())


def draft(edit: Edit, progress: Progress) -> Reply:
    return screen.reply(drafted(edit, progress).frames[0], edit.picture.pages[0])


def seams(edit: Edit, progress: Progress) -> Reply:
    """Those of the edit or, as on the command line, the cheapest one if it changes nothing."""
    page, resize = edit.picture.pages[0], resized(edit, progress).steps
    steps = (*removed(edit, progress).steps, *resize)
    if not steps and "remove" not in edit.masks:
        options = Options(energy=edit.options.energy, protect=edit.masks.get("protect"))
        steps = next(edited(Canvas.of(page, options), [], options)).steps
    (pixels,) = files.to_screen(replace(page, frames=page.frames[:1])).frames
    return screen.reply(draw_overlay(pixels, steps))


def view(kind: str, edit: Edit, progress: Progress) -> Reply:
    canvas = Canvas.of(edit.picture.pages[0], edit.options)
    return screen.reply(view_frames(kind, canvas, edit.options, progress)[0])


def layer(edit: Edit, progress: Progress) -> Reply:
    """The paint, as white on black."""
    masks = Painting.of(edit.paint, edit.picture.source.size).masks
    return screen.reply(np.any(list(masks.values()), axis=0) * np.uint8(255))
