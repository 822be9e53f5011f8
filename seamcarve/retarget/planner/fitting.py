"""The cheapest way to fit a scene to a size by crop, graded scale and padding."""

import math
from typing import NamedTuple

import numpy as np

from seamcarve.base.sizes import Axis, Size
from seamcarve.image.padding import Fill
from seamcarve.image.pixels import Array
from seamcarve.kernels.retarget.layout import COST, EDGE, END, START, STRAIN, TENSION
from seamcarve.native import Kernel
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.profile import TENSIONS, Profile
from seamcarve.retarget.planner.scene import Scene

_BEST_WINDOWS = Kernel("retarget.windows", "best_windows")
_SCALES = 20
_PADDED = -1  # In the place of a tension.


class Goal(NamedTuple):
    """A size to reach, and what may be done to reach it. Pairs are by axis."""

    size: Size
    natural: float  # The subject's scale that needs no excuse.
    fixed: bool  # Whether no other will do, as protected pixels must keep their bits.
    crop: bool
    scene_price: float  # For all of it. However much a crop loses, it is never a wrong picture.
    pads: tuple[tuple[bool, bool], ...]  # Which ends of each side may be padded.
    fill: Fill = "edge"


class Span(NamedTuple):
    """What becomes of one side, in the scene's cells."""

    start: int
    end: int
    cells: int  # Along the whole side.
    scales: Array  # Of each cell from start to end, where the subject's is 1.
    centre: float  # Of the subject, as a share of the side.
    padded: bool


class Fit(NamedTuple):
    cost: float
    goal: Goal
    scale: float  # The subject's.
    spans: tuple[Span, ...]  # By axis.


class Fitter(NamedTuple):
    """A picture's size, and the profile of each side, by axis."""

    size: Size
    profiles: tuple[Profile, ...]

    @classmethod
    def of(cls, scene: Scene, size: Size, *, crop: bool) -> "Fitter":
        units = [1 / count for count in scene.objects.shape]
        return cls(
            size, tuple(Profile.of(scene.along(a), a, crop=crop, unit=units[a]) for a in Axis)
        )

    def carved(self, scene: Scene, axis: Axis, length: int, *, crop: bool) -> "Fitter":
        """After seams have left this scene and this length. They hardly touch the other side."""
        unit = length / (scene.objects.shape[axis] * self.size.length(axis))
        profiles = list(self.profiles)
        profiles[axis] = Profile.of(scene.along(axis), axis, crop=crop, unit=unit)
        return Fitter(self.size.with_length(axis, length), tuple(profiles))

    def fit(self, goal: Goal) -> Fit:
        """Its cost is inf if there is none."""
        ratios = np.divide(goal.size.shape, self.size.shape)
        scales = np.array([goal.natural])
        if not goal.fixed:
            steps = ratios.min() * (ratios.max() / ratios.min()) ** np.linspace(0, 1, _SCALES)
            scales = np.append(scales[scales <= ratios.max()], steps)
        down, across = (self._windows(axis, goal, scales) for axis in Axis)
        change = np.log(scales / goal.natural)
        costs = down[:, COST] + across[:, COST] + prices.RESIZE * (1 + (change < 0)) * change**2
        costs += prices.RESAMPLE * (scales != goal.natural)
        # Ground that is squeezed one way and stretched the other suffers more than the sum.
        costs += np.sqrt(down[:, STRAIN] * across[:, STRAIN])
        best = int(costs.argmin())
        spans = tuple(map(_span, self.profiles, (down[best], across[best])))
        return Fit(float(costs[best]), goal, float(scales[best]), spans)

    def _windows(self, axis: Axis, goal: Goal, scales: Array) -> Array:
        profile = self.profiles[axis]
        targets = len(profile.scales) * goal.size.length(axis) / (scales * self.size.length(axis))
        best = np.zeros((len(scales), 5))
        best[:, COST], best[:, END], best[:, TENSION] = math.inf, len(profile.scales), _PADDED
        if any(goal.pads[axis]):
            price = prices.PLAIN_PAD if goal.fill == "edge" else prices.PAD
            padding = 1 - len(profile.scales) / targets
            lopsided = prices.OFF_CENTRE * padding**2 * (not all(goal.pads[axis]))
            best[:, COST] = np.where(padding > 0, price * padding + lopsided, math.inf)
        tables = profile.starts, profile.ends, profile.lengths, profile.strains
        _BEST_WINDOWS(*tables, profile.anchors, goal.scene_price, targets, best)
        return best


def _span(profile: Profile, window: Array) -> Span:
    start, end, tension = int(window[START]), int(window[END]), window[TENSION]
    scales = np.ones(end - start)
    if tension != _PADDED:
        level = min(int(tension), len(TENSIONS) - 2)
        low, high = profile.scales[start:end, level : level + 2].T
        scales = low + (high - low) * (tension - level)
    count = len(profile.scales)
    return Span(start, end, count, scales, profile.anchors[0, EDGE] / count, tension == _PADDED)
