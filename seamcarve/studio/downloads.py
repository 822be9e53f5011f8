"""The files that the page saves: the result, and what its command reads."""

import io
from functools import partial

import numpy as np

from seamcarve import files
from seamcarve.base.progress import Progress, share
from seamcarve.batch.job import Job
from seamcarve.batch.reading import read_header
from seamcarve.batch.render import Rendered
from seamcarve.batch.working import rendered
from seamcarve.studio import recipe
from seamcarve.studio.edit import Edit
from seamcarve.studio.results import mask_pixels
from seamcarve.studio.wording import without_flags
from seamcarve.studio.worker import Reply


def result(edit: Edit, progress: Progress) -> Reply:
    """Each run is the job that the command would do, from a file's bytes to the next one's."""
    runs, data, notes = recipe.runs(edit), edit.picture.read(), []
    for part, run in enumerate(runs):
        reporting = share(progress, part, len(runs))
        task, output = run.task(partial(mask_pixels, edit, reporting)), run.output(edit)
        source = read_header(edit.picture.source.path, task.options, io.BytesIO(data))
        (made,) = rendered(Job(source, task, (output,)), reporting)
        assert isinstance(made, Rendered)
        data = made.data
        notes += made.notes
    return _file(output.path, data, notes)


def original(edit: Edit, progress: Progress) -> Reply:
    """For a picture that was pasted, or dropped from another program, and so is in no folder."""
    return _file(recipe.picture_name(edit), edit.picture.read(), [])


def mask_file(mask: str, edit: Edit, progress: Progress) -> Reply:
    """White on black, at the picture's size."""
    picture = files.Picture([mask_pixels(edit, progress, mask) * np.uint8(255)])
    return _file(recipe.mask_name(edit, mask), files.encode([picture], files.formats.PNG).data, [])


def _file(name: str, data: bytes, notes: list[str]) -> Reply:
    return Reply({"name": name, "notes": list(map(without_flags, notes))}, data)
