"""Read focus.json, which gives a focus for each picture by its path from that file's folder."""

import json
import os
import re
from dataclasses import replace
from typing import Any, NamedTuple

from seamcarve.base.errors import OptionError, cause_of
from seamcarve.base.paths import identity
from seamcarve.base.sizes import parse_focus
from seamcarve.base.task import Task

_KEY = re.compile(r'"(?:[^"\\]|\\.)*"(\s*:)?')


class Entry(NamedTuple):
    path: str  # As the file has it.
    focus: Any


class FocusFile:
    def __init__(self, task: Task) -> None:
        self._task, self._path = task, task.options.focus_path
        self._entries = read_entries(self._path) if self._path else {}
        self._unused = dict(self._entries)

    def task_for(self, picture: str) -> Task:
        """With that picture's own focus, or none."""
        if not self._path:
            return self._task
        self._unused.pop(key := identity(picture), None)
        focus = self._entries[key].focus if key in self._entries else None
        return self._task._replace(options=replace(self._task.options, focus=focus))

    def notes(self) -> list[str]:
        """Which paths no picture has been asked about."""
        paths = ", ".join(entry.path for entry in self._unused.values())
        return [f"{self._path}: no input is at {paths}."] if paths else []


def picture_at(path: str, name: str) -> object:
    """The identity of the picture that the focus file at `path` calls `name`."""
    if re.search("[\0-\x1f]", name):
        raise OptionError(f"{name!r} is not a path. Write / between its folders.")
    return identity(os.path.join(os.path.dirname(path), name.replace("\\", "/")))


def read_entries(path: str) -> dict[object, Entry]:
    try:
        with open(path, "rb") as file:
            data = file.read()
        text = data.decode(json.detect_encoding(data))
        pairs = json.loads(text, object_pairs_hook=tuple)
    except OSError as error:
        raise OptionError(f"{path}: cannot read it: {cause_of(error)}.") from error
    except json.JSONDecodeError as error:
        cause = error.msg.lower().removesuffix(" at")
        raise OptionError(f"{path}, line {error.lineno}: this is not JSON: {cause}.") from error
    except (ValueError, RecursionError) as error:
        raise OptionError(f"{path}: this is not JSON in Unicode. Save it as UTF-8.") from error
    if not isinstance(pairs, tuple):
        raise OptionError(f'{path}, line 1: it must be an object, as {{"a.jpg": "42%,30%"}} is.')
    entries: dict[object, Entry] = {}
    places = (match.start() for match in _KEY.finditer(text) if match[1])
    for (name, focus), place in zip(pairs, places, strict=False):
        try:
            point = parse_focus(focus)
            key = picture_at(path, name)
            if parse_focus(entries.setdefault(key, Entry(name, focus)).focus) != point:
                raise OptionError(f"{name} has another focus already. Keep one.")
        except OptionError as error:
            raise OptionError(
                f"{path}, line {text.count(chr(10), 0, place) + 1}: {error}"
            ) from None
    return entries
