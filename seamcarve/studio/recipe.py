"""An edit as runs of the command line. The download performs the very runs that are shown.

The command line removes and resizes in separate runs, so an edit that does both is two, with a
lossless file between them. The second needs the protect mask as the removal has moved it.
"""

import os
import re
import shlex
from typing import Any, Literal, NamedTuple

from seamcarve import files
from seamcarve.base.options import Options
from seamcarve.base.task import Task
from seamcarve.batch.naming import Naming
from seamcarve.studio.edit import Edit


class Run(NamedTuple):
    operation: Literal["resize", "remove"]
    output: str
    settings: dict[str, Any]  # By option.
    masks: dict[str, str]  # For each option: "protect", "remove" or "moved".

    @property
    def format(self) -> files.Format:
        return files.format_for(os.path.splitext(self.output)[1])


def runs(edit: Edit) -> list[Run]:
    source, page = edit.picture.source, edit.picture.pages[0]
    search = _unless_default(edit.options, "energy")
    sizing = _size_settings(edit) | _unless_default(edit.options, "method") | search
    protect = {"protect": "protect"} if "protect" in edit.masks else {}
    resized = _output(edit, Task(Options(**sizing)))
    if "remove" not in edit.masks:
        return [Run("resize", resized, sizing, protect)]

    removed = _output(edit, Task(Options(), "remove"))
    removal = Run("remove", removed, search, {"mask": "remove", **protect})
    if edit.size == source.size:
        return [removal]
    beyond_png = page.cmyk or source.header.pages > 1 or page.frames[0].dtype.kind == "f"
    between = os.path.splitext(removed)[0] + (".tif" if beyond_png else ".png")
    if not page.lossless and source.header.format is not files.formats.JPEG:
        # Or it would come out lossless, like its input.
        sizing["quality"] = files.formats.DEFAULT_QUALITY.get(source.header.format, 100)
    moved = dict.fromkeys(protect, "moved")
    return [removal._replace(output=between), Run("resize", resized, sizing, moved)]


def describe(edit: Edit) -> dict[str, Any]:
    """The size, the command, and the mask files that the command reads."""
    names: dict[str, str] = {}
    lines, source = [], edit.picture.source.path
    # Or it could be taken for an option, for standard input or for the name of a command.
    if source.startswith("-") or source.isalpha():
        source = os.path.join(os.curdir, source)
    for run in runs(edit):
        names |= {mask: mask_name(edit, mask) for mask in run.masks.values()}
        options = run.settings | {option: names[mask] for option, mask in run.masks.items()}
        words = ["seamcarve", *["remove"] * (run.operation == "remove"), source]
        words += [word for name, value in options.items() for word in (f"--{name}", str(value))]
        lines.append(" ".join(map(_quoted, [*words, "-o", run.output])))
        source = run.output
    return {"size": edit.size._asdict(), "command": " &&\n".join(lines), "masks": names}


def mask_name(edit: Edit, mask: str) -> str:
    stem = os.path.splitext(_plain_name(edit))[0]
    return f"{stem}_{'protect_moved' if mask == 'moved' else mask}.png"


def _size_settings(edit: Edit) -> dict[str, Any]:
    options, original = edit.options, edit.picture.source.size
    if options.aspect and options.width is None and options.height is None:
        return {"aspect": options.aspect}
    sides = edit.size._asdict().items()
    changed = {side: length for side, length in sides if length != getattr(original, side)}
    return changed or {"width": original.width}


def _unless_default(options: Options, name: str) -> dict[str, Any]:
    value = getattr(options, name)
    return {} if value == getattr(Options, name) else {name: value}


def _output(edit: Edit, task: Task) -> str:
    return Naming(task).outputs(edit.picture.source._replace(path=_plain_name(edit)))[0].path


def _plain_name(edit: Edit) -> str:
    """A name that a browser saves unchanged, and that -o does not take for a template."""
    name = os.path.basename(edit.picture.source.path)
    return re.sub(r"^\W|[^\w .,()+=@-]", "_", name)


def _quoted(word: str) -> str:
    """For a POSIX shell. What cannot be seen is spelt out, so that pasting it does no harm."""
    if word.isprintable():
        return shlex.quote(word)
    spelt = re.sub(rb"[^\w ./-]", lambda byte: b"\\%03o" % byte[0][0], os.fsencode(word))
    return f"$'{spelt.decode()}'"
