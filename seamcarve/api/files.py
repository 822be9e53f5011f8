"""Resize files, and take objects out of them: on disk, in memory or as file objects."""

import os
from typing import Unpack

from seamcarve.api.file_jobs import FileSource, FileTarget, StrPath, write_all, write_one
from seamcarve.base import keywords
from seamcarve.base.errors import OptionError
from seamcarve.base.options import Masks, Options
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.task import Task
from seamcarve.batch.job import Written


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
    task = Task(_in_one_format(Options(**options))).checked()
    return write_one(source, output, task, in_place, progress or ignore)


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
    path = None if output is None else os.fspath(output)
    return write_all(source, path, task, overwrite, update, progress or ignore)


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
    task = Task(_in_one_format(Options(mask=mask, **options)), "remove").checked()
    return write_one(source, output, task, in_place, progress or ignore)


def _in_one_format(options: Options) -> Options:
    if options.format not in (None, *options.formats):
        raise OptionError(
            f'format must be one name here, such as "webp", not {options.format!r}. '
            "Only resize_file_all takes several."
        )
    return options
