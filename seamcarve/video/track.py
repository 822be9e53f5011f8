"""From a survey to a box in each frame, for one size, and what that does to the subject."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from seamcarve.base.options import RetargetOptions
from seamcarve.base.sizes import Axis, Box, Size
from seamcarve.image.canvas import Harm, Step
from seamcarve.image.padding import Pad
from seamcarve.image.pixels import Array
from seamcarve.image.steps import Crop, Scale
from seamcarve.retarget.planner import risk
from seamcarve.retarget.planner.fitting import cost_of
from seamcarve.retarget.planner.framing import Framing
from seamcarve.retarget.planner.harm import is_harmed, is_main
from seamcarve.retarget.planner.windows import Windows
from seamcarve.video.path import path_through
from seamcarve.video.survey import Shot

_PLACES = 192  # to a side, roughly
_WIDTHS = 5  # that `pad` tries, from the plain crop's to the whole side
_HARM = 4.0  # What `pad` and `strict` add to the cost of a window that breaks their promise.
_LAPSES = 0.1  # The share of samples that may be bad: the detector errs, and people come and go.


class Verdict(NamedTuple):
    """On the window of one sample."""

    time: float
    kept: float
    harmed: bool
    terms: dict[str, float]


class Take(NamedTuple):
    """What becomes of one shot."""

    corners: Array  # The window's x and y in each frame.
    window: Size
    inner: Box  # Where it goes in the result: all of that, unless it is padded.
    verdicts: list[Verdict]

    @property
    def is_harmed(self) -> bool:
        return sum(each.harmed for each in self.verdicts) > _LAPSES * len(self.verdicts)


class Track(NamedTuple):
    source: Size
    size: Size
    takes: list[Take]

    @classmethod
    def of(
        cls, shots: Sequence[Shot], source: Size, size: Size, options: RetargetOptions
    ) -> "Track":
        return cls(source, size, [_take(shot, source, size, options) for shot in shots])

    def boxes(self) -> Iterator[tuple[Box, Box]]:
        """For each frame: its window, and where that goes in the result."""
        for take in self.takes:
            for x, y in take.corners.tolist():
                yield Box(x, y, *take.window), take.inner

    def steps(self, window: Box, inner: Box) -> list[Step]:
        crop, scaled = Crop(self.source, window), Size(inner.width, inner.height)
        scale: list[Step] = [Scale(crop.after, scaled)] * (crop.after != scaled)
        pad: list[Step] = [Pad(inner, self.size)] * (scaled != self.size)
        return [crop, *scale, *pad]

    def harm(self, options: RetargetOptions) -> Harm:
        """The risk is that of the worst moment, lapses apart. Raises if `strict` is not met."""
        harmed = next((take for take in self.takes if take.is_harmed), None)
        if options.strict and harmed:
            when = _clock(next(each.time for each in harmed.verdicts if each.harmed))
            raise risk.refusal(f"at {when} the subject is cut or left out", options)
        verdicts = [each for take in self.takes for each in take.verdicts]
        verdicts.sort(key=lambda each: risk.risk_of(each.terms), reverse=True)
        worst = verdicts[int(_LAPSES * len(verdicts))]
        chance, kept = risk.risk_of(worst.terms), np.mean([each.kept for each in verdicts])
        note = f"at {_clock(worst.time)} {risk.warning(worst.terms, options)}"
        return Harm(round(float(kept), 3), 0.0, chance, (note,) * (chance > 0.5))


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(int(seconds), 0), 60))


def _take(shot: Shot, source: Size, size: Size, options: RetargetOptions) -> Take:
    """With the plain crop's window, or for `pad` the shortest that spares the subject."""
    inside = np.median([each.inside for each in shot.samples], axis=0).reshape(2, 2) * source
    corner = 2 * np.ceil(inside[0] / 2).astype(int)  # Colour comes in pairs of pixels.
    picture = Size(*(np.rint(inside[1]).astype(int) - corner).tolist())
    axis = Axis(size.width * picture.height < size.height * picture.width)
    whole, target = picture.length(axis), size.length(axis)
    least = max(round(target * picture.length(axis.other) / size.length(axis.other)), 1)
    lengths = np.geomspace(least, whole, _WIDTHS).round().astype(int).tolist()
    for length in lengths[0 if options.crop else -1 : None if options.pad else 1]:
        starts, verdicts = _follow(shot, axis, source, corner[axis.other], whole, length, options)
        corners = np.tile(corner, (len(starts), 1))
        corners[:, axis.other] = starts  # An axis counts rows first, and a corner columns.
        across = size.length(axis.other)
        spare = 2 * int(across * (1 - least / length) / 2)
        inner, margin = size.with_length(axis.other, across - spare), spare // 4 * 2
        box = Box(0, margin, *inner) if axis == Axis.WIDTH else Box(margin, 0, *inner)
        take = Take(corners, picture.with_length(axis, length), box, verdicts)
        if not take.is_harmed:
            break
    return take


def _follow(
    shot: Shot,
    axis: Axis,
    source: Size,
    first: int,
    whole: int,
    length: int,
    options: RetargetOptions,
) -> tuple[Array, list[Verdict]]:
    """Where a window of `length` starts in each frame, within `whole` pixels from `first` on."""
    side, framings = source.length(axis), [each.framings[axis] for each in shot.samples]
    cells = len(framings[0].sums) - 1

    def windows(starts: Array) -> Windows:
        rows, edges = np.zeros(len(starts), int), np.arange(cells + 1.0)[None]
        return Windows.at(edges, rows, starts * cells / side, rows + length * cells / side)

    # It rests on even pixels, where the colour of 4:2:0 lines up exactly.
    gap, slack = 2 * max(round(side / _PLACES / 2), 1), (whole - length) // 2 * 2
    places = first + np.minimum(np.arange(0, slack + gap, gap), slack)
    every = windows(places)
    costs = np.array([cost_of(each.terms(every)) for each in framings])
    if options.pad or options.strict:
        costs += [_HARM * is_harmed(each.parts, np.add(*each.lost(every))) for each in framings]
    sampled = shot.times[shot.sampled]
    path = path_through(costs, sampled * shot.pace, shot.times * shot.pace, gap / length)
    starts = np.rint(np.interp(path, np.arange(len(places)), places)).astype(int)
    return starts, [
        _verdict(time, each, windows(np.array([start])))
        for time, each, start in zip(sampled, framings, starts[shot.sampled], strict=True)
    ]


def _verdict(time: float, framing: Framing, window: Windows) -> Verdict:
    (lost,) = np.add(*framing.lost(window))
    kept = 1 - float(lost[is_main(framing.parts)].max(initial=0))
    terms = {name: float(amount) for name, (amount,) in framing.terms(window).items()}
    return Verdict(time, kept, bool(is_harmed(framing.parts, lost)), terms)
