"""Resize a file."""

import os

from seamcarve import files
from seamcarve.base.errors import OptionError, about
from seamcarve.base.options import Boxes, Energy, Masks, Method, Options
from seamcarve.base.paths import identity
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.sizes import AspectLike, Lengths
from seamcarve.base.task import Task
from seamcarve.batch.checking import check
from seamcarve.batch.job import Job, Output, Written
from seamcarve.batch.reading import read_header, read_masks
from seamcarve.batch.render import Target
from seamcarve.batch.working import run

StrPath = str | os.PathLike[str]


def resize_file(
    source: StrPath,
    output: StrPath,
    *,
    in_place: bool = False,
    width: Lengths | None = None,
    height: Lengths | None = None,
    aspect: AspectLike | None = None,
    method: Method = Options.method,
    height_first: bool = Options.height_first,
    crop: bool = Options.crop,
    pad: str | None = None,
    strict: bool = Options.strict,
    subject: Masks = None,
    energy: Energy = Options.energy,
    rigidity: float = Options.rigidity,
    protect: Masks = None,
    protect_box: Boxes = Options.protect_box,
    weight: Masks = None,
    max_pixels: int = Options.max_pixels,
    quality: int | None = None,
    strip: bool = Options.strip,
    progress: Progress | None = None,
) -> Written:
    """Resize a file as the command does: metadata is kept, and the write is atomic.

    The options are those of `resize`, with `quality` and `strip`; a mask may be a path. The
    extension of `output` chooses its format. It may be `source` itself only with `in_place`.
    """
    options = Options.among(locals())
    path = os.fspath(output)
    with about(path):
        target = Target(files.format_for(os.path.splitext(path)[1]))
    opened = read_header(os.fspath(source), options)
    inputs = options.mask_paths + ([] if in_place else [opened.path])
    if identity(path) in map(identity, inputs):
        raise OptionError(
            f"{path}: the output is also an input. For the source, pass in_place=True."
        )
    planned = Output(path, target, options.request.only_size(opened.size))
    job = Job(opened, Task(options).checked(), (planned,), read_masks(options))
    check(job)
    (written,) = run(job, progress or ignore)
    assert isinstance(written, Written)
    return written
