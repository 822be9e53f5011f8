"""The views that the page switches between."""

from seamcarve import files
from seamcarve.base.progress import Progress
from seamcarve.image.pixels import Array
from seamcarve.retarget.report import Report
from seamcarve.seams.carve import cheapest_seam
from seamcarve.studio import screen
from seamcarve.studio.edit import Edit
from seamcarve.studio.results import cleared, finished, original
from seamcarve.studio.worker import Reply
from seamcarve.views.drawing import draw_energy, draw_overlay, draw_subject


def before(edit: Edit, progress: Progress) -> Reply:
    page = edit.picture.pages[0]
    return screen.reply(screen.in_srgb(page, page.frames[0]))


def after(edit: Edit, progress: Progress) -> Reply:
    result = finished(edit, progress)
    pixels = screen.in_srgb(edit.picture.pages[0], result.frames[0])
    return screen.reply(pixels, size=result.size._asdict(), tally=Report.of(result)._asdict())


def seams(edit: Edit, progress: Progress) -> Reply:
    """Those of the edit or, as on the command line, the cheapest one if it changes nothing."""
    page, resize = edit.picture.pages[0], finished(edit, progress).steps
    start = cleared(edit, progress)
    steps = (*start.steps, *resize) or (cheapest_seam(start, edit.options),)
    return _drawing(draw_overlay(screen.in_srgb(page, page.frames[0], start.size), steps))


def energy(edit: Edit, progress: Progress) -> Reply:
    return _drawing(draw_energy(original(edit), edit.options))


def subject(edit: Edit, progress: Progress) -> Reply:
    return _drawing(draw_subject(original(edit)))


def _drawing(pixels: Array) -> Reply:
    return screen.reply(screen.in_srgb(files.Picture([pixels]), pixels))
