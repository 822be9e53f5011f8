"""Plan a command's files, run them, and report on each."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from seamcarve import batch
from seamcarve.base.errors import OptionError
from seamcarve.base.machine import usable_cores
from seamcarve.base.paths import STREAM
from seamcarve.base.task import Task
from seamcarve.batch.executors import on_this_machine
from seamcarve.batch.job import Job, Written
from seamcarve.batch.running import Outcome, attempt
from seamcarve.cli.console import Console
from seamcarve.cli.report import Reporter
from seamcarve.native import on_compile


def perform(
    task: Task,
    *,
    inputs: Sequence[str],
    output: str | None,
    dry_run: bool,
    as_json: bool,
    quiet: bool,
    jobs: int | None,
    scheduler: str | None,
    **planning: Any,
) -> int:
    """Return the exit status. `planning` is for `batch.plan`."""
    output = STREAM if output == "/dev/stdout" else output
    if (output == STREAM or (output is None and STREAM in inputs)) and not dry_run:
        if as_json or (output is None and len(inputs) > 1):
            raise OptionError("standard output cannot carry both a picture and a report. Add -o.")
        if os.isatty(1):
            raise OptionError("a picture cannot go to the terminal. Redirect it, or add -o FILE.")
    if dry_run and as_json and task.operation == "resize" and task.options.method != "carve":
        task = task._replace(dry_run=True)  # Its window and its risk are worth the decode.
    console = Console(quiet=quiet)
    on_compile(
        lambda: console.status("Compiling for this computer. It takes seconds, and is kept.")
    )
    report = Reporter(console, as_json=as_json, quiet=quiet)
    plan = batch.plan(inputs, task, output, **planning)
    for failure in plan.failed:
        report.outcome(failure)
    for note in plan.notes:
        console.note(note)
    report.skipped(plan.skipped)
    if dry_run and not task.dry_run:
        report.unwritten(plan.jobs, "dry_run")
    else:
        scheduler = None if dry_run else scheduler
        if task.options.uses_model and plan.jobs and not scheduler:
            from seamcarve.retarget.subject import model

            model.load(quiet=quiet)  # Once for all workers, and one error for all files.
        for outcome in _outcomes(plan.jobs, jobs, scheduler, console):
            report.outcome(outcome, dry_run=dry_run)
    report.close()
    return int(report.any_failed)


def _outcomes(
    jobs: Sequence[Job], at_once: int | None, scheduler: str | None, console: Console
) -> Iterator[Written | batch.Failed]:
    under_way: dict[int, float] = {}
    finished = 0

    def show() -> None:
        console.progress((finished + sum(under_way.copy().values())) / len(jobs))

    def work(job: Job) -> Outcome:
        def progress(fraction: float) -> None:
            under_way[id(job)] = fraction
            show()

        return attempt(job, progress)

    if scheduler:
        from seamcarve.batch.cluster import on_cluster

        outcomes = on_cluster(jobs, scheduler, at_once, console.note)
    else:
        outcomes = on_this_machine(jobs, at_once or usable_cores(), work)
    for job, outcome in zip(jobs, outcomes, strict=True):
        under_way.pop(id(job), None)
        finished += 1
        yield from outcome
        show()
