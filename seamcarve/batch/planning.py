"""From arguments to jobs, by the files' headers alone. Clashes are refused before any work."""

import os
from collections.abc import Container, Sequence
from typing import NamedTuple

from seamcarve.base.errors import OptionError, SeamcarveError
from seamcarve.base.options import Options
from seamcarve.base.paths import STREAM, identity, stamp, stem_of
from seamcarve.base.sizes import Size
from seamcarve.base.task import Task
from seamcarve.batch.checking import check
from seamcarve.batch.earlier import earlier_results
from seamcarve.batch.finding import expand
from seamcarve.batch.focusing import FocusFile
from seamcarve.batch.job import Failed, Job, Output
from seamcarve.batch.naming import TWO_FORMATS, Naming
from seamcarve.batch.reading import read_header, read_masks
from seamcarve.files.formats import JPEG


class Plan(NamedTuple):
    jobs: list[Job]
    failed: list[Failed]
    skipped: list[Job]  # With the outputs that are already there.
    notes: list[str]  # What was passed over in folders.


def plan(
    inputs: Sequence[str],
    task: Task,
    output: str | None = None,
    *,
    recursive: bool = False,
    in_place: bool = False,
    skip_existing: bool = False,
    update: bool = False,
    overwrite: bool = False,
    video: bool = False,
) -> Plan:
    """Raises OptionError for a clash. A file that cannot be done is listed, and raises nothing.

    A folder's videos are taken only with `video`.
    """
    if (
        in_place
        and skip_existing
        and (task.options.request.is_relative or task.operation != "resize")
    ):
        raise OptionError(
            "--skip-existing can tell what is done --in-place only by a size in pixels."
        )
    if overwrite and skip_existing:
        raise OptionError("--overwrite and --skip-existing are opposites. Give one of them.")
    if update and (skip_existing or in_place):
        raise OptionError(
            "--update redoes an output that is older than its input, "
            "so it takes neither --skip-existing nor --in-place."
        )
    if inputs.count(STREAM) > 1:
        raise OptionError("standard input can be read only once.")
    many = len(inputs) > 1 or any(map(os.path.isdir, inputs))
    naming = Naming(task, output, in_place=in_place, many=many)
    masks, mask_files = task.options.mask_paths, read_masks(task.checked().options)

    focuses = FocusFile(task)
    result, candidates, unnamed = Plan([], [], [], []), [], {}
    for found in expand(
        inputs, task.options, recursive, video, naming.folder, result.failed, result.notes
    ):
        own = focuses.task_for(found.path)
        try:
            stream = open(0, "rb", closefd=False) if found.path == STREAM else None  # noqa: SIM115
            source = read_header(found.path, task.options, stream, video=True)
        except SeamcarveError as error:
            result.failed.append(Failed(found.path, str(error)))
            continue
        outputs = tuple(naming.outputs(source, found.subfolder))
        candidates.append(Job(source, own, outputs, mask_files, found.subfolder))
        if skip_existing or update or not found.named:
            unnamed[found.path] = found

    result.notes.extend(focuses.notes())
    earlier = earlier_results(candidates, unnamed, naming)
    if count := len(earlier.others):
        result.notes.append(
            f"Passed over {count} that an earlier run made, such as {earlier.others[0]}. "
            "Name one to use it."
        )
    if exported := _exported(candidates, unnamed):
        result.notes.append(
            f"Passed over {len(exported)} beside a picture of the same name, such as {exported[0]}."
        )
    left_out = {*earlier.others, *earlier.outputs, *exported}
    jobs = [job for job in candidates if job.source.path not in left_out]
    doubtful = set() if overwrite else earlier.doubtful
    for job in jobs:
        done = [
            each
            for each in job.outputs
            if (
                is_up_to_date(job, each, task.options)
                if update
                else _is_done(job, each, in_place, skip_existing, doubtful)
            )
        ]
        left = job._replace(outputs=tuple(each for each in job.outputs if each not in done))
        for each in left.outputs:
            if doubtful and identity(each.path) in doubtful:  # Out of date, so not done either.
                raise _in_the_way(each.path, job.source.path)
        if done:
            result.skipped.append(job._replace(outputs=tuple(done)))
        try:
            check(left)
        except SeamcarveError as error:
            result.failed.append(Failed(job.source.path, str(error)))
        else:
            result.jobs.extend([left] if left.outputs else [])
    sources = [job.source.path for job in jobs] + [each.input for each in result.failed]
    masks += [path for job in jobs for path in job.own_masks.values()]
    _refuse_clashes(jobs, masks + ([] if in_place else sources))
    if not overwrite:
        refuse_siblings(result.jobs, sources)
    return result


def _exported(jobs: list[Job], unnamed: Container[str]) -> list[str]:
    """Such as `logo.psd` in a folder, where `logo.png` gives an output of the same name."""
    read_only = [job for job in jobs if not job.source.header.format.writable]
    others = (job for job in jobs if read_only and job.source.header.format.writable)
    taken = {output.path for job in others for output in job.outputs}
    return [
        job.source.path
        for job in read_only
        if job.source.path in unnamed and any(output.path in taken for output in job.outputs)
    ]


def _is_done(
    job: Job, output: Output, in_place: bool, skip_existing: bool, doubtful: set[object]
) -> bool:
    if doubtful and identity(output.path) in doubtful:
        return True
    if not in_place:
        return skip_existing and output.path != STREAM and os.path.isfile(output.path)
    # Saving a picture again at the size that it has would only wear it.
    options, source = job.task.options, job.source
    fits = job.task.operation == "resize" and output.size == source.size
    rescans = options.progressive is not None and source.header.format == JPEG
    too_long = options.byte_limit and source.stamp and source.stamp[0] > options.byte_limit
    idle = not (options.strip or options.quality or rescans or too_long or source.header.pages > 1)
    return fits and (skip_existing or idle)


def is_up_to_date(job: Job, output: Output, options: Options) -> bool:
    """Whether nothing that it is made from is newer. `options` still name their focus file."""
    focus = [options.focus_path] if options.focus_path else []
    paths = [*options.mask_paths, *job.own_masks.values(), *focus]
    made = None if output.path == STREAM else stamp(output.path)
    # A pipe has no time, and a mask that is missing is for the job to report.
    return all(
        made and each and each[1] <= made[1] for each in (job.source.stamp, *map(stamp, paths))
    )


def _refuse_clashes(jobs: list[Job], inputs: list[str]) -> None:
    untouchable = {identity(path) for path in inputs if path != STREAM}
    writers: dict[object, tuple[str, Size]] = {}
    for job in jobs:
        for output in job.outputs:
            key = STREAM if output.path == STREAM else identity(output.path)
            if key in untouchable:
                raise OptionError(
                    f"{output.path}: this input would be overwritten by the result for "
                    f"{job.source.path}. Choose another -o, or replace pictures with --in-place."
                )
            if key in writers:
                first, size = writers[key]
                alike = (first, size) == (job.source.path, output.size)
                cause = TWO_FORMATS if alike else _clash(first, job.source.path)
                raise OptionError(f"{output.path}: {cause}")
            writers[key] = job.source.path, output.size


def _clash(first: str, second: str) -> str:
    if first == second:
        return (
            f"two sizes of {first} would both go here. "
            "Give -o a folder, or a template with {width} and {height}."
        )
    alike = stem_of(first) == stem_of(second)  # No -o tells a.jpg from a.png, once both are WebP.
    advice = (
        "Rename one, or give each a run and an -o of its own"
        if alike
        else "Give -o a folder, or a template with {stem}"
    )
    return f"the results for {first} and {second} would both go here. {advice}."


def refuse_siblings(jobs: list[Job], inputs: list[str]) -> None:
    """`x.png` beside `x.jpg` is as likely to be a picture of its own as a conversion."""

    def place(path: str) -> object:
        return identity(os.path.dirname(path) or os.curdir), stem_of(path)

    made_up = (each.path for job in jobs for each in job.outputs if each.named_after_input)
    stems = set(map(stem_of, inputs))
    in_the_way = [path for path in made_up if stem_of(path) in stems and os.path.isfile(path)]
    places = {place(path): path for path in inputs} if in_the_way else {}
    for path in in_the_way:
        if sibling := places.get(place(path)):
            raise _in_the_way(path, sibling)


def _in_the_way(path: str, source: str) -> OptionError:
    return OptionError(
        f"{path}: this file is in the way, and may be no copy of {source}. "
        "Add --overwrite to replace it, or --skip-existing to keep it."
    )
