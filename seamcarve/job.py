"""One file in, files out."""

import contextlib
import io
import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, BinaryIO, NamedTuple, Unpack

from seamcarve import files
from seamcarve.atomic import write_atomically
from seamcarve.errors import OptionError, ReadError, WriteError, about
from seamcarve.limits import check_size
from seamcarve.options import FileKeywords, Options, boxes, from_keywords, listed
from seamcarve.paths import STREAM, identity
from seamcarve.progress import Progress, ignore
from seamcarve.render import Rendered, Target, render
from seamcarve.resizing import check_route
from seamcarve.sizes import Size
from seamcarve.tally import Tally
from seamcarve.task import Task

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
    size: Size  # That is asked for. A drawing has the source's, and a removal may shrink.
    makes_folder: bool = False
    named_after_input: bool = False


class Job(NamedTuple):
    source: Source
    task: Task
    outputs: tuple[Output, ...]

    def size_of(self, output: Output) -> Size | None:
        """The size of the file that will be written, unless only the work can tell."""
        task = self.task
        if task.is_animated_view or (task.options.shrink and not task.overlay):
            return None
        return self.source.size if task.is_drawing else output.size


class Failed(NamedTuple):
    input: str
    error: str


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
    (written,) = run(job, progress or ignore)
    return written


def survey(path: str, options: Options, stream: BinaryIO | None = None) -> Source:
    """Read a file's header, and refuse it if it is past the limits."""
    with about(path), _reading(), stream or open(path, "rb") as file:
        data = None if stream is None and file.seekable() else file.read()
        header = files.probe(file if data is None else io.BytesIO(data))
        check_size(header.width, header.height, options.max_pixels, frames=header.frames)
    return Source(path, header, data)


def check(job: Job) -> None:
    """Refuse what can be seen to fail without decoding anything."""
    header = job.source.header
    frames = 1 if job.task.is_view else header.frames
    if job.task.is_animated_view and header.pages > 1:
        raise OptionError(f"{job.source.path}: this view takes one page, not {header.pages}.")
    for output in job.outputs:
        with about(job.source.path):
            check_route(job.source.size, output.size, header.frames, job.task.options)
        with about(output.path):
            if format := output.target.format:
                width, height = job.size_of(output) or job.source.size
                files.check_fits(
                    format, width=width, height=height, frames=frames, pages=header.pages
                )
                if job.task.is_animated_view and "frames" not in format.holds:
                    raise WriteError(
                        f"{format.name} cannot hold an animation. Write .gif or .webp."
                    )
            folder = os.path.dirname(output.path) or os.curdir
            if os.path.isdir(output.path):
                raise WriteError("cannot write it: it is a folder. Choose another name.")
            if not output.makes_folder and not os.path.isdir(folder):
                raise WriteError("cannot write it: its folder does not exist. Create that first.")


def run(job: Job, progress: Progress = ignore) -> Iterator[Written]:
    """Do a job, writing each output as it is made."""
    began, source, options = time.perf_counter(), job.source, job.task.options
    results: Iterable[Rendered] = _rendered(job, progress)
    if listed(options.protect) or boxes(options.protect_box):
        results = list(results)  # If protection rules out one size, none is written.
    for output, (data, size, tally, notes) in zip(job.outputs, results, strict=True):
        streamed = output.path == STREAM
        if not streamed:
            _store(output, data)
        seconds = round(time.perf_counter() - began, 3)
        kept = data if streamed else None
        yield Written(source.path, output.path, *size, *tally, seconds, notes, kept)


def _rendered(job: Job, progress: Progress) -> Iterator[Rendered]:
    source = job.source
    with about(source.path):
        pages = decode_file(source.path, job.task.options, source.data)
        if (pages[0].width, pages[0].height) != source.size:
            raise ReadError("the file changed while it was waiting its turn. Run it again.")
        targets = [output.target for output in job.outputs]
        yield from render(pages, job.task, targets, progress, os.path.basename(source.path))


def mask_paths(options: Options) -> list[str]:
    masks = listed(options.protect) + listed(options.mask) + listed(options.weight)
    return [os.fspath(mask) for mask in masks if isinstance(mask, str | os.PathLike)]


def with_masks_read(options: Options) -> Options:
    """The options, with an array in the place of each mask that is a path."""

    def pixels(mask: Any) -> Any:
        if not isinstance(mask, str | os.PathLike):
            return mask
        with about(os.fspath(mask)):
            picture = decode_file(os.fspath(mask), options)[0]
        return (files.to_rgb(picture) if picture.cmyk else picture).frames[0]

    protect, mask = ([pixels(each) for each in listed(m)] for m in (options.protect, options.mask))
    return replace(options, protect=protect, mask=mask, weight=pixels(options.weight))


@contextlib.contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ReadError(f"cannot read it: {_cause(error)}.") from error


def decode_file(path: str, options: Options, data: bytes | None = None) -> list[files.Picture]:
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
