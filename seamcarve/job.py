"""One file in, files out."""

import contextlib
import io
import os
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, BinaryIO, NamedTuple, Unpack

from seamcarve import files
from seamcarve.atomic import write_atomically
from seamcarve.errors import OptionError, ReadError, SeamcarveError, WriteError
from seamcarve.limits import check_size
from seamcarve.options import FileKeywords, Options, from_keywords, listed
from seamcarve.progress import Progress, ignore
from seamcarve.render import Target, render
from seamcarve.sizes import Size
from seamcarve.tally import Tally
from seamcarve.task import Task

STREAM = "-"  # Standard input or output.
StrPath = str | os.PathLike[str]


class Source(NamedTuple):
    path: str
    header: files.Header
    data: bytes | None = None  # All of a pipe, which cannot be read twice.

    @property
    def size(self) -> Size:
        return Size(self.header.width, self.header.height)


class Output(NamedTuple):
    path: str
    target: Target
    size: Size  # As far as can be told beforehand.
    makes_folder: bool = False


class Job(NamedTuple):
    source: Source
    task: Task
    outputs: tuple[Output, ...]


class Written(NamedTuple):
    """What was written, and how the picture got to its size."""

    input: str
    output: str
    width: int
    height: int
    seams: int
    cropped: int
    scaled: int
    seconds: float
    notes: list[str]  # What the format could not hold.
    data: bytes | None = None  # The file, if it is for standard output.

    @property
    def tally(self) -> Tally:
        return Tally(self.seams, self.cropped, self.scaled)


def resize_file(
    source: StrPath,
    output: StrPath,
    *,
    in_place: bool = False,
    progress: Progress | None = None,
    **options: Unpack[FileKeywords],
) -> Written:
    """Resize a file as the command does: metadata is kept, and the write is atomic.

    The options are those of `resize`, with `quality` and `strip`; a mask may be a path. The
    extension of `output` chooses its format. It may be `source` itself only with `in_place`.
    """
    settings = from_keywords(options, FileKeywords)
    path = os.fspath(output)
    with about(path):
        target = Target(files.format_for(os.path.splitext(path)[1]))
    opened = survey(os.fspath(source), settings)
    inputs = mask_paths(settings) + ([] if in_place else [opened.path])
    if identity(path) in map(identity, inputs):
        raise OptionError(
            f"{path}: the output is also an input. For the source, pass in_place=True."
        )
    planned = Output(path, target, settings.request.only_size(opened.size))
    job = Job(opened, Task(with_masks_read(settings)), (planned,))
    check(job)
    return run(job, progress or ignore)[0]


def survey(path: str, options: Options, stream: BinaryIO | None = None) -> Source:
    """Read a file's header, and refuse it if it is past the limits."""
    with about(path), _reading(), stream or open(path, "rb") as file:
        data = None if stream is None and file.seekable() else file.read()
        header = files.probe(file if data is None else io.BytesIO(data))
        check_size(header.width, header.height, options.max_pixels, frames=header.frames)
    return Source(path, header, data)


def check(job: Job) -> None:
    """Refuse what can be seen to fail without decoding anything."""
    header, limit = job.source.header, job.task.options.max_pixels
    frames = 1 + job.task.is_animated_view if job.task.is_view else header.frames
    for output in job.outputs:
        with about(job.source.path):
            check_size(*output.size, limit, frames=header.frames, what="the result")
        with about(output.path):
            if format := output.target.format:
                width, height = job.source.size if job.task.is_drawing else output.size
                files.check_fits(
                    format, width=width, height=height, frames=frames, pages=header.pages
                )
            folder = os.path.dirname(output.path) or os.curdir
            if os.path.isdir(output.path):
                raise WriteError("cannot write it: it is a folder. Choose another name.")
            if not output.makes_folder and not os.path.isdir(folder):
                raise WriteError("cannot write it: its folder does not exist. Create that first.")


def run(job: Job, progress: Progress = ignore) -> list[Written]:
    """Do a job. Nothing is written unless every output could be made."""
    began, source = time.perf_counter(), job.source
    with about(source.path):
        pages = _decode(source.path, job.task.options, source.data)
        if (pages[0].width, pages[0].height) != source.size:
            raise ReadError("the file changed while it was waiting its turn. Run it again.")
        targets = [output.target for output in job.outputs]
        results = list(render(pages, job.task, targets, progress, os.path.basename(source.path)))
    written = []
    for output, (data, size, tally, notes) in zip(job.outputs, results, strict=True):
        streamed = output.path == STREAM
        if not streamed:
            _store(output, data)
        seconds = round(time.perf_counter() - began, 3)
        kept = data if streamed else None
        written.append(Written(source.path, output.path, *size, *tally, seconds, notes, kept))
    return written


def mask_paths(options: Options) -> list[str]:
    masks = listed(options.protect) + listed(options.mask) + listed(options.weight)
    return [os.fspath(mask) for mask in masks if isinstance(mask, str | os.PathLike)]


def with_masks_read(options: Options) -> Options:
    """The options, with an array in the place of each mask that is a path."""

    def pixels(mask: Any) -> Any:
        if not isinstance(mask, str | os.PathLike):
            return mask
        with about(os.fspath(mask)):
            picture = _decode(os.fspath(mask), options)[0]
        return (files.to_rgb(picture) if picture.cmyk else picture).frames[0]

    protect, mask = ([pixels(each) for each in listed(m)] for m in (options.protect, options.mask))
    return replace(options, protect=protect, mask=mask, weight=pixels(options.weight))


def identity(path: str) -> tuple[int, int] | str:
    """A value that is the same for any two names of one file, whether or not it exists yet."""
    try:
        status = os.stat(path)
    except OSError:
        return os.path.normcase(os.path.realpath(path))
    return status.st_dev, status.st_ino


@contextlib.contextmanager
def about(path: str) -> Iterator[None]:
    """Name a file in the errors of the block."""
    try:
        yield
    except SeamcarveError as error:
        error.args = (f"{path}: {error}",)
        raise


@contextlib.contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ReadError(f"cannot read it: {_cause(error)}.") from error


def _decode(path: str, options: Options, data: bytes | None = None) -> list[files.Picture]:
    if data is None:
        with _reading(), open(path, "rb") as file:
            data = file.read()
    return files.decode(data, max_pixels=options.max_pixels)


def _store(output: Output, data: bytes) -> None:
    try:
        if output.makes_folder:
            os.makedirs(os.path.dirname(output.path) or os.curdir, exist_ok=True)
        write_atomically(output.path, data)
    except OSError as error:
        raise WriteError(f"{output.path}: cannot write it: {_cause(error)}.") from error


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
