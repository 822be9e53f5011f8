"""From arguments to jobs, by the files' headers alone. Clashes are refused before any work."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from seamcarve.base.errors import OptionError, SeamcarveError
from seamcarve.base.paths import STREAM, identity
from seamcarve.base.task import Task
from seamcarve.batch.checking import check
from seamcarve.batch.finding import Found, pictures_in
from seamcarve.batch.job import Failed, Job, Output
from seamcarve.batch.naming import Naming
from seamcarve.batch.reading import read_header, read_masks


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
    masks, mask_files = task.options.mask_paths, read_masks(task.checked().options)

    result, candidates, unnamed = Plan([], [], []), [], set()
    for found in _expand(inputs, recursive, naming.folder, masks, result.failed):
        try:
            stream = open(0, "rb", closefd=False) if found.path == STREAM else None  # noqa: SIM115
            source = read_header(found.path, task.options, stream)
        except SeamcarveError as error:
            result.failed.append(Failed(found.path, str(error)))
            continue
        candidates.append(
            Job(source, task, tuple(naming.outputs(source, found.subfolder)), mask_files)
        )
        if skip_existing or not found.named:
            unnamed.add(found.path)

    earlier = _earlier_results(candidates, unnamed)
    doubtful = {identity(path) for path, certain in earlier.items() if not certain}
    jobs = [job for job in candidates if job.source.path not in earlier]
    for job in jobs:
        done = [
            each
            for each in job.outputs
            if _is_done(job, each, in_place, skip_existing)
            or (doubtful and identity(each.path) in doubtful)
        ]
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


def _earlier_results(jobs: list[Job], unnamed: set[str]) -> dict[str, bool]:
    """The inputs that an earlier run wrote, going by name and size, and whether that is certain.

    `a_w400.jpg` is surely made from `a.jpg`. `a.webp` may be, or may be a picture of its own.
    """
    if not unnamed:
        return {}
    inputs = {identity(job.source.path): job.source for job in jobs if job.source.path in unnamed}
    found = {}
    for job in jobs:
        for output in job.outputs:
            other = inputs.get(identity(output.path))
            if other is None or identity(other.path) == identity(job.source.path):
                continue
            stem, other_stem = _stem(job.source.path), _stem(other.path)
            if stem in other_stem and job.size_of(output) in (other.size, None):
                found[other.path] = stem != other_stem and output.named_after_input
    return found


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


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
