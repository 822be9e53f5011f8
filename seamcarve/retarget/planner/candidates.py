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
from seamcarve.retarget.planner.carving import Carving, least_terms, sketch
from seamcarve.retarget.planner.fitting import Fit, Fitter, Goal, cost_of
from seamcarve.retarget.planner.scene import Scene

_MOST_SEAMS = 0.5  # of a side
_MISLED = 0.5  # Real seams are given up if they cost this much more than no seams.


class Candidate(NamedTuple):
    """Seams, if any, and then a fit of what they leave. The fit's terms count both."""

    fit: Fit
    carving: Carving | None = None
    seams: int = 0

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
            fill = self._options.pad_colour or "blur"
            goal = goal._replace(pads=((True, True),) * 2, fill=fill, whole=True)
            # The whole subject matters more than that protected pixels keep their bits.
            for each in dict.fromkeys([goal, goal._replace(fixed=False)]):
                if fit := self.fitter.fits(each).cheapest():
                    yield Candidate(fit)
            fits = self.fitter.fits(goal._replace(fixed=False))
            yield Candidate(fits.chosen(-1))  # The smallest scale, which holds everything.

    def seam_shares(self, goal: Goal) -> tuple[Axis, list[float]]:
        """The side that is too long, and the shares of it that seams might take."""
        axis = self.fitter.long_axis(goal.size)
        ratios = [goal.size.length(each) / self._canvas.length(each) for each in Axis]
        scale = goal.natural if goal.fixed else ratios[axis.other]
        excess = min(1 - ratios[axis] / scale, _MOST_SEAMS)
        return axis, [excess / 2, excess] if goal.strain and excess > 0 else []

    def _sketched(self, axis: Axis, share: float, goal: Goal, budget: float) -> Candidate | None:
        """With seams in the thumbnail, which are alike at whatever size the picture comes."""
        if cost_of(least_terms(self._scene, axis, share)) >= budget:
            return None
        if axis not in self._sketches:
            self._sketches[axis] = sketch(self._scene, axis)
        return self._with_seams(self._sketches[axis], share, goal, budget, ignore)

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
        plain, (axis, shares), best = Candidate(fit), self.seam_shares(goal), 0.0
        budget = plain.cost
        for share in shares:
            if sketched := self._sketched(axis, share, goal, budget):
                budget, best = sketched.cost, share
        if not best:
            return plain
        carving = self.carving(axis, goal)
        return self._with_seams(carving, best, goal, plain.cost + _MISLED, progress) or plain

    def _with_seams(
        self, carving: Carving, share: float, goal: Goal, budget: float, progress: Progress
    ) -> Candidate | None:
        """The one with seams for this share of a side, if it costs less than `budget`."""
        length = carving.canvas.length(carving.axis)
        if not (count := carving.advance(round(share * length), progress)):
            return None
        if cost_of(terms := carving.terms(count)) >= budget:
            return None
        if not (fit := self.after_seams(carving, count).fits(goal).cheapest()):
            return None
        candidate = Candidate(fit._replace(terms=fit.terms | terms), carving, count)
        return candidate if candidate.cost < budget else None
