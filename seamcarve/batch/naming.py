"""Where each output goes, and in what format."""

import os
import re
from typing import get_args

from seamcarve import files
from seamcarve.base.errors import OptionError, about
from seamcarve.base.paths import STREAM, extension_of, stem_of
from seamcarve.base.sizes import Size
from seamcarve.base.task import Task, View
from seamcarve.batch.job import Output, Source
from seamcarve.batch.render import WEB_PAGE, Target

TWO_FORMATS = "two formats would both go here. Give -o a folder, or a template with {ext}."

_FIELDS = ("stem", "width", "height", "ext")
_FIELD = re.compile(r"\{\{([a-z]{3,})\}\}|\{([a-z]{3,})\}")
_SUFFIXED = (
    rf"(?as)(?P<stem>.+?)_(?:(?P<view>{'|'.join(get_args(View))})"
    r"|(?:w(?P<w>\d+)|h(?P<h>\d+)|(?P<x>\d+)x(?P<y>\d+)|removed)(?P<overlay>_seams)?)"
)


def unsuffixed(path: str) -> str | None:
    """The stem of a name, less one suffix of ours."""
    match = re.fullmatch(_SUFFIXED, stem_of(path))
    return match["stem"] if match else None


def suffix_is_true(result: Source, source: Source) -> bool:
    """Whether a picture has the size and format that its suffix gives a result for `source`."""
    match = re.fullmatch(_SUFFIXED, stem_of(result.path))
    if not match:
        return False
    if match["view"] in ("steps", "trellis"):
        return result.header.frames > 1
    if match["view"] not in (None, "seams") and result.header.format.name not in ("PNG", "TIFF"):
        return False
    if match["view"] or match["overlay"]:
        return result.size == source.size
    named = match["w"] or match["x"], match["h"] or match["y"]
    if any(named):
        return all(text in (None, str(side)) for text, side in zip(named, result.size, strict=True))
    return result.size.width == source.size.width or result.size.height == source.size.height


class Naming:
    """The meaning of `-o`: nothing, a file, a folder, a template or standard output."""

    def __init__(
        self, task: Task, output: str | None = None, *, in_place: bool = False, many: bool = False
    ) -> None:
        self._task, self._output, self.in_place = task, output, in_place
        formats = (files.format_for(each, video=True) for each in task.options.formats)
        self._formats = list(dict.fromkeys(formats))
        several = task.options.request.is_several or len(self._formats) > 1
        if in_place and self._formats:
            raise OptionError("--in-place keeps each file's format, so it takes no --format.")
        if in_place and (output is not None or several or task.is_drawing):
            raise OptionError("--in-place takes one size, and neither -o nor --visualize-seam.")
        if output == "":
            raise OptionError("-o is empty. Give a file, a folder or a template.")
        text = output or ""
        self._sized = "{width}" in text or "{height}" in text
        if task.options.shrink and self._sized:
            raise OptionError("with --shrink, the size is not known in time to go in -o.")
        for _, word in _FIELD.findall(os.path.basename(text)):
            if word and word not in _FIELDS and not os.path.isdir(text):
                raise OptionError(
                    f"-o has no field {{{word}}}. Use {{stem}}, {{width}}, {{height}} or {{ext}}, "
                    f"or {{{{{word}}}}} for the text itself."
                )
        fields = {word for _, word in _FIELD.findall(text) if word in _FIELDS}
        self._template = bool(fields)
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
        one_name = output not in (None, STREAM) and not self._is_folder and "ext" not in fields
        if one_name and len(self._formats) > 1:
            raise OptionError(f"{output}: {TWO_FORMATS}")

    @property
    def folder(self) -> str | None:
        """The folder that `-o` puts everything under."""
        return self._output if self._is_folder else os.path.dirname(self._output or "") or None

    def outputs(self, source: Source, subfolder: str = "") -> list[Output]:
        """Each distinct size, in each format. `subfolder` is where in its tree the source lies."""
        sizes = self._task.options.request.sizes(source.size)
        if source.header.even:
            sizes = [Size(*(max(side - side % 2, 2) for side in size)) for size in sizes]
        return [
            self._one(source, subfolder, size, Target(format, sizes.index(size)))
            for size in dict.fromkeys(sizes)
            for format in self._formats or [self._natural_format(source)]
        ]

    def _one(self, source: Source, subfolder: str, size: Size, target: Target) -> Output:
        natural = target.format
        if self.in_place and source.path == STREAM:
            raise OptionError("standard input cannot be changed --in-place.")
        if self.in_place or (self._output or source.path) == STREAM:
            return Output(source.path if self.in_place else STREAM, target, size)

        folder, name = os.path.split("stdin" if source.path == STREAM else source.path)
        stem, extension = os.path.splitext(name)
        known = (
            files.formats.VIDEO_EXTENSIONS if source.header.format.is_video else files.EXTENSIONS
        )
        if extension.lower() not in known:
            stem, extension = name, natural.extension
        read_only = any(extension.lower() in each.extensions for each in files.formats.READ_ONLY)
        if self._task.is_view or self._formats or read_only:
            extension = natural.extension
        name = stem + self._suffix(size) + extension
        if self._output is not None:
            text = self._filled(stem, size, extension)
            folder, name = (text, name) if self._is_folder else os.path.split(text)
            folder = (
                os.path.join(folder, subfolder) if self._is_folder or self._template else folder
            )
        path = os.path.join(folder, name)
        target = target._replace(format=self._format_of(path, natural))
        patterned = self._is_folder or self._template
        return Output(path, target, size, patterned, patterned or self._output is None)

    def _filled(self, stem: str, size: Size, extension: str) -> str:
        values = {"stem": stem, **size._asdict(), "ext": extension[1:]}
        # "{stem}{ext}" and "{stem}.{ext}" are both in common use.
        text = re.sub(r"(?<![.{])\{ext\}$", ".{ext}", self._output or "")
        return _FIELD.sub(lambda m: str(values.get(m[2], f"{{{m[1] or m[2]}}}")), text)

    def stem_in(self, result: Source, subfolder: str) -> str | None:
        """The {stem} for which a template with a size in it gives this picture's own path."""
        if not self._sized:
            return None
        text = self._filled("\0", result.size, os.path.splitext(result.path)[1])
        folder, name = os.path.split(os.path.abspath(text))
        # Any of the picture's subfolders may be its source's.
        below = f"(?:{re.escape(os.sep)}.*)?" if subfolder else ""
        pattern = re.escape(folder) + below + re.escape(os.sep + name)
        pattern = pattern.replace("\0", f"([^{re.escape(os.sep)}]+)", 1).replace("\0", r"(?:\1)")
        match = re.fullmatch(pattern, os.path.abspath(result.path), re.DOTALL)
        return match[1] if match and match.groups() else None

    def _natural_format(self, source: Source) -> files.Format:
        if not self._task.is_view:
            return source.header.format if source.header.format.writable else files.formats.PNG
        still = "tif" if source.header.pages > 1 else "png"
        return files.format_for("gif" if self._task.is_animated_view else still)

    def _format_of(self, path: str, natural: files.Format) -> files.Format:
        if self._task.operation == "steps" and extension_of(path) in WEB_PAGE.extensions:
            return WEB_PAGE
        extension = extension_of(path)
        # What exists and is no file is a device, such as /dev/null.
        if not extension and (self._formats or (os.path.exists(path) and not os.path.isfile(path))):
            return natural
        with about(path):
            format = files.format_for(extension, video=natural.is_video)
            if self._formats and format != natural:
                raise OptionError(
                    f"its extension is not that of --format {natural.extension[1:]}. "
                    "Drop one of them."
                )
        return format

    def _suffix(self, size: Size) -> str:
        task, request = self._task, self._task.options.request
        if task.is_view:
            return f"_{task.operation}"
        width, height = request.pairs[0]
        if task.operation == "remove":
            suffix = "_removed"
        elif request.aspects or (width and height):
            suffix = f"_{size.width}x{size.height}"
        else:
            suffix = f"_w{size.width}" if width else f"_h{size.height}" if height else ""
        return suffix + "_seams" * task.overlay
