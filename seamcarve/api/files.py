"""Resize files, and take objects out of them: on disk, in memory or as file objects."""

import os
from typing import Unpack

from seamcarve.api.file_jobs import FileSource, FileTarget, StrPath, perform, source_of, write_one
from seamcarve.base import keywords
from seamcarve.base.options import Masks, Options
from seamcarve.base.paths import STREAM
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.task import Task
from seamcarve.batch.job import Job, Written
from seamcarve.batch.naming import Naming
from seamcarve.batch.planning import is_up_to_date, refuse_siblings


@keywords.spelt_out
def resize_file(
    source: FileSource,
    output: FileTarget | None = None,
    *,
    in_place: bool = False,
    progress: Progress | None = None,
    **options: Unpack[keywords.ResizeFile],
) -> Written:
    """Resize a file as the command does: metadata is kept, and the write is atomic.

    `source` is a path, bytes or a binary file object. `output` is a path or a binary file object;
    with none, the file is the result's `data`. Only `in_place` lets it be `source`, and makes that
    the default, but never as a file object. The format is `format`, such as "webp", or else that of
    the output's name, or else the source's. The other options are those of `resize`, and a mask may
    be a file too, as `focus` may. A video needs the extra "video", and a path at both ends.
    """
    return write_one(source, output, Task(Options(**options)), in_place, progress or ignore)


@keywords.spelt_out
def resize_file_all(
    source: FileSource,
    output: StrPath | None = None,
    *,
    overwrite: bool = False,
    update: bool = False,
    progress: Progress | None = None,
    **options: Unpack[keywords.ResizeFileAll],
) -> list[Written]:
    """Do what `resize_file` would for each distinct size, as `resize_all` lists them.

    `format` may be a list, or "avif,webp": each size is then made once, and written in each.
    `output` is a folder or a template, as for `-o`; with none, each file is its result's `data`.
    If one fails `strict` or `max_bytes`, the others are still written, and then it raises.
    A file that differs from `source` only in its extension is replaced only with `overwrite`.
    With `update`, only the files that are missing or out of date are written, and returned.
    """
    task = Task(Options(**options)).checked()
    naming = Naming(task, STREAM if output is None else os.fspath(output), many=True)
    file = source_of(source, task.options)
    job = Job(file, task, tuple(naming.outputs(file)))
    if update:
        stale = (each for each in job.outputs if not is_up_to_date(job, each, task.options))
        job = job._replace(outputs=tuple(stale))
    if not overwrite:
        refuse_siblings([job], [file.path])
    return perform(job, False, progress or ignore) if job.outputs else []


@keywords.spelt_out
def remove_file(
    source: FileSource,
    output: FileTarget | None = None,
    *,
    in_place: bool = False,
    mask: Masks = None,
    progress: Progress | None = None,
    **options: Unpack[keywords.RemoveFile],
) -> Written:
    """Take an object out of a file, as `remove_object` does, with the files of `resize_file`."""
    task = Task(Options(mask=mask, **options), "remove")
    return write_one(source, output, task, in_place, progress or ignore)
