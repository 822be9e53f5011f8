"""A video's job. It streams from file to file, where a picture's is done in memory."""

import os
from collections.abc import Iterator
from functools import cache

from seamcarve import files
from seamcarve.base.errors import OptionError, ReadError, SubjectError, about
from seamcarve.base.options import Options, boxes
from seamcarve.base.paths import STREAM
from seamcarve.base.progress import Progress, portion, share
from seamcarve.base.sizes import Size
from seamcarve.batch.job import CHANGED, Failed, Job, Output, Source
from seamcarve.batch.render import Rendered, report_on
from seamcarve.batch.storing import storing
from seamcarve.image.canvas import Canvas, Harm
from seamcarve.image.steps import Scale
from seamcarve.retarget.report import Report
from seamcarve.video.survey import survey
from seamcarve.video.track import Track

try:
    from seamcarve.video.clip import Clip
    from seamcarve.video.filters import small_frames
    from seamcarve.video.streams import left_out
    from seamcarve.video.writing import write
except ModuleNotFoundError as error:
    raise ReadError(f"a video needs {error.name}. Run pip install 'seamcarve[video]'.") from error

_SURVEY_ENDS = 0.2
_BYTES_TO_A_PIXEL = 50  # So that `peak_memory` allows for the frames that the codecs hold.
_FOR_PICTURES = (
    *("energy", "rigidity", "height_first"),
    *("quality", "subsampling", "progressive", "max_bytes"),
)


def probe(path: str, format: files.Format) -> files.Header:
    """Limits count one frame, since a video is never held whole."""
    clip = Clip.of(path, format)
    (width, height), extras = clip.size, tuple(left_out(clip, format))
    halved = min(clip.pixels.chroma_width(4), clip.pixels.chroma_height(4)) < 4
    nbytes = _BYTES_TO_A_PIXEL * width * height
    return files.Header(width, height, 1, 1, format, nbytes, extras, even=halved)


def check(job: Job, output: Output) -> None:
    """Refuse the options that are for pictures, and an output that cannot take a video."""
    options, format = job.task.options, output.target.format
    altered = [name for name in _FOR_PICTURES if getattr(options, name) != getattr(Options, name)]
    refusals = {
        "a video can only be resized. Take a frame from it first": (
            job.task.operation != "resize" or job.task.overlay
        ),
        "seams would shimmer in a video. Use the method auto or crop": options.method == "carve",
        "a mask or a box cannot move with a video. Use --focus": (
            options.masks or boxes(options.protect_box)
        ),
        "a video is cropped or padded. Add --pad, or drop --no-crop": not (
            options.crop or options.pad
        ),
        f"--{''.join(altered[:1]).replace('_', '-')} is for pictures, not video. Drop it": altered,
        "a video can only be written to a file. Name one": (
            output.path == STREAM
            or (os.path.exists(output.path) and not os.path.isfile(output.path))
        ),
        f"a video cannot become {format.name}. Write .mp4, .mkv or .webm": not format.is_video,
    }
    for message, applies in refusals.items():
        if applies:
            raise OptionError(f"{message}.")
    if format != job.source.header.format:
        left_out(Clip.of(job.source.path, job.source.header.format), format)


def written(job: Job, progress: Progress) -> Iterator[Rendered | Failed]:
    """The sizes share one survey. Each is then written in turn, so that memory does not add up."""
    source, options = job.source, job.task.options
    with about(source.path):
        clip = Clip.of(source.path, source.header.format)
    surveying = portion(progress, 0, 1 if job.task.dry_run else _SURVEY_ENDS)
    shots = cache(lambda: survey(small_frames(clip, options, surveying), options))
    for part, output in enumerate(job.outputs):
        size, format = output.size, output.target.format
        with about(source.path):
            _check_unchanged(source)
            scaled = _has_shape_of(clip.size, size)
            track = None if scaled else Track.of(shots(), clip.size, size, options)
            lost = source.header.extras if format == clip.format else left_out(clip, format)
        try:
            report = _report(job, output, track)
        except SubjectError as error:
            yield job.failure(output, error)
            continue
        if not job.task.dry_run:
            writing = share(portion(progress, _SURVEY_ENDS, 1), part, len(job.outputs))
            with storing(output, source) as file, about(source.path):
                write(clip, track, size, file, format, options, writing)
                _check_unchanged(source)
        yield Rendered(b"", size, report, [f"left out {' and '.join(lost)}"] * bool(lost))
    progress(1.0)


def _check_unchanged(source: Source) -> None:
    if source.has_changed:
        raise ReadError(CHANGED)


def _has_shape_of(old: Size, new: Size) -> bool:
    """But for the rounding of a side to an even number."""
    return abs(new.width * old.height - new.height * old.width) < 1.5 * max(old)


def _report(job: Job, output: Output, track: Track | None) -> Report:
    """Its counts and its window are the first frame's."""
    options, full, size = job.task.options, job.source.size, output.size
    if track:
        first = next(track.boxes())
        result = Canvas([], steps=tuple(track.steps(*first)), harm=track.harm(options))
    else:
        result = Canvas([], steps=(Scale(full, size),), harm=Harm(1.0, 0.0, 0.0, ()))
    asked = options.request.sizes(full)[output.target.choice]
    report = report_on(result, options, full, asked)
    if asked != size and not options.request.aspects:
        report.notes.append(
            f"a video's sides must be even, so it is not {asked.width}x{asked.height}"
        )
    return report
