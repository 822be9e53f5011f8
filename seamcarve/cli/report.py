"""What the command says about each file."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from seamcarve.base.errors import WriteError
from seamcarve.batch import Failed
from seamcarve.batch.job import Job, Written
from seamcarve.cli.console import Console


class Reporter:
    def __init__(self, console: Console, *, as_json: bool, quiet: bool) -> None:
        self._console, self._as_json, self._quiet = console, as_json, quiet
        self.any_failed = False
        self._failures = self._written = 0
        self._said: set[tuple[str, int, int, str]] = set()
        self._outputs_by_format_note: dict[str, list[str]] = defaultdict(list)

    def outcome(self, outcome: Written | Failed, *, dry_run: bool = False) -> None:
        if isinstance(outcome, Failed):
            self.any_failed = True
            self._failures += 1
            self._console.error(outcome.error)
            self._record(outcome.record(), None)
            return
        self._written += not dry_run
        self._note(outcome)
        if outcome.data is not None:
            self._console.data(outcome.data)
        else:
            self._record(outcome.record() | ({"dry_run": True} if dry_run else {}), outcome.output)

    def close(self) -> None:
        self._console.erase_progress()
        lines = defaultdict(list)
        for note, (first, *more) in self._outputs_by_format_note.items():
            lines[f"{first} and {len(more)} more" if more else first].append(note)
        for outputs, notes in lines.items():
            self._console.note(f"{outputs}: {'; '.join(notes)}.")
        if self._failures and self._written:
            # By now the errors may have scrolled away.
            self._console.status(f"{self._written} written, {self._failures} failed.")

    def skipped(self, jobs: Sequence[Job]) -> None:
        self.unwritten(jobs, "skipped")
        if count := sum(len(job.outputs) for job in jobs):
            self._console.note(
                f"Skipped {count} that {'was' if count == 1 else 'were'} already done."
            )

    def _note(self, written: Written) -> None:
        """What is about a picture is said once for each size. What is about a format waits."""
        fresh = []
        for note in written.notes:
            if note in written.format_notes:
                self._outputs_by_format_note[note].append(written.output)
            elif (key := (written.input, written.width, written.height, note)) not in self._said:
                self._said.add(key)
                fresh.append(note)
        if fresh:
            self._console.note(f"{written.output}: {'; '.join(fresh)}.")

    def unwritten(self, jobs: Sequence[Job], reason: str) -> None:
        for job in jobs:
            for output in job.outputs:
                size = job.size_of(output)
                sides = size._asdict() if size else {"width": None, "height": None}
                fields = {"input": job.source.path, "output": output.path, **sides}
                self._record({**fields, reason: True}, output.path if reason == "dry_run" else None)

    def _record(self, fields: dict[str, Any], path: str | None) -> None:
        if self._as_json:
            import json

            self._print(json.dumps(fields))
        elif path and not self._quiet:
            self._print(path)

    def _print(self, line: str) -> None:
        try:
            self._console.line(line)
        except WriteError as error:  # Said once, and the files are still done.
            self._console.error(str(error))
            self.any_failed, self._as_json, self._quiet = True, False, True
