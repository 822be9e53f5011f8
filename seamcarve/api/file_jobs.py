"""The job behind a call on one file, which may be a path, bytes or a file object."""

import errno
import io
import os
from typing import IO, Any

from seamcarve import files
from seamcarve.arrays import with_plain_masks
from seamcarve.base.errors import OptionError, ReadError, WriteError, about, cause_of
from seamcarve.base.options import Options
from seamcarve.base.paths import STREAM, extension_of, identity
from seamcarve.base.progress import Progress
from seamcarve.base.task import Task
from seamcarve.batch.checking import check
from seamcarve.batch.focusing import FocusFile
from seamcarve.batch.job import Failed, Job, Source, Written
from seamcarve.batch.naming import Naming
from seamcarve.batch.reading import read_header, read_mask, read_masks
from seamcarve.batch.render import Target
from seamcarve.batch.working import run

StrPath = str | os.PathLike[str]
FileSource = StrPath | bytes | bytearray | memoryview | IO[bytes]
FileTarget = StrPath | IO[bytes]


def write_one(
    file: FileSource, output: FileTarget | None, task: Task, in_place: bool, progress: Progress
) -> Written:
    if task.options.format not in (None, *task.options.formats):
        raise OptionError(
            f'format must be one name here, such as "webp", not {task.options.format!r}. '
            "Only resize_file_all takes several."
        )
    task, path, stream = task.checked(), STREAM, None
    if in_place and output is None:
        if not isinstance(file, str | os.PathLike):
            raise OptionError("in_place needs a path to write to: the source's, or an output.")
        output = file
    if isinstance(output, str | os.PathLike):
        path = os.fspath(output)
    elif output is not None:
        stream = output
        unfit = _is_text(stream) or isinstance(stream, io.BufferedReader)
        if unfit or not hasattr(stream, "write") or getattr(stream, "closed", False):
            raise OptionError('the output must be a path, or a file opened with "wb".')
        if _storage(stream) in map(_storage, (file, *task.options.masks)):
            raise OptionError(
                "the output is also an input, and a file object cannot be replaced safely. "
                "Give another, or a path with in_place=True."
            )
    if task.options.request.is_several:
        raise OptionError("there can be only one size here. Use resize_file_all.")
    naming, named = Naming(task, STREAM), _named_format(path, stream, task.options)
    source = source_of(file, task.options)
    (planned,) = naming.outputs(source)
    planned = planned._replace(path=path, target=Target(named or planned.target.format))
    (written,) = perform(Job(source, task, (planned,)), in_place, progress)
    if stream is None:
        return written
    try:
        _write_whole(stream, written.data or b"")
    except OSError as error:
        raise WriteError(f"cannot write to the file object: {cause_of(error)}.") from error
    return written._replace(data=None)


def source_of(file: FileSource, options: Options) -> Source:
    if isinstance(file, str | os.PathLike):
        return read_header(os.fspath(file), options, video=True)
    # Only a file on disk has a name to trust: an upload's is its sender's text.
    name = raw.name if isinstance(raw := getattr(file, "raw", file), io.FileIO) else None
    stream = io.BytesIO(_contents(file))
    return read_header(name if isinstance(name, str) else "picture", options, stream)


def _contents(file: Any) -> bytes:
    if isinstance(file, bytes | bytearray | memoryview):
        return bytes(file)
    if _is_text(file) or not hasattr(file, "read"):
        raise OptionError(
            'a file must be a path, bytes, or opened with "rb". '
            "For an array or a Pillow image, use resize or remove_object."
        )
    if not (data := file.read()):
        raise ReadError("the file object has nothing left to read. Try seek(0) on it first.")
    return bytes(data)


def _write_whole(stream: IO[bytes], data: bytes) -> None:
    if isinstance(_unwrapped(stream), io.RawIOBase):  # Only these may take a part and not raise.
        rest = memoryview(data)
        while rest:
            if not (taken := stream.write(rest)):
                raise OSError(errno.EAGAIN, "it takes no more")
            rest = rest[taken:]
    else:
        stream.write(data)
    if hasattr(stream, "flush"):
        stream.flush()


def _storage(file: Any) -> object:
    """A value that is the same for a path and for any file objects that share their bytes."""
    if isinstance(file, str | os.PathLike):
        return identity(os.fspath(file))
    file = _unwrapped(file)
    if isinstance(raw := getattr(file, "raw", file), io.FileIO) and not raw.closed:
        status = os.fstat(raw.fileno())
        if status.st_ino and raw.seekable():  # What a socket is sent, it does not read back.
            return status.st_dev, status.st_ino
    return id(file)


def _unwrapped(file: object) -> object:
    return getattr(file, "file", file)  # tempfile wraps its files.


def _is_text(file: object) -> bool:
    return isinstance(_unwrapped(file), io.TextIOBase)


def _named_format(path: str, stream: IO[bytes] | None, options: Options) -> files.Format | None:
    """The format that the output's name asks for. A path must name one, unless `format` does."""
    name = str(getattr(stream, "name", path))
    video = path != STREAM and extension_of(name) in files.formats.VIDEO_EXTENSIONS
    known = video or extension_of(name) in files.EXTENSIONS
    if not known and (options.format or path == STREAM):
        return None
    with about(name):
        named = files.format_for(extension_of(name), video=video)
        if options.format and files.format_for(options.format, video=True) != named:
            raise OptionError(f"its extension is not that of {options.format}. Change either.")
    return named


def perform(job: Job, in_place: bool, progress: Progress) -> list[Written]:
    source, task = job.source, FocusFile(job.task).task_for(job.source.path)

    def from_file(mask: Any) -> Any:
        is_path = isinstance(mask, str | os.PathLike)
        return mask if is_path else read_mask("mask", task.options, _contents(mask))

    options = with_plain_masks(task.options, from_file)
    job = job._replace(task=task._replace(options=options), mask_files=read_masks(options))
    inputs = [*job.mask_files, *job.own_masks.values(), *([] if in_place else [source.path])]
    paths = [output.path for output in job.outputs if output.path != STREAM]
    for path in paths:
        if identity(path) in map(identity, inputs):
            raise OptionError(
                f"{path}: the output is also an input. For the source, pass in_place=True."
            )
        if paths.count(path) > 1:
            raise OptionError(f"{path}: two sizes would go here. Add {{width}} and {{height}}.")
    check(job)
    outcome = list(run(job, progress))
    if failures := [each for each in outcome if isinstance(each, Failed)]:
        raise failures[0].kind(" ".join(each.error for each in failures))
    return [each for each in outcome if isinstance(each, Written)]
