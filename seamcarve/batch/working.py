"""Do one job: decode, render, store."""

import os
import time
from collections.abc import Iterable, Iterator

from seamcarve.base.errors import ReadError, about
from seamcarve.base.options import boxes, listed
from seamcarve.base.paths import STREAM
from seamcarve.base.progress import Progress, ignore
from seamcarve.batch.job import Job, Written
from seamcarve.batch.reading import decode_file
from seamcarve.batch.render import Rendered, render
from seamcarve.batch.storing import store


def run(job: Job, progress: Progress = ignore) -> Iterator[Written]:
    """Do a job, writing each output as it is made."""
    began, source, options = time.perf_counter(), job.source, job.task.options
    results: Iterable[Rendered] = _rendered(job, progress)
    if listed(options.protect) or boxes(options.protect_box):
        results = list(results)  # If protection rules out one size, none is written.
    for output, (data, size, report, notes) in zip(job.outputs, results, strict=True):
        streamed = output.path == STREAM
        if not streamed:
            store(output, data)
        seconds = round(time.perf_counter() - began, 3)
        kept = data if streamed else None
        yield Written(
            source.path, output.path, *size, *report[:3], seconds, report.notes + notes, kept
        )


def _rendered(job: Job, progress: Progress) -> Iterator[Rendered]:
    source = job.source
    with about(source.path):
        pages = decode_file(source.path, job.task.options, source.data)
        if (pages[0].width, pages[0].height) != source.size:
            raise ReadError("the file changed while it was waiting its turn. Run it again.")
        targets = [output.target for output in job.outputs]
        title = os.path.basename(source.path)
        yield from render(pages, job.task, targets, progress, title, job.mask_files)
