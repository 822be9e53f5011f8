"""A job is one file in and files out. These are its parts, and what comes of it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from seamcarve import files
from seamcarve.base.errors import SeamcarveError
from seamcarve.base.paths import stamp
from seamcarve.base.sizes import Box, Size
from seamcarve.base.task import Task
from seamcarve.batch.render import Target
from seamcarve.image.pixels import Array

CHANGED = "the file changed after the command began, so it was left as it is."


class Source(NamedTuple):
    path: str
    header: files.Header
    data: bytes | None = None  # All of a pipe, which cannot be read twice.
    stamp: tuple[int, int] | None = None  # Of a file, when its header was read.

    @property
    def size(self) -> Size:
        return Size(self.header.width, self.header.height)

    @property
    def has_changed(self) -> bool:
        return self.data is None and stamp(self.path) != self.stamp


class Output(NamedTuple):
    path: str
    target: Target
    size: Size  # That is asked for. A drawing's file has the source's, and a removal may shrink.
    makes_folder: bool = False
    named_after_input: bool = False


class Job(NamedTuple):
    source: Source
    task: Task
    outputs: tuple[Output, ...]
    mask_files: Mapping[str, Array] = {}  # The pixels of the masks that all jobs share, by path.
    subfolder: str = ""  # Where the source lies below the folder that was named.

    @property
    def own_masks(self) -> dict[str, str]:
        """The files of this picture's own masks, by their path in the options."""
        return self.task.options.own_mask_paths(self.source.path, self.subfolder)

    def size_of(self, output: Output) -> Size | None:
        """The size of the file that will be written, unless only the work can tell."""
        task = self.task
        if task.is_animated_view or (task.options.shrink and not task.overlay):
            return None
        return self.source.size if task.is_drawing else output.size

    def failure(self, output: Output, error: SeamcarveError) -> "Failed":
        """Of one output, which leaves the others to be done."""
        path, (width, height) = self.source.path, output.size
        formats = {each.target.format for each in self.outputs}
        what = f"{width}x{height}" + f" as {output.target.format.name}" * (len(formats) > 1)
        return Failed(path, f"{path} at {what}: {error}", type(error))


class Failed(NamedTuple):
    input: str
    error: str
    kind: type[SeamcarveError] = SeamcarveError  # What a Python caller is to get.

    def record(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {"input": self.input, "error": self.error}


class Written(NamedTuple):
    """What was written, and how the picture got to its size, in the fields of `--json`.

    It also has `media_type`, such as "image/webp", `data`: the file, if it went nowhere else, and
    `format_notes`: those of `notes` that say what the format could not hold.
    """

    input: str
    output: str
    width: int
    height: int
    seams: int
    cropped: int
    scaled: int
    seconds: float
    notes: list[str]  # What is likely to be wrong, and what the format could not hold.
    data: bytes | None
    padded: int
    window: Box
    subject_kept: float | None
    subject_distortion: float | None
    media_type: str
    risk: float | None
    quality: int | None  # If `max_bytes` lowered it.
    format_notes: list[str]

    def record(self) -> dict[str, Any]:
        """What `--json` prints."""
        fields = self._asdict()
        del fields["data"], fields["media_type"], fields["format_notes"]
        return fields
