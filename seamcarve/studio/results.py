"""An edit carried out at full size: as canvases to look at, and as files to save."""

from dataclasses import replace
from typing import Any

import numpy as np

from seamcarve import files
from seamcarve.base.errors import MaskError
from seamcarve.base.options import Options
from seamcarve.base.progress import Progress, portion, share
from seamcarve.base.task import Task
from seamcarve.batch.render import Target, render
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array
from seamcarve.retarget.methods import retarget
from seamcarve.retarget.removal import remove
from seamcarve.studio import recipe
from seamcarve.studio.edit import Edit
from seamcarve.studio.worker import Reply


def original(edit: Edit, **masks: Array | None) -> Canvas:
    page = edit.picture.pages[0]
    options = replace(edit.options, protect=masks.get("protect"), mask=masks.get("remove"))
    return Canvas.of(page, options)


def cleared(edit: Edit, progress: Progress) -> Canvas:
    """The picture without what is painted for removal, and with what is protected."""

    def make() -> Canvas:
        canvas = original(edit, **edit.masks)
        if canvas.remove is None:
            return canvas
        removed = remove(canvas, edit.options, progress)
        moved = removed.carry(edit.masks["protect"]) if "protect" in edit.masks else None
        # Read afresh, as the second run of the recipe reads it.
        fresh = Canvas.of(removed, Options(protect=moved))
        return replace(fresh, steps=removed.steps)

    return edit.picture.remember("cleared", edit.removal_key, make)


def finished(edit: Edit, progress: Progress) -> Canvas:
    """The result. Its steps are those of the resize alone."""

    def make() -> Canvas:
        split = 0.3 * ("remove" in edit.masks)
        start = replace(cleared(edit, portion(progress, 0, split)), steps=())
        if edit.size == start.size:
            return start
        return next(retarget(start, [edit.size], edit.options, portion(progress, split, 1)))

    key = edit.removal_key, edit.size, edit.options.method
    return edit.picture.remember("finished", key, make)


def download(edit: Edit, progress: Progress) -> Reply:
    runs, data, notes = recipe.runs(edit), b"", []
    for part, run in enumerate(runs):
        reporting = share(progress, part, len(runs))
        masks = {option: _mask(edit, mask, reporting) for option, mask in run.masks.items()}
        keywords: dict[str, Any] = run.settings | masks
        task = Task(Options(**keywords), run.operation)
        pages = files.decode(data) if data else edit.picture.pages
        (rendered,) = render(pages, task, [Target(run.format)], reporting)
        data = rendered.data
        notes += rendered.notes
    return Reply({"name": run.output, "type": run.format.media_type, "notes": notes}, data)


def mask_file(mask: str, edit: Edit, progress: Progress) -> Reply:
    """White on black, at the picture's size."""
    picture = files.Picture([_mask(edit, mask, progress) * np.uint8(255)])
    png = files.formats.PNG
    facts = {"name": recipe.mask_name(edit, mask), "type": png.media_type, "notes": []}
    return Reply(facts, files.encode([picture], png).data)


def _mask(edit: Edit, mask: str, progress: Progress) -> Array:
    brush = "protect" if mask == "moved" else mask
    if brush not in edit.masks:
        raise MaskError(f"nothing is painted to {brush}. Paint it first.")
    painted = edit.masks[brush]
    return cleared(edit, progress).carry(painted) if mask == "moved" else painted
