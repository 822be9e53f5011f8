"""From arguments to jobs, by the files' headers alone. Clashes are refused before any work."""

import os
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from seamcarve.batch.finding import Found, pictures_in
from seamcarve.batch.naming import Naming
from seamcarve.errors import OptionError, SeamcarveError
from seamcarve.job import STREAM, Job, Output, check, identity, mask_paths, survey, with_masks_read
from seamcarve.task import Task


class Failed(NamedTuple):
    input: str
    error: str


class Plan(NamedTuple):
    jobs: list[Job]
    failed: list[Failed]
    skipped: list[Job]  # With the outputs that are already there.


def plan(
    inputs: Sequence[str],
    task: Task,
    output: str | None = None,
    *,
    recursive: bool = False,
    in_place: bool = False,
    skip_existing: bool = False,
) -> Plan:
    """Raises OptionError for a clash. A file that cannot be done is listed, and raises nothing."""
    if (
        in_place
        and skip_existing
        and (task.options.request.is_relative or task.operation != "resize")
    ):
        raise OptionError(
            "--skip-existing can tell what is done --in-place only by a size in pixels."
        )
    if inputs.count(STREAM) > 1:
        raise OptionError("standard input can be read only once.")
    many = len(inputs) > 1 or any(map(os.path.isdir, inputs))
    naming = Naming(task, output, in_place=in_place, many=many)
    masks = mask_paths(task.options)
    task = task._replace(options=with_masks_read(task.options))

    result, candidates, unnamed = Plan([], [], []), [], set()
    for found in _expand(inputs, recursive, naming.folder, masks, result.failed):
        try:
            stream = sys.stdin.buffer if found.path == STREAM else None
            source = survey(found.path, task.options, stream)
        except SeamcarveError as error:
            result.failed.append(Failed(found.path, str(error)))
            continue
        candidates.append(Job(source, task, tuple(naming.outputs(source, found.subfolder))))
        if skip_existing or not found.named:
            unnamed.add(found.path)

    jobs = _without_own_outputs(candidates, unnamed)
    for job in jobs:
        done = [each for each in job.outputs if _is_done(job, each, in_place, skip_existing)]
        left = job._replace(outputs=tuple(each for each in job.outputs if each not in done))
        if done:
            result.skipped.append(job._replace(outputs=tuple(done)))
        try:
            check(left)
        except SeamcarveError as error:
            result.failed.append(Failed(job.source.path, str(error)))
        else:
            result.jobs.extend([left] if left.outputs else [])
    sources = [job.source.path for job in jobs] + [each.input for each in result.failed]
    _refuse_clashes(jobs, masks + ([] if in_place else sources))
    return result


def _expand(
    inputs: Sequence[str],
    recursive: bool,
    avoid: str | None,
    masks: list[str],
    failed: list[Failed],
) -> Iterator[Found]:
    not_pictures = set(map(identity, masks))
    for path in inputs:
        if path == STREAM or not os.path.isdir(path):
            yield Found(path)
            continue
        found = list(pictures_in(path, recursive=recursive, avoid=avoid))
        if not found:
            advice = "" if recursive else " Add --recursive to look in its subfolders."
            failed.append(Failed(path, f"{path}: there are no pictures in this folder.{advice}"))
        yield from (each for each in found if not masks or identity(each.path) not in not_pictures)


def _without_own_outputs(jobs: list[Job], unnamed: set[str]) -> list[Job]:
    """Leave out what an earlier run wrote: files with the name and the size of another's output."""
    if not unnamed:
        return jobs
    makers = {
        identity(each.path): (job, each)
        for job in jobs
        for each in job.outputs
        if identity(each.path) != identity(job.source.path)
    }

    def is_ours(job: Job) -> bool:
        maker, output = makers.get(identity(job.source.path), (None, None))
        if maker is None or output is None or job.source.path not in unnamed:
            return False
        sized = maker.task.operation == "resize" and not maker.task.overlay
        return job.source.size == output.size if sized else _stem(job) != _stem(maker)

    return [job for job in jobs if not is_ours(job)]


def _stem(job: Job) -> str:
    return os.path.splitext(os.path.basename(job.source.path))[0]


def _is_done(job: Job, output: Output, in_place: bool, skip_existing: bool) -> bool:
    if not in_place:
        return skip_existing and output.path != STREAM and os.path.isfile(output.path)
    # Saving a picture again at the size that it has would only wear it.
    options, source = job.task.options, job.source
    fits = job.task.operation == "resize" and output.size == source.size
    idle = not options.strip and options.quality is None and source.header.pages == 1
    return fits and (skip_existing or idle)


def _refuse_clashes(jobs: list[Job], inputs: list[str]) -> None:
    untouchable = {identity(path) for path in inputs if path != STREAM}
    writers: dict[object, str] = {}
    for job in jobs:
        for output in job.outputs:
            key = STREAM if output.path == STREAM else identity(output.path)
            if key in untouchable:
                raise OptionError(
                    f"{output.path}: this input would be overwritten by the result for "
                    f"{job.source.path}. Choose another -o, or replace pictures with --in-place."
                )
            if key in writers:
                raise OptionError(
                    f"{output.path}: the results for {writers[key]} and {job.source.path} would "
                    "both go here. Give -o a folder, or a template with {stem} and {width}."
                )
            writers[key] = job.source.path
