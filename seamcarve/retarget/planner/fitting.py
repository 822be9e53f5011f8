"""The ways to fit a scene to a size by crop, graded scale and padding, and what each costs.

Once the subject's scale is chosen, one side is too long, and is squeezed or cropped. The other is
too short, unless that is the scale of a plain crop, and is stretched or padded.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from seamcarve.base.sizes import Axis, Size
from seamcarve.image.padding import Fill
from seamcarve.image.pixels import Array
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.framing import Framing, Terms
from seamcarve.retarget.planner.harm import is_harmed, is_main
from seamcarve.retarget.planner.prices import PRICES, RULES
from seamcarve.retarget.planner.scene import Scene
from seamcarve.retarget.planner.straining import Strain
from seamcarve.retarget.planner.windows import Windows, between, running

_SHARES = np.array(prices.TENSIONS)
_FINELY = np.linspace(0, 1, 17)


class Goal(NamedTuple):
    """A size to reach, and what may be done to reach it. Pairs are by axis."""

    size: Size
    natural: float  # The subject's scale that needs no excuse.
    fixed: bool  # Whether no other will do, as protected pixels must keep their bits.
    crop: bool
    strain: bool
    pads: tuple[tuple[bool, bool], ...]  # Which ends of each side may be padded.
    fill: Fill = "edge"
    whole: bool = False  # Whether the subject must come to no harm.


class Span(NamedTuple):
    """What becomes of one side, in the scene's cells."""

    start: float
    end: float
    widths: Array  # Of every cell, where the subject's is 1.
    centre: float | None = None  # If it is padded: the subject's, as a share of the side.


class Fit(NamedTuple):
    terms: dict[str, float]
    goal: Goal
    scale: float  # The subject's.
    spans: tuple[Span, ...]  # By axis.


def cost_of(terms: Mapping[str, Any]) -> Any:
    """Of one plan, or of several."""
    table = PRICES | RULES
    return sum(table[name] * amount for name, amount in terms.items())


class Side:
    """Its framing is worked out only if it is ever too long."""

    def __init__(self, scene: Scene, axis: Axis, *, crop: bool) -> None:
        self._scene, self._axis = scene.along(axis), axis
        self.strain = Strain.of(self._scene, yielding=not crop or bool(scene.protected.any()))

    @cached_property
    def framing(self) -> Framing:
        return Framing.of(self._scene, self._axis)

    @cached_property
    def centre(self) -> float:
        """The subject's, as a share of the side."""
        mass = self._scene.maps[0].mean(axis=0) + 1e-3
        return float(np.average(np.arange(self.cells) + 0.5, weights=mass)) / self.cells

    @property
    def cells(self) -> int:
        return len(self.strain.give)

    def strained(self, windows: Windows) -> Array:
        """`Strain.amounts`, as means over each window: two rows."""
        sums = running(self.strain.amounts(np.diff(windows.edges)).swapaxes(0, 1)).swapaxes(0, 1)
        sums, first = sums.reshape(-1, 2), windows.row * sums.shape[1]
        amounts = between(sums, first + windows.end) - between(sums, first + windows.start)
        return np.asarray(amounts.clip(0).T / windows.length)


class Fits(NamedTuple):
    """Many, with their terms."""

    terms: Terms
    possible: Array
    goal: Goal
    axis: Axis  # The side that is too long.
    windows: Windows  # On that side.
    scales: Array  # These two are by the rows of `windows`.
    others: list[Span]

    def cheapest(self) -> Fit | None:
        # Rounded, so that the last bits of a sum cannot choose between two that are alike.
        costs = np.where(self.possible, cost_of(self.terms), np.inf).round(7)
        return self.chosen(int(costs.argmin())) if self.possible.any() else None

    def chosen(self, number: int) -> Fit:
        windows = self.windows
        row = windows.row[number]
        widths = np.diff(windows.edges[row]).round(11)  # So that the subject's are exactly 1.
        span = Span(windows.start[number], windows.end[number], widths)
        spans = (self.others[row], span) if self.axis else (span, self.others[row])
        terms = {name: float(amounts[number]) for name, amounts in self.terms.items()}
        return Fit(terms, self.goal, float(self.scales[row]), spans)


class Fitter(NamedTuple):
    size: Size  # The picture's.
    sides: tuple[Side, ...]  # By axis.

    @classmethod
    def of(cls, scene: Scene, size: Size, *, crop: bool) -> "Fitter":
        return cls(size, tuple(Side(scene, axis, crop=crop) for axis in Axis))

    def carved(self, scene: Scene, axis: Axis, length: int, *, crop: bool) -> "Fitter":
        """After seams have left this scene and this length. They hardly touch the other side."""
        sides = list(self.sides)
        sides[axis] = Side(scene, axis, crop=crop)
        return Fitter(self.size.with_length(axis, length), tuple(sides))

    def long_axis(self, size: Size) -> Axis:
        return Axis(size.width * self.size.height < size.height * self.size.width)

    def fits(self, goal: Goal) -> Fits:
        """Every window, at a few scales of the subject and a few tensions of the long side."""
        axis, ratios = self.long_axis(goal.size), np.divide(goal.size.shape, self.size.shape)
        long = self.sides[axis]
        # Past its limit, ground is strained only if the user leaves no other way.
        bound = goal.strain and bool(not goal.crop or long.framing.whole.protected)
        scales = self._scales(goal, axis, bound)
        pulls = _tensions(self.sides[axis.other], ratios[axis.other] / scales, goal, axis.other)
        lengths = long.cells * ratios[axis] / scales
        needed = -long.strain.tension_for(np.minimum(lengths, long.cells))
        tensions = np.minimum(needed, (1 - pulls).clip(0))[:, None] * _SHARES * goal.strain
        # A little stretch can take the last of a bystander out of a window that cannot move.
        tensions = np.column_stack([-_SHARES[2] * (pulls == 0) * goal.strain, tensions])
        if bound:
            beyond = np.minimum(needed[:, None], 2.0 ** np.arange(1, 8, 2))
            tensions = np.column_stack([tensions, beyond, needed])[:, 0 if goal.crop else -1 :]
        scale, level = np.nonzero(np.diff(tensions, prepend=-2) > 0)
        widths = long.strain.widths(-tensions[scale, level])
        windows = Windows.along(widths, lengths[scale], long.framing.stops)
        return self.priced(goal, scales[scale], tensions[scale, level], windows)

    def priced(self, goal: Goal, scales: Array, tensions: Array, windows: Windows) -> Fits:
        """Each row of `windows` has a scale, and a tension, which squeezes if it is above zero."""
        axis, row = self.long_axis(goal.size), windows.row
        long, short = self.sides[axis], self.sides[axis.other]
        ratios = goal.size.length(axis.other) / self.size.length(axis.other) / scales
        others, pulls, of_others = _lengthened(short, ratios, goal, axis.other)
        terms, (squeezed, bent) = long.framing.terms(windows), long.strained(windows)
        if any(goal.pads[axis.other]):
            # The critic cannot see padding. So it places each window, but hardly chooses the scale.
            for name in ("doubt", "taste"):
                least = np.full(len(scales), np.inf)
                np.minimum.at(least, row, terms[name])
                terms[name] -= (1 - prices.PADDED) * least[row]
        # Ground that is squeezed one way and stretched the other has the sum of their strains.
        seen = (np.sqrt(squeezed) + np.sqrt(of_others.pop("strain")[row])) ** 2
        over = (seen > prices.LIMIT / 2) & (abs(tensions) + pulls > 1 + 1e-6)[row]
        terms |= {"strain": seen, "overstrain": 1.0 * over, "bend": bent}
        change = np.log(scales / goal.natural)
        of_others |= {"enlarged": change.clip(0) ** 2, "shrunk": change.clip(None, 0) ** 2}
        of_others["resampled"] = 1.0 * (abs(change) > 1e-9)
        for name, amounts in of_others.items():
            terms[name] = terms.get(name, 0) + amounts[row]
        # Pixels are finer than cells, so what is protected may yet fit a window that just misses.
        possible = (terms["protected"] < 2) & np.isfinite(pulls[row])
        if not goal.crop:
            possible &= windows.edges[row, -1] < windows.length * 1.001
        if goal.whole:
            parts, lost = long.framing.parts, np.add(*long.framing.lost(windows))
            harmed = is_harmed(parts, lost) | (lost[:, is_main(parts)] > prices.GRAZE).any(axis=1)
            possible &= ~harmed & (terms["overstrain"] == 0) & (terms["bend"] < 0.01)
        return Fits(terms, possible, goal, axis, windows, scales, others)

    def _scales(self, goal: Goal, axis: Axis, bound: bool) -> Array:
        """For the subject: from a plain crop's, down as far as the short side can make up for."""
        ratios = np.divide(goal.size.shape, self.size.shape)
        least, most = ratios[axis], ratios[axis.other]
        if goal.fixed or not goal.strain:
            return np.array([goal.natural if goal.strain else most])
        give = self.sides[axis.other].strain.give.mean()
        scales = most / (1 + _SHARES * min(give, most / least - 1))
        if bound or any(goal.pads[axis.other]):
            scales = np.append(scales, most * (least / most) ** _FINELY)
        if scales.min() < goal.natural < most:
            scales = np.append(scales, goal.natural)
        scales[abs(scales / goal.natural - 1) < 1e-9] = goal.natural
        return np.array(sorted({*scales}, reverse=True))  # np.unique takes 6 ms to load.


def _tensions(side: Side, ratios: Array, goal: Goal, axis: Axis) -> Array:
    """What stretches the short side to each of these times its length, unless it is padded."""
    return side.strain.tension_for(side.cells * ratios.clip(1)) * (not any(goal.pads[axis]))


def _lengthened(
    side: Side, ratios: Array, goal: Goal, axis: Axis
) -> tuple[list[Span], Array, Terms]:
    """The short side at each of these times its length: its span, its tension and its terms."""
    lengths, padding = side.cells * ratios, 1 - 1 / ratios
    padded, tensions = (padding > 1e-9) & any(goal.pads[axis]), _tensions(side, ratios, goal, axis)
    widths = side.strain.widths(tensions)
    rows, zeros = np.arange(len(ratios)), np.zeros(len(ratios))
    windows = Windows(running(widths.T).T, rows, zeros, lengths, zeros, zeros + side.cells)
    terms = dict(zip(("strain", "bend"), side.strained(windows), strict=True))
    terms["plain pad" if goal.fill == "edge" else "pad"] = padding * padded
    terms["lopsided"] = padding**2 * padded * (not all(goal.pads[axis]))
    reached = padded | (windows.edges[:, -1] > 0.999 * lengths)
    spans = [Span(0, side.cells, widths[n], side.centre if padded[n] else None) for n in rows]
    return spans, np.where(reached, tensions, np.inf), terms
