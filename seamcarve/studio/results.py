"""An edit's runs, taken as far as their pixels. Each is remembered until the edit changes it."""

from dataclasses import replace
from functools import partial

from seamcarve.base.errors import MaskError
from seamcarve.base.progress import Progress, portion
from seamcarve.base.sizes import Size
from seamcarve.base.task import Task
from seamcarve.batch.reading import decode_for
from seamcarve.batch.reducing import after_reduction, reduction
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array
from seamcarve.image.raster import Raster
from seamcarve.image.steps import Scale
from seamcarve.retarget.methods import edited
from seamcarve.retarget.planner import Planner
from seamcarve.studio import recipe, screen
from seamcarve.studio.edit import Edit

DRAFT_PIXELS = 300_000
_REMOVAL_ENDS = 0.3


def removed(edit: Edit, progress: Progress) -> Canvas:
    """The picture without what is painted for removal."""
    page, first = edit.picture.pages[0], recipe.runs(edit)[0]
    if first.operation != "remove":
        return Canvas(page.frames, page.cmyk, faces=page.faces)
    perform = partial(_perform, first, page, edit, progress)
    return edit.picture.remember("removed", edit.removal_key, perform)


def resized(edit: Edit, progress: Progress) -> Canvas:
    """The result. Its steps are those of the resize alone."""
    split = _REMOVAL_ENDS * ("remove" in edit.masks)
    start, last = removed(edit, portion(progress, 0, split)), recipe.runs(edit)[-1]
    if edit.size == start.size:
        return Canvas(start.frames, start.cmyk)
    perform = partial(_resize, last, start, edit, portion(progress, split, 1))
    return edit.picture.remember("resized", (edit.removal_key, repr(last.settings)), perform)


def drafted(edit: Edit, progress: Progress) -> Canvas:
    """The result from a small copy: quick enough to follow a drag, and by the same method."""
    start, options = removed(edit, progress), edit.options
    # The copy stays the same for as far as an edge can be dragged.
    scale = min(
        screen.reduction(start.size, DRAFT_PIXELS), screen.reduction(edit.size, 4 * DRAFT_PIXELS)
    )
    small, goal = screen.scaled(start.size, scale), screen.scaled(edit.size, scale)
    remember = edit.picture.remember
    at_size = partial(_protected_copy, start, edit, progress)
    canvas = remember("small", (edit.removal_key, small), partial(at_size, small))
    if goal == small:
        return canvas
    if options.method == "carve":
        return next(edited(canvas, [goal], options, progress))
    # The copy's own analysis would differ a little, and could lead to another plan.
    task = recipe.runs(edit)[-1].task(partial(mask_pixels, edit, progress))
    key = edit.removal_key, options.subject, str(options.focus), _reduction(task, edit)
    larger = remember(
        "larger", key, lambda: Planner(_canvas(_page(start, task, edit), task, edit), options)
    )
    settings = key, small, options.method, options.pad
    planner = remember("planner", settings, lambda: Planner(canvas, options, larger))
    return planner.resize(goal, progress)


def mask_pixels(edit: Edit, progress: Progress, mask: str) -> Array:
    brush = "protect" if mask == "moved" else mask
    if brush not in edit.masks:
        raise MaskError(f"nothing is painted to {brush}. Paint it first.")
    painted = edit.masks[brush]
    return removed(edit, progress).carry(painted) if mask == "moved" else painted


def _perform(run: recipe.Run, picture: Raster, edit: Edit, progress: Progress) -> Canvas:
    task = run.task(partial(mask_pixels, edit, progress))
    return next(edited(_canvas(picture, task, edit), [edit.size], task.options, progress))


def _canvas(picture: Raster, task: Task, edit: Edit) -> Canvas:
    return Canvas.of(picture, task.options, full=edit.picture.source.size)


def _resize(run: recipe.Run, start: Canvas, edit: Edit, progress: Progress) -> Canvas:
    page = _page(start, run.task(partial(mask_pixels, edit, progress)), edit)
    result = _perform(run, page, edit, progress)
    return result if page is start else after_reduction(result, page.size, start.size)


def _reduction(task: Task, edit: Edit) -> int:
    return 1 if "remove" in edit.masks else reduction(edit.picture.source.header, task, edit.size)


def _page(start: Canvas, task: Task, edit: Edit) -> Raster:
    """What the command plans on: for a small result, a JPEG at a fraction of its size."""
    if _reduction(task, edit) == 1:
        return start
    return decode_for(edit.picture.source._replace(data=edit.picture.read()), task, edit.size)[0]


def _protected_copy(start: Canvas, edit: Edit, progress: Progress, size: Size) -> Canvas:
    options = replace(edit.options, focus=None)  # That is in the larger planner's scene.
    if "protect" in edit.masks:
        protect = Scale(start.size, size).carry(mask_pixels(edit, progress, "moved"))
        # A fine stroke can vanish from a small one.
        options = replace(options, protect=protect if protect.any() else None)
    frames = start.frames if size == start.size else [screen.shrunk(start, size)]
    return Canvas.of(start.alike(*frames), options)
