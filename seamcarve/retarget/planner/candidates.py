"""The plans that are worth pricing for a size: without seams, with them, and with padding."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, ignore, portion
from seamcarve.base.sizes import Axis, Size
from seamcarve.image.canvas import Canvas
from seamcarve.image.padding import plain_ends
from seamcarve.image.steps import Scale
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.carving import Carving, least_cost, sketch
from seamcarve.retarget.planner.fitting import Fit, Fitter, Goal
from seamcarve.retarget.planner.scene import Scene

_PROMISING = 0.9  # A sketch is rough, so it must cost under this share of the plan without seams.
_TRIALS = 0, 0.125, 0.25, 0.5  # Shares of the seams after which a search may be given up.
_MOST_SEAMS = 0.5  # of a side


class Candidate(NamedTuple):
    """Seams, if any, and then a fit of what they leave."""

    cost: float  # inf if protection rules it out
    fit: Fit
    carving: Carving | None = None
    change: int = 0


class Candidates:
    """For one canvas. Every size shares its analysis, and its searches."""

    def __init__(self, canvas: Canvas, options: RetargetOptions, scene: Scene) -> None:
        self._canvas, self._options = canvas, options
        self._scene = scene
        self._coarse = scene.halved()
        self._fitter = Fitter.of(scene, canvas.size, crop=options.crop)
        plain = scene.is_plain
        self._pads = tuple(plain_ends(canvas, axis) if plain else (False, False) for axis in Axis)
        self._sketches: dict[Axis, Carving] = {}
        self._carvings: dict[tuple[Axis, int], Carving] = {}

    def goal(self, size: Size) -> Goal:
        least, most = sorted(size.length(axis) / self._canvas.length(axis) for axis in Axis)
        natural = min(max(1, least), most)
        fixed = self._canvas.protect is not None and natural == 1
        scene_price = prices.SCENE / (4 * max(1 - least / most, 0.25) ** 2)
        return Goal(size, natural, fixed, self._options.crop, scene_price, self._pads)

    def in_order(self, goal: Goal, progress: Progress) -> Iterator[Candidate]:
        """The cheapest; then, in case that harms the subject, those that `pad` allows."""
        yield self._cheapest(goal, progress)
        if self._options.pad:
            goal = goal._replace(pads=((True, True),) * 2, fill=self._options.pad_colour or "blur")
            fit = self._fitter.fit(goal)
            yield Candidate(fit.cost, fit)
            fit = Fitter.of(self._scene, self._canvas.size, crop=False).fit(
                goal._replace(crop=False)
            )
            yield Candidate(fit.cost, fit)

    def _cheapest(self, goal: Goal, progress: Progress) -> Candidate:
        """The picture is searched only if a sketch says that seams will pay."""
        fit = self._fitter.fit(goal)
        plain, budget, best = Candidate(fit.cost, fit), _PROMISING * fit.cost, None
        for axis, share in _seam_shares(self._canvas.size, fit):
            fee = self._search_fee(axis, share, goal)
            if least_cost(self._coarse, axis, share) + fee < budget and (
                sketched := self._with_seams(self._sketch(axis), share, goal, budget - fee, ignore)
            ):
                budget, best = sketched.cost + fee, (axis, share, sketched)
        if not best:
            return plain
        axis, share, sketched = best
        carving = self._carving(axis, goal)
        count = abs(share) * carving.canvas.length(axis)
        # Real seams can do worse than their sketch, and the first few tell.
        for start, end in pairwise(_TRIALS):
            found = carving.advance(round(end * count), portion(progress, start, end))
            rest = (1 - end) * (sketched.cost - sketched.fit.cost) + sketched.fit.cost
            if carving.cost(found if share > 0 else -found) + rest >= fit.cost:
                return plain
        last = portion(progress, _TRIALS[-1], 1)
        return self._with_seams(carving, share, goal, fit.cost, last) or plain

    def _search_fee(self, axis: Axis, share: float, goal: Goal) -> float:
        size = self._canvas.size
        work = math.prod(size) * size.length(axis) * abs(share) / 8 ** self._halvings(goal)
        return min(prices.SEARCH * (1 + work / 5e8), prices.LONGEST_SEARCH)

    def _with_seams(
        self, carving: Carving, share: float, goal: Goal, budget: float, progress: Progress
    ) -> Candidate | None:
        """The one with seams for this share of a side, if it costs less than `budget`."""
        axis = carving.axis
        length = carving.canvas.length(axis)
        if not (count := carving.advance(round(abs(share) * length), progress)):
            return None
        change = count if share > 0 else -count
        if (cost := carving.cost(change)) >= budget:
            return None
        left = round(self._canvas.length(axis) * (1 + change / length))
        fit = self._fitter.carved(carving.carved(change), axis, left, crop=goal.crop).fit(goal)
        return (
            Candidate(cost + fit.cost, fit, carving, change) if cost + fit.cost < budget else None
        )

    def _sketch(self, axis: Axis) -> Carving:
        if axis not in self._sketches:
            self._sketches[axis] = sketch(self._coarse, axis)
        return self._sketches[axis]

    def _halvings(self, goal: Goal) -> int:
        """Seams need be no finer than half a pixel of the result. But a thin mask would be lost."""
        return max(int(-math.log2(goal.natural)) - 1, 0) if self._canvas.protect is None else 0

    def _carving(self, axis: Axis, goal: Goal) -> Carving:
        canvas, halvings = self._canvas, self._halvings(goal)
        if (axis, halvings) not in self._carvings:
            if halvings:
                smaller = Size(*(max(round(side / 2**halvings), 1) for side in canvas.size))
                canvas = canvas.then(Scale(canvas.size, smaller))
            self._carvings[axis, halvings] = Carving(canvas, self._scene, axis, self._options)
        return self._carvings[axis, halvings]


def _seam_shares(size: Size, fit: Fit) -> Iterator[tuple[Axis, float]]:
    """Shares of a side to leave to seams: out of the one that is too long, or into the other."""
    ratios = [fit.goal.size.length(axis) / size.length(axis) for axis in Axis]
    long = Axis(ratios[Axis.WIDTH] < ratios[Axis.HEIGHT])
    excess = max(ratios[long] / ratios[long.other] - 1, -_MOST_SEAMS)
    yield long, excess / 2
    yield long, excess
    # Ground that the fit would stretch may be better doubled.
    if (lacking := ratios[long.other] / fit.scale - 1) > 0.1:
        yield long.other, min(lacking, _MOST_SEAMS) / 2
