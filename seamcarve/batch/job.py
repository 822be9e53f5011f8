"""A job is one file in and files out. These are its parts, and what comes of it."""

from collections.abc import Mapping
from typing import NamedTuple

from seamcarve import files
from seamcarve.base.sizes import Size
from seamcarve.base.task import Task
from seamcarve.batch.render import Target
from seamcarve.image.pixels import Array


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
    mask_files: Mapping[str, Array] = {}  # The pixels of the options' masks, by path.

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
