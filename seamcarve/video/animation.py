"""An animation keeps one plan for all its frames, unless a moving window shows more of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, share
from seamcarve.base.sizes import Size
from seamcarve.image.canvas import Canvas
from seamcarve.retarget.methods import check_route
from seamcarve.retarget.planner import Planner
from seamcarve.retarget.report import Report
from seamcarve.retarget.subject.thumbnail import thumbnail
from seamcarve.video.survey import INTERVAL, Frame, Shot, survey
from seamcarve.video.track import Track

_WHOLE = 0.95  # of the subject
_WATCHED = 6.0  # Seconds. A shorter loop is seen again and again, so it is priced as this long.
_LEAST_DELAY = 20  # ms. Browsers show no frame for less.


def followed(
    canvas: Canvas,
    delays_ms: Sequence[float],
    sizes: Sequence[Size],
    options: RetargetOptions,
    progress: Progress,
) -> Iterator[Canvas]:
    """The canvas at each size in turn. Where the window moves, the steps are the first frame's."""
    # A moving window is tried before anything is padded or refused.
    lenient = replace(options, pad=None, strict=False)
    planner, exacting = Planner(canvas, lenient), bool(options.pad or options.strict)
    shots = cache(partial(_shots, canvas, delays_ms, options))
    for part, size in enumerate(sizes):
        check_route(canvas.size, size, len(canvas.frames), options)
        result = planner.resize(size, share(progress, part, len(sizes)))
        if (kept := Report.of(result).subject_kept or 0) < _WHOLE:
            track = Track.of(shots(), canvas.size, size, replace(lenient, strict=exacting))
            harm, boxes = track.harm(lenient), list(track.boxes())
            refused = exacting and any(take.is_harmed for take in track.takes)
            if len(set(boxes)) > 1 and (harm.kept or 0) > kept and not refused:
                made = [
                    _still(canvas, number).then(*track.steps(*each))
                    for number, each in enumerate(boxes)
                ]
                yield replace(made[0], frames=[each.frames[0] for each in made], harm=harm)
                continue
        yield Planner(canvas, options, planner).resize(size) if exacting else result


def _still(canvas: Canvas, number: int) -> Canvas:
    return replace(canvas, frames=[canvas.frames[number]])


def _shots(canvas: Canvas, delays_ms: Sequence[float], options: RetargetOptions) -> list[Shot]:
    *times, duration = np.cumsum([0, *np.maximum(delays_ms, _LEAST_DELAY)]) / 1000
    slowed = max(_WATCHED / duration, 1)
    frames = (
        Frame(time, thumbnail(canvas, frame).colours, partial(_still, canvas, number))
        for number, (time, frame) in enumerate(zip(times, canvas.frames, strict=True))
    )
    return [shot._replace(pace=slowed) for shot in survey(frames, options, INTERVAL / slowed)]
