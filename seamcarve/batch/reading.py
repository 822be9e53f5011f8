"""Read a job's inputs: a header first, and pixels later."""

import contextlib
import io
import os
from collections.abc import Iterator
from typing import Any, BinaryIO

from seamcarve import files
from seamcarve.base.errors import ReadError, about, cause_of
from seamcarve.base.limits import check_size
from seamcarve.base.options import Options
from seamcarve.base.paths import stamp
from seamcarve.base.sizes import Size
from seamcarve.base.task import Task
from seamcarve.batch.job import CHANGED, Job, Source
from seamcarve.batch.reducing import reduction
from seamcarve.image.pixels import Array


def read_header(
    path: str, options: Options, stream: BinaryIO | None = None, *, video: bool = False
) -> Source:
    """Read a file's header, and refuse it if it is past the limits, or a video without `video`."""
    before = None if stream else stamp(path)
    with about(path), _reading(), stream or open(path, "rb") as file:
        data = None if stream is None and file.seekable() else file.read()
        header = _probe(path, file, video) if data is None else files.probe(io.BytesIO(data))
        check_size(header.width, header.height, options.max_pixels, frames=header.frames)
    return Source(path, header, data, before if data is None else None)


def _probe(path: str, file: BinaryIO, video: bool) -> files.Header:
    format = files.formats.recognise(file.read(files.formats.SIGNATURE_BYTES), video=video)
    if format and format.is_video:
        from seamcarve.batch import videos  # With PyAV, which a picture must not wait for.

        return videos.probe(path, format)
    file.seek(0)
    return files.probe(file)


def read_extras(source: Source) -> tuple[str, ...]:
    """All that the file holds and no output will."""
    with _reading(), open(source.path, "rb") as file:
        return files.all_extras(file, source.header)


def read_masks(options: Options) -> dict[str, Array]:
    """The pixels of each mask file that all pictures share."""
    return {path: read_mask(path, options) for path in options.mask_paths}


def with_masks_read(job: Job) -> Task:
    """The job's task, with pixels in place of its masks' paths."""
    options = job.task.options
    own = {name: read_mask(path, options) for name, path in job.own_masks.items()}
    pixels = {**job.mask_files, **own}

    def read(mask: Any) -> Any:
        return pixels[os.fspath(mask)] if isinstance(mask, str | os.PathLike) else mask

    return job.task._replace(options=options.with_masks(read)) if pixels else job.task


def read_mask(path: str, options: Options, data: bytes | None = None) -> Array:
    with about(path):
        picture = decode_file(path, options, data)[0]
    return (files.to_rgb(picture) if picture.cmyk else picture).frames[0]


@contextlib.contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ReadError(f"cannot read it: {cause_of(error)}.") from error


def decode_file(path: str, options: Options, data: bytes | None = None) -> list[files.Picture]:
    return files.decode(_read(path) if data is None else data, max_pixels=options.max_pixels)


def decode_for(source: Source, task: Task, size: Size) -> list[files.Picture]:
    """A source's pages, with no more pixels than a result of this size needs."""
    data = source.data or _read(source.path)
    if source.has_changed and files.probe(io.BytesIO(data)) != source.header:
        raise ReadError(CHANGED)
    factor = reduction(source.header, task, size)
    return files.decode(data, max_pixels=task.options.max_pixels, reduction=factor)


def _read(path: str) -> bytes:
    with _reading(), open(path, "rb") as file:
        return file.read()
