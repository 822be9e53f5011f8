"""The plans that are worth pricing for a size: without seams, with them, and with padding."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.sizes import Axis, Size
from seamcarve.image.canvas import Canvas
from seamcarve.image.padding import plain_ends
from seamcarve.image.steps import Scale
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.carving import Carving, least_cost, sketch
from seamcarve.retarget.planner.fitting import Fit, Goal, Layout
from seamcarve.retarget.planner.scene import Scene

_PROMISING = 0.9  # A sketch is rough, so it must cost under this share of the plan without seams.
_MOST_SEAMS = 0.5  # of a side


class Plan(NamedTuple):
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
        self._layout = Layout.of(scene, canvas.size, crop=options.crop)
        plain = scene.is_plain
        self._pads = tuple(plain_ends(canvas, axis) if plain else (False, False) for axis in Axis)
        self._carvings: dict[tuple[Axis, int], Carving] = {}

    def goal(self, size: Size) -> Goal:
        least, most = sorted(size.length(axis) / self._canvas.length(axis) for axis in Axis)
        natural = min(max(1, least), most)
        fixed = self._canvas.protect is not None and natural == 1
        scene_price = prices.SCENE / max(1 - least / most, 0.2)
        return Goal(size, natural, fixed, self._options.crop, scene_price, self._pads)

    def plans(self, goal: Goal, progress: Progress) -> Iterator[Plan]:
        """The cheapest; then, in case that harms the subject, those that `pad` allows."""
        yield self._cheapest(goal, progress)
        if self._options.pad:
            goal = goal._replace(pads=((True, True),) * 2, fill=self._options.pad_colour or "blur")
            fit = self._layout.fit(goal)
            yield Plan(fit.cost, fit)
            fit = Layout.of(self._scene, self._canvas.size, crop=False).fit(
                goal._replace(crop=False)
            )
            yield Plan(fit.cost, fit)

    def _cheapest(self, goal: Goal, progress: Progress) -> Plan:
        """The picture is searched only if a sketch says that seams will pay."""
        fit = self._layout.fit(goal)
        budget, hope = _PROMISING * fit.cost - prices.SEARCH, None
        for axis, change in _seam_changes(self._canvas.size, fit):
            if least_cost(self._coarse, axis, change) < budget:
                plan = self._with_seams(self._carving(axis, 0), change, goal, budget, ignore)
                if plan:
                    budget, hope = plan.cost, (axis, change)
        plan = None
        if hope:
            # Seams need be no finer than half a pixel of the result.
            reduction = 1 << max(int(-math.log2(goal.natural)) - 1, 0)
            carving = self._carving(hope[0], reduction)
            plan = self._with_seams(carving, hope[1], goal, fit.cost, progress)
        return plan or Plan(fit.cost, fit)

    def _with_seams(
        self, carving: Carving, change: float, goal: Goal, budget: float, progress: Progress
    ) -> Plan | None:
        """The plan with seams for this share of a side, if it costs less than `budget`."""
        axis = carving.axis
        length = carving.canvas.length(axis)
        if not (count := carving.advance(round(abs(change) * length), progress)):
            return None
        count = count if change > 0 else -count
        if (cost := carving.cost(count)) >= budget:
            return None
        left = round(self._canvas.length(axis) * (1 + count / length))
        fit = self._layout.carved(carving.carved(count), axis, left, crop=goal.crop).fit(goal)
        return Plan(cost + fit.cost, fit, carving, count) if cost + fit.cost < budget else None

    def _carving(self, axis: Axis, reduction: int) -> Carving:
        """On the picture, made this many times smaller; or for 0, a sketch."""
        if (axis, reduction) not in self._carvings:
            canvas = self._canvas
            if reduction > 1:
                smaller = Size(*(max(round(side / reduction), 1) for side in canvas.size))
                canvas = canvas.then(Scale(canvas.size, smaller))
            self._carvings[axis, reduction] = (
                Carving(canvas, self._scene, axis, self._options)
                if reduction
                else sketch(self._coarse, axis)
            )
        return self._carvings[axis, reduction]


def _seam_changes(size: Size, fit: Fit) -> Iterator[tuple[Axis, float]]:
    """Shares of a side to leave to seams: out of the one that is too long, or into the other."""
    ratios = [fit.goal.size.length(axis) / size.length(axis) for axis in Axis]
    long = Axis(ratios[Axis.WIDTH] < ratios[Axis.HEIGHT])
    excess = max(ratios[long] / ratios[long.other] - 1, -_MOST_SEAMS)
    yield long, excess / 2
    yield long, excess
    # Ground that the fit would stretch may be better doubled.
    if (lacking := ratios[long.other] / fit.scale - 1) > 0.1:
        yield long.other, min(lacking, _MOST_SEAMS) / 2
