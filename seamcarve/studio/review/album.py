"""The photos that the command line named, as the jobs that `resize` would do."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from seamcarve import batch
from seamcarve.base.errors import OptionError, ReadError
from seamcarve.base.options import Options
from seamcarve.base.paths import STREAM
from seamcarve.base.task import Task
from seamcarve.batch.job import Job
from seamcarve.studio.command import command_line, flags, unless_default
from seamcarve.studio.review.focuses import focuses_of


class Album:
    """Only headers are read here. A request names a photo by its number among the jobs."""

    def __init__(self, inputs: Sequence[str], options: Options, recursive: bool = False) -> None:
        if not inputs or STREAM in inputs:
            raise OptionError("a review needs files. Name a folder, or the pictures.")
        if options.method == "carve":
            raise OptionError("carve has no risk or focus to review. Use the method auto or crop.")
        if options.focus is not None and not options.focus_path:
            raise OptionError("a review keeps each picture's own focus. Give --focus a .json file.")
        self._inputs, self._options, self._recursive = inputs, options, recursive
        self.focus_path = _absolute(options.focus_path or Path(_home(inputs), "focus.json"))
        self._plan = batch.plan(inputs, Task(self._as_saved()), recursive=recursive)
        for source, *_ in self._plan.jobs:
            if source.header.format.is_video:
                raise OptionError(f"{source.path}: a review shows no video. Use --dry-run --json.")
        if not self._plan.jobs:
            errors = (each.error for each in self._plan.failed)
            raise ReadError(next(errors, "there is no picture to review. Name a folder of them."))

    def job(self, number: int, focus: str | None) -> Job:
        if number not in range(len(self._plan.jobs)):
            raise OptionError("this review has no such photo. Reload the page.")
        job = self._plan.jobs[number]
        return job._replace(task=Task(replace(self._options, focus=focus)))

    def describe(self) -> dict[str, Any]:
        photos = [
            {"name": source.path, **source.size._asdict(), "sizes": [each.size for each in outputs]}
            for source, _, outputs, *_ in self._plan.jobs
        ]
        failed = [{"name": each.input, "error": each.error} for each in self._plan.failed]
        return {"photos": photos + failed, "notes": self._plan.notes, "file": self.focus_path}

    def saved(self) -> dict[str, Any]:
        """Each photo's focus as the file has it now, and the command that follows those."""
        options = self._as_saved()
        if options.masks:
            options = replace(options, subject=_absolute(options.subject))
        words = [*map(_absolute, self._inputs), *["-r"] * self._recursive]
        return {
            "focuses": focuses_of(self.focus_path, [job.source.path for job in self._plan.jobs]),
            "command": command_line([*words, *flags(unless_default(**vars(options)))]),
        }

    def _as_saved(self) -> Options:
        """There is no file until the first focus is set."""
        focus = self.focus_path if os.path.exists(self.focus_path) else None
        return replace(self._options, focus=focus)


def _home(inputs: Sequence[str]) -> Path:
    """The one folder that the inputs are, or are in. With several, the current one."""
    folders = {path if path.is_dir() else path.parent for path in map(Path, inputs)}
    return folders.pop() if len(folders) == 1 else Path()


def _absolute(path: str | Path) -> str:
    """So that the command runs anywhere. `abspath` would misread a .. that follows a link."""
    return str(Path(path).absolute())
