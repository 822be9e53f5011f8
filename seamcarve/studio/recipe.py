"""An edit as runs of the command line. Previews and downloads perform the runs that are shown.

The command line removes and resizes in separate runs, so an edit that does both is two, with a
lossless file between them. The second needs the protect mask as the removal has moved it.
"""

import hashlib
import os
import re
import unicodedata
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np

from seamcarve import files
from seamcarve.base.options import Options
from seamcarve.base.task import Task
from seamcarve.batch.job import Output
from seamcarve.batch.naming import Naming
from seamcarve.image.pixels import Array
from seamcarve.studio.command import command_line, flags, unless_default
from seamcarve.studio.edit import Edit

_LONGEST_STEM = 180  # Bytes, of the 255 that a name may have with our suffixes and a browser's.


class Run(NamedTuple):
    operation: Literal["resize", "remove"]
    settings: dict[str, Any]  # By option.
    masks: dict[str, str]  # For each option: "protect", "remove" or "moved".
    extension: str

    def task(self, pixels_of: Callable[[str], Array]) -> Task:
        masks: dict[str, Any] = {option: pixels_of(mask) for option, mask in self.masks.items()}
        return Task(Options(**self.settings, **masks), self.operation)

    def output(self, edit: Edit) -> Output:
        source = edit.picture.source._replace(path=_stem(edit) + self.extension)
        return Naming(Task(Options(**self.settings), self.operation)).outputs(source)[0]


def runs(edit: Edit) -> list[Run]:
    options, source = edit.options, edit.picture.source
    names = "method", "focus", "pad", "subject", "energy"
    chosen = {name: getattr(options, name) for name in names}
    sizing = _size_settings(edit) | unless_default(**chosen)
    protect = {"protect": "protect"} if "protect" in edit.masks else {}
    if "remove" not in edit.masks:
        return [Run("resize", sizing, protect, edit.extension)]

    removing = unless_default(method=edit.removal, energy=options.energy)
    removal = Run("remove", removing, {"mask": "remove", **protect}, edit.extension)
    if edit.size == source.size:
        return [removal]
    page = edit.picture.pages[0]
    beyond_png = page.cmyk or source.header.pages > 1 or page.frames[0].dtype.kind == "f"
    sizing |= _encoding_settings(page, files.format_for(edit.extension))
    moved = "protect" if edit.removal == "fill" else "moved"
    return [
        removal._replace(extension=".tif" if beyond_png else ".png"),
        Run("resize", sizing, dict.fromkeys(protect, moved), edit.extension),
    ]


def describe(edit: Edit) -> dict[str, Any]:
    """The command, and the names of the files that it reads from the folder where it is run."""
    files.check_fits(files.format_for(edit.extension), **edit.size._asdict())
    changed = edit.picture.has_changed
    location = None if changed else edit.picture.location
    inputs = {} if location else {"picture": picture_name(edit)}
    lines, source = [], location or inputs["picture"]
    for run in runs(edit):
        inputs |= {mask: mask_name(edit, mask) for mask in run.masks.values()}
        options = run.settings | {option: inputs[mask] for option, mask in run.masks.items()}
        words = [*["remove"] * (run.operation == "remove"), source, *flags(options)]
        source = run.output(edit).path
        lines.append(command_line([*words, "-o", source]))
    return {"command": " &&\n".join(lines), "inputs": inputs, "changed": changed}


def picture_name(edit: Edit) -> str:
    """One that the command does not take for an option, or for the file that has since changed."""
    source = edit.picture.source
    extension = os.path.splitext(source.path)[1]
    if extension.lower() not in files.EXTENSIONS:
        extension = source.header.format.extension
    return _stem(edit) + "_as_opened" * edit.picture.has_changed + extension


def mask_name(edit: Edit, mask: str) -> str:
    """With a digest of what it marks, so that no command reads a mask from before a repaint."""
    digest = hashlib.blake2b(digest_size=3)
    for brush in edit.masks if mask == "moved" else [mask]:
        digest.update(np.packbits(edit.masks[brush]).data)
    if mask == "moved":
        digest.update(f"{edit.removal} {edit.options.energy}".encode())
    return f"{_stem(edit)}_{mask}_{digest.hexdigest()}.png"


def _size_settings(edit: Edit) -> dict[str, Any]:
    if edit.options.aspect:
        return {"aspect": edit.options.aspect}
    original, sides = edit.picture.source.size, edit.size._asdict().items()
    changed = {side: length for side, length in sides if length != getattr(original, side)}
    return changed or {"width": original.width}


def _encoding_settings(page: files.Picture, format: files.Format) -> dict[str, Any]:
    """What one run would take from a lossy source, and the lossless file between two forgets."""
    if page.lossless or format not in files.formats.DEFAULT_QUALITY:
        return {}
    quality = None if format is files.formats.JPEG else files.formats.DEFAULT_QUALITY[format]
    subsampling = None if page.subsampling == "444" else page.subsampling
    progressive = (page.progressive and format is files.formats.JPEG) or None
    return unless_default(quality=quality, subsampling=subsampling, progressive=progressive)


def _stem(edit: Edit) -> str:
    """One that a browser saves unchanged, and that -o does not take for a template."""
    stem, extension = os.path.splitext(edit.picture.source.path)
    stem += extension * (extension.lower() not in files.EXTENSIONS)
    # Letters, their combining marks, and numbers.
    plain = (
        each if unicodedata.category(each)[0] in "LMN" or each in " .,()[]+=@&#!'-" else "_"
        for each in stem
    )
    short = "".join(plain).encode()[:_LONGEST_STEM].decode(errors="ignore")
    return re.sub(r"^[ .-]|(?<=[ .])[ .]|[ .]$", "_", short)
