"""Do one job: decode, render, store."""

import os
import time
from collections.abc import Iterable, Iterator

from seamcarve.base.errors import ReadError, SubjectError, about
from seamcarve.base.options import boxes, listed
from seamcarve.base.paths import STREAM
from seamcarve.base.progress import Progress, ignore
from seamcarve.batch.job import Failed, Job, Written
from seamcarve.batch.reading import decode_file, read_mask
from seamcarve.batch.render import Rendered, render
from seamcarve.batch.storing import store


def run(job: Job, progress: Progress = ignore) -> Iterator[Written | Failed]:
    """Do a job, writing each output as it is made.

    One of several sizes that fails `strict` is given as Failed, and the others are still done.
    """
    began, source, options = time.perf_counter(), job.source, job.task.options
    results: Iterable[Rendered | Failed] = _rendered(job, progress)
    if listed(options.protect) or boxes(options.protect_box):
        results = list(results)  # If protection rules out one size, none is written.
    for output, result in zip(job.outputs, results, strict=True):
        if isinstance(result, Failed):
            yield result
            continue
        streamed = output.path == STREAM
        if not streamed:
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
        )


def _rendered(job: Job, progress: Progress) -> Iterator[Rendered | Failed]:
    source, options = job.source, job.task.options
    with about(source.path):
        own = {name: read_mask(path, options) for name, path in job.own_masks.items()}
        pages = decode_file(source.path, options, source.data)
        if (pages[0].width, pages[0].height) != source.size:
            raise ReadError("the file changed while it was waiting its turn. Run it again.")
        title, mask_files = os.path.basename(source.path), {**job.mask_files, **own}
        left = list(job.outputs)
        while left:
            targets = [output.target for output in left]
            try:
                for rendered in render(pages, job.task, targets, progress, title, mask_files):
                    yield rendered
                    del left[0]
            except SubjectError as error:
                if len(job.outputs) == 1:
                    raise
                width, height = left.pop(0).size
                yield Failed(source.path, f"{source.path} at {width}x{height}: {error}")
