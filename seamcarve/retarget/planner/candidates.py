"""The plans that are worth pricing for a size: without seams, with them, and with padding."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.sizes import Axis, Size
from seamcarve.image.canvas import Canvas
from seamcarve.image.padding import Fill, plain_ends
from seamcarve.image.steps import Scale
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.carving import Carving, sketch
from seamcarve.retarget.planner.fitting import Fit, Fitter, Goal, cost_of
from seamcarve.retarget.planner.prices import PRICES
from seamcarve.retarget.planner.risk import cost_of_harm
from seamcarve.retarget.planner.scene import Scene


class Candidate(NamedTuple):
    """Seams, if any, and then a fit of what they leave. The fit's terms count both."""

    fit: Fit
    carving: Carving | None = None
    seams: int = 0

    @classmethod
    def of(cls, fit: Fit, carving: Carving, seams: int) -> "Candidate":
        """`fit` is of what the seams leave."""
        both = {name: fit.terms.get(name, 0) + each for name, each in carving.terms(seams).items()}
        return cls(fit._replace(terms=fit.terms | both), carving, seams)

    @property
    def cost(self) -> float:
        return float(cost_of(self.fit.terms))


class Candidates:
    """For one canvas. Every size shares its analysis, and its searches."""

    def __init__(self, canvas: Canvas, options: RetargetOptions, scene: Scene) -> None:
        self._canvas, self._options, self._scene = canvas, options, scene
        self.fitter = Fitter.of(scene, canvas.size, crop=options.crop)
        plain = options.method == "auto" and scene.is_plain
        self._pads = tuple(plain_ends(canvas, axis) if plain else (False, False) for axis in Axis)
        self._sketches: dict[Axis, Carving] = {}
        self._carvings: dict[tuple[Axis, int], Carving] = {}

    def goal(self, size: Size) -> Goal:
        least, most = sorted(size.length(axis) / self._canvas.length(axis) for axis in Axis)
        strain = self._options.method == "auto"
        natural = min(max(1, least), most) if strain else most
        fixed = self._canvas.protect is not None and natural == 1
        return Goal(size, natural, fixed, self._options.crop, strain, self._pads)

    def in_order(self, goal: Goal, progress: Progress) -> Iterator[Candidate | None]:
        """The cheapest; then, in case that harms the subject, those that `pad` allows."""
        yield self._cheapest(goal, progress)
        if self._options.pad:
            fill: Fill = self._options.pad_colour or "blur"
            goal = goal._replace(pads=((True, True),) * 2, fill=fill, whole=True)
            # The whole subject matters more than that protected pixels keep their bits.
            for each in dict.fromkeys([goal, goal._replace(fixed=False)]):
                if fit := self.fitter.fits(each).cheapest():
                    yield Candidate(fit)
            fits = self.fitter.fits(goal._replace(fixed=False))
            yield Candidate(fits.chosen(-1))  # The smallest scale, which holds everything.

    def excess(self, goal: Goal) -> float:
        """The share of the long side that seams would take, if they did all that they may."""
        least, most = sorted(goal.size.length(a) / self._canvas.length(a) for a in Axis)
        return min(1 - least / (goal.natural if goal.fixed else most), prices.MOST_SEAMS)

    def carving(self, axis: Axis, goal: Goal) -> Carving:
        """The search of the picture itself."""
        canvas = self._canvas
        # Seams need be no finer than half a pixel of the result. But a thin mask would be lost.
        halvings = max(int(-math.log2(goal.natural)) - 1, 0) if canvas.protect is None else 0
        if (axis, halvings) not in self._carvings:
            if halvings:
                smaller = Size(*(max(round(side / 2**halvings), 1) for side in canvas.size))
                canvas = canvas.then(Scale(canvas.size, smaller))
            self._carvings[axis, halvings] = Carving(canvas, self._scene, axis, self._options)
        return self._carvings[axis, halvings]

    def after_seams(self, carving: Carving, count: int) -> Fitter:
        axis = carving.axis
        left = round(self._canvas.length(axis) * (1 - count / carving.canvas.length(axis)))
        return self.fitter.carved(
            carving.carved(count), axis, max(left, 1), crop=self._options.crop
        )

    def _cheapest(self, goal: Goal, progress: Progress) -> Candidate | None:
        """The picture is searched only if a sketch says that seams will pay."""
        if not (fit := self.fitter.fits(goal).cheapest()):
            return None
        plain, axis = Candidate(fit), self.fitter.long_axis(goal.size)
        # Seams are a gamble, which only pays where the other moves do more harm than that.
        harmed = cost_of_harm(fit.terms) > PRICES["search"]
        if not (goal.strain and harmed and (part := self._left_to_seams(axis, goal))):
            return plain
        share, budget = part * self.excess(goal), plain.cost + prices.MISLED
        return self._with_seams(self.carving(axis, goal), share, goal, budget, progress) or plain

    def _left_to_seams(self, axis: Axis, goal: Goal) -> float:
        """None of the excess, half or all, by seams in the thumbnail.

        What seams cost is ragged. So it is judged at the nearest of a few shapes, and at one size
        whatever the picture's, or a pixel more or less could change the plan back and forth.
        """
        if (excess := self.excess(goal)) <= 0:
            return 0
        kept = math.exp(min(round(math.log(1 - excess) / prices.STEADY), -1) * prices.STEADY)
        length: Any = goal.size.length(axis) * kept / (1 - excess)
        goal = goal._replace(size=goal.size.with_length(axis, length))
        if axis not in self._sketches:
            self._sketches[axis] = sketch(self._scene, axis)
        fit, best = self.fitter.fits(goal).cheapest(), 0.0
        budget = cost_of(fit.terms) if fit else math.inf
        for part in (0.5, 1):
            if found := self._with_seams(
                self._sketches[axis], part * (1 - kept), goal, budget, ignore
            ):
                budget, best = found.cost, part
        return best

    def _with_seams(
        self, carving: Carving, share: float, goal: Goal, budget: float, progress: Progress
    ) -> Candidate | None:
        """The one with seams for this share of a side, if it costs less than `budget`."""
        length = carving.canvas.length(carving.axis)
        if not (count := carving.advance(round(share * length), progress)):
            return None
        terms = carving.terms(count)
        shows = cost_of_harm(terms) >= prices.WORST_SEAMS
        if shows or cost_of(terms) >= budget:
            return None
        if not (fit := self.after_seams(carving, count).fits(goal).cheapest()):
            return None
        candidate = Candidate.of(fit, carving, count)
        return candidate if candidate.cost < budget else None
