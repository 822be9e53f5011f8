"""Where each output goes, and in what format."""

import os
import re

from seamcarve import files
from seamcarve.base.errors import OptionError, about
from seamcarve.base.paths import STREAM, extension_of
from seamcarve.base.sizes import Size
from seamcarve.base.task import Task
from seamcarve.batch.job import Output, Source
from seamcarve.batch.render import WEB_PAGE, Target

_FIELDS = ("stem", "width", "height", "ext")
_FIELD = re.compile(r"\{\{([a-z]{3,})\}\}|\{([a-z]{3,})\}")


class Naming:
    """The meaning of `-o`: nothing, a file, a folder, a template or standard output."""

    def __init__(
        self, task: Task, output: str | None = None, *, in_place: bool = False, many: bool = False
    ) -> None:
        self._task, self._output, self.in_place = task, output, in_place
        several = len(task.options.request.pairs) > 1
        if in_place and (output is not None or several or task.is_drawing):
            raise OptionError("--in-place takes one size, and neither -o nor --visualize-seam.")
        if output == "":
            raise OptionError("-o is empty. Give a file, a folder or a template.")
        text = output or ""
        if task.options.shrink and ("{width}" in text or "{height}" in text):
            raise OptionError("with --shrink, the size is not known in time to go in -o.")
        for _, word in _FIELD.findall(os.path.basename(text)):
            if word and word not in _FIELDS and not os.path.isdir(text):
                raise OptionError(
                    f"-o has no field {{{word}}}. Use {{stem}}, {{width}}, {{height}} or {{ext}}, "
                    f"or {{{{{word}}}}} for the text itself."
                )
        self._template = any(word in _FIELDS for _, word in _FIELD.findall(text))
        self._is_folder = bool(output) and (
            not os.path.basename(text)
            or os.path.isdir(text)
            or (
                (many or several)
                and text != STREAM
                and not self._template
                and not extension_of(text)
            )
        )

    @property
    def folder(self) -> str | None:
        """The folder that `-o` puts everything under."""
        return self._output if self._is_folder else os.path.dirname(self._output or "") or None

    def outputs(self, source: Source, subfolder: str = "") -> list[Output]:
        """One output for each distinct size. `subfolder` is where in its tree the source lies."""
        sizes = self._task.options.request.sizes(source.size)
        return [
            self._one(source, subfolder, size, sizes.index(size)) for size in dict.fromkeys(sizes)
        ]

    def _one(self, source: Source, subfolder: str, size: Size, choice: int) -> Output:
        natural = self._natural_format(source)
        if self.in_place and source.path == STREAM:
            raise OptionError("standard input cannot be changed --in-place.")
        if self.in_place or (self._output or source.path) == STREAM:
            return Output(source.path if self.in_place else STREAM, Target(natural, choice), size)

        folder, name = os.path.split("stdin" if source.path == STREAM else source.path)
        stem, extension = os.path.splitext(name)
        if extension.lower() not in files.EXTENSIONS:
            stem, extension = name, natural.extension
        if self._task.is_view:
            extension = natural.extension
        name = stem + self._suffix(size) + extension
        if self._output is not None:
            values = {
                "stem": stem,
                "width": size.width,
                "height": size.height,
                "ext": extension[1:],
            }
            # "{stem}{ext}" and "{stem}.{ext}" are both in common use.
            text = re.sub(r"(?<![.{])\{ext\}$", ".{ext}", self._output)
            text = _FIELD.sub(lambda m: str(values.get(m[2], f"{{{m[1] or m[2]}}}")), text)
            folder, name = (text, name) if self._is_folder else os.path.split(text)
            folder = (
                os.path.join(folder, subfolder) if self._is_folder or self._template else folder
            )
        path = os.path.join(folder, name)
        target = Target(self._format_of(path, natural), choice)
        patterned = self._is_folder or self._template
        return Output(path, target, size, patterned, patterned or self._output is None)

    def _natural_format(self, source: Source) -> files.Format:
        if not self._task.is_view:
            return source.header.format
        still = "tif" if source.header.pages > 1 else "png"
        return files.format_for("gif" if self._task.is_animated_view else still)

    def _format_of(self, path: str, natural: files.Format) -> files.Format:
        if self._task.operation == "steps" and extension_of(path) in WEB_PAGE.extensions:
            return WEB_PAGE
        if not extension_of(path) and os.path.exists(path) and not os.path.isfile(path):
            return natural  # A device, such as /dev/null.
        with about(path):
            return files.format_for(extension_of(path))

    def _suffix(self, size: Size) -> str:
        task, request = self._task, self._task.options.request
        if task.is_view:
            return f"_{task.operation}"
        width, height = request.pairs[0]
        if task.operation == "remove":
            suffix = "_removed"
        elif request.aspect or (width and height):
            suffix = f"_{size.width}x{size.height}"
        else:
            suffix = f"_w{size.width}" if width else f"_h{size.height}" if height else ""
        return suffix + "_seams" * task.overlay
