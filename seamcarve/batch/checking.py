"""Refuse a job by its header, before any work."""

import os

from seamcarve import files
from seamcarve.base.errors import OptionError, WriteError, about
from seamcarve.base.paths import STREAM, identity
from seamcarve.batch.job import Job, Output, Source
from seamcarve.batch.reading import read_extras
from seamcarve.batch.render import WEB_PAGE
from seamcarve.retarget.methods import check_route


def check(job: Job) -> None:
    """Refuse what can be seen to fail without decoding anything."""
    header = job.source.header
    frames = 1 if job.task.is_view else header.frames
    if job.task.is_animated_view and header.pages > 1:
        raise OptionError(f"{job.source.path}: this view takes one page, not {header.pages}.")
    for output in job.outputs:
        _check_nothing_is_lost(job.source, output)
        with about(job.source.path):
            if header.format.is_video:
                from seamcarve.batch import videos

                videos.check(job, output)
            elif output.target.format.is_video:
                raise OptionError("a picture cannot become a video. Write it as .jpg or .gif.")
            check_route(job.source.size, output.size, header.frames, job.task.options)
        with about(output.path):
            format = output.target.format
            width, height = job.size_of(output) or job.source.size
            files.check_fits(format, width=width, height=height, frames=frames, pages=header.pages)
            if job.task.is_animated_view and "frames" not in format.holds:
                raise WriteError(f"{format.name} cannot hold an animation. Write .gif or .webp.")
            if format == WEB_PAGE and job.task.options.max_bytes:
                raise WriteError("a page has no quality to lower. Drop --max-bytes.")
            folder = os.path.dirname(output.path) or os.curdir
            if os.path.isdir(output.path):
                raise WriteError("cannot write it: it is a folder. Choose another name.")
            if not output.makes_folder and not os.path.isdir(folder):
                raise WriteError("cannot write it: its folder does not exist. Create that first.")


def _check_nothing_is_lost(source: Source, output: Output) -> None:
    if output.path == STREAM or identity(output.path) != identity(source.path):
        return
    with about(source.path):
        if not source.header.format.writable:
            cause = f"{source.header.format.name} can only be read, so it cannot be replaced"
        elif extras := read_extras(source):
            cause = f"replacing it would lose {' and '.join(extras)}"
        else:
            return
        raise WriteError(f"{cause}. Write a copy with -o, and not --in-place.")
