"""Do one job: decode, render, store."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby

from seamcarve.base import cores
from seamcarve.base.errors import LimitError, SeamcarveError, SubjectError, about
from seamcarve.base.options import boxes, listed
from seamcarve.base.paths import STREAM
from seamcarve.base.progress import Progress, ignore, portion
from seamcarve.batch.job import Failed, Job, Output, Written
from seamcarve.batch.reading import decode_for, with_masks_read
from seamcarve.batch.reducing import reduction
from seamcarve.batch.render import Pending, Rendered, prepare
from seamcarve.batch.storing import store

Finish = Callable[[], Rendered | Failed]


def run(job: Job, progress: Progress = ignore) -> Iterator[Written | Failed]:
    """Do a job, writing each output as it is made.

    One of several that fails `strict` or `max_bytes` is given as Failed, and the others are done.
    """
    began, source, options = time.perf_counter(), job.source, job.task.options
    results: Iterable[Rendered | Failed]
    if video := source.header.format.is_video:
        from seamcarve.batch import videos

        results = videos.written(job, progress)
    else:
        results = rendered(job, progress)
    if listed(options.protect) or boxes(options.protect_box):
        results = list(results)  # If protection rules out one size, none is written.
    for output, result in zip(job.outputs, results, strict=True):
        if isinstance(result, Failed):
            yield result
            continue
        streamed = output.path == STREAM and not job.task.dry_run
        if not (streamed or video or job.task.dry_run):
            store(output, result.data, source)
        report = result.report._replace(notes=result.report.notes + result.notes)
        yield Written(
            source.path,
            output.path,
            *result.size,
            **report._asdict(),
            seconds=round(time.perf_counter() - began, 3),
            data=result.data if streamed else None,
            media_type=output.target.format.media_type,
            quality=result.quality,
            format_notes=result.notes,
        )


def rendered(job: Job, progress: Progress = ignore) -> Iterator[Rendered | Failed]:
    """Each output's file, which is not stored."""
    with about(job.source.path):
        pending = _prepared(job, progress)
        if len(job.outputs) > 1 and cores.available() > 1:
            yield from _overlapped(pending)
        else:
            yield from (finish() for finish in pending)
    progress(1.0)


def _prepared(job: Job, progress: Progress) -> Iterator[Finish]:
    """Sizes share a decode and an analysis, unless one alone would be decoded at another size."""
    source, task, count = job.source, with_masks_read(job), len(job.outputs)
    title, done = os.path.basename(source.path), 0
    for factor, group in groupby(
        job.outputs, lambda each: reduction(source.header, task, each.size)
    ):
        end = done + len(list(group))
        pages = decode_for(source, task, job.outputs[done].size)
        full = source.size if factor > 1 else None
        originals = decode_for(source, task, full) if full and task.is_drawing else ()
        while done < end:
            targets = [output.target for output in job.outputs[done:end]]
            part = portion(progress, done / count, end / count)
            try:
                for finish in prepare(pages, task, targets, part, title, full, originals):
                    yield partial(_encoded, job, job.outputs[done], finish)
                    done += 1
            except SubjectError as error:
                outputs = [each for each in job.outputs if each.size == job.outputs[done].size]
                if len(outputs) == count:
                    raise
                yield from (partial(job.failure, each, error) for each in outputs)
                done += len(outputs)


def _encoded(job: Job, output: Output, encode: Pending) -> Rendered | Failed:
    try:
        return encode()
    except LimitError as error:
        return job.failure(output, error)


def _overlapped(pending: Iterator[Finish]) -> Iterator[Rendered | Failed]:
    """Finish each on another thread, while the next is prepared."""
    from concurrent.futures import ThreadPoolExecutor  # 5 ms, which one size need not wait for.

    with ThreadPoolExecutor(1) as helper:
        earlier = helper.submit(next(pending))
        while True:
            try:
                finish = next(pending, None)
            except SeamcarveError:
                yield earlier.result()
                raise
            yield earlier.result()
            if finish is None:
                return
            earlier = helper.submit(finish)
