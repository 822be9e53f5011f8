"""Price the candidates for each size, and carry out the cheapest."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from seamcarve.base.errors import SubjectError
from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, ignore, portion, share
from seamcarve.base.sizes import Axis, Size
from seamcarve.image.canvas import Canvas, Step
from seamcarve.image.padding import plain_ends
from seamcarve.image.steps import Scale
from seamcarve.retarget.planner.carving import Carving
from seamcarve.retarget.planner.fitting import Fit, Goal, Layout
from seamcarve.retarget.planner.forcing import forced
from seamcarve.retarget.planner.harm import UNHARMED, assess
from seamcarve.retarget.planner.scene import Scene
from seamcarve.retarget.planner.steps import steps_of

_SEAM_SHARES = (0.5, 1.0)  # Of the change of shape, to try leaving to seams.


class Plan(NamedTuple):
    """Seams, if any, and then a fit of what they leave."""

    cost: float
    layout: Layout
    fit: Fit
    carving: Carving | None = None
    change: int = 0


def auto(
    canvas: Canvas, sizes: Sequence[Size], options: RetargetOptions, progress: Progress = ignore
) -> Iterator[Canvas]:
    """The canvas at each size in turn. Each is what it would be if it were the only size."""
    planner = Planner(canvas, options)
    for part, size in enumerate(sizes):
        yield planner.resize(size, share(progress, part, len(sizes)))


def _same_shape(old: Size, new: Size) -> bool:
    """Whether both sides change alike, but for rounding."""
    alike = (new.width - old.width) * (new.height - old.height) > 0
    return old == new or (
        alike and abs(new.width * old.height - new.height * old.width) <= max(old)
    )


class Planner:
    """Takes one canvas to any size. The sizes share the analysis, and the searches."""

    def __init__(self, canvas: Canvas, options: RetargetOptions) -> None:
        self._canvas, self._options = canvas, options
        self._layouts: dict[bool, Layout] = {}
        self._carvings: dict[tuple[Axis, int], Carving] = {}

    def resize(self, size: Size, progress: Progress = ignore) -> Canvas:
        """The canvas at exactly `size`."""
        canvas, options = self._canvas, self._options
        if _same_shape(canvas.size, size):
            even = [Scale(canvas.size, size)] * (size != canvas.size)
            return replace(canvas.bare().then(*even), harm=UNHARMED)
        least, most = sorted(size.length(axis) / canvas.length(axis) for axis in Axis)
        natural = min(max(1, least), most)
        fixed = canvas.protect is not None and natural == 1
        plain = tuple(
            plain_ends(canvas, axis) if self._scene.is_plain else (False, False) for axis in Axis
        )
        goal = Goal(size, natural, fixed, options.crop, plain)
        progress(0.2)
        for plan, terms in self._plans(goal, portion(progress, 0.2, 0.9)):
            start, steps = self._steps(plan, terms)
            harm = assess(self._scene, [*start.steps[len(canvas.steps) :], *steps])
            if steps and not harm.notes:
                break
        if not steps:
            start = forced(canvas, self._scene, goal, options, portion(progress, 0.9, 1))
            harm = assess(self._scene, start.steps[len(canvas.steps) :])
        if options.strict and harm.notes:
            raise SubjectError(f"{', and '.join(harm.notes)}. Add --pad, or ask for another shape.")
        return replace(start.bare().then(*steps), harm=harm)

    @property
    def _scene(self) -> Scene:
        return self._layout(self._options.crop).scene

    def _layout(self, crop: bool) -> Layout:
        if crop not in self._layouts:
            scene = self._scene if self._layouts else Scene.of(self._canvas, self._options)
            self._layouts[crop] = Layout(scene, self._canvas.size, self._canvas.size, crop=crop)
        return self._layouts[crop]

    def _plans(self, goal: Goal, progress: Progress) -> Iterator[tuple[Plan, Goal]]:
        """The cheapest plan; then, for if that harms the subject, those that `pad` allows."""
        yield self._cheapest(goal, progress), goal
        if self._options.pad:
            goal = goal._replace(pads=((True, True),) * 2, fill=self._options.pad_colour or "blur")
            for crop in (goal.crop, False):
                fit = self._layout(crop).fit(goal)
                yield Plan(fit.cost, self._layout(crop), fit), goal._replace(crop=crop)

    def _steps(self, plan: Plan, goal: Goal) -> tuple[Canvas, list[Step]]:
        """What to start from, and the steps from there: none if protection rules the plan out."""
        start = plan.carving.canvas if plan.carving else self._canvas
        if plan.cost == math.inf:
            return start, []
        seams: list[Step] = [plan.carving.step(plan.change)] if plan.carving else []
        size, protect = start.size, start.protect
        for step in seams:
            size, protect = step.after, None if protect is None else step.carry(protect)
        fit = plan.fit._replace(scale=plan.fit.scale * self._canvas.width / start.width)
        rest = steps_of(fit, size, protect, plan.layout.scene.objects.shape, goal)
        return start, [] if rest is None else seams + rest

    def _cheapest(self, goal: Goal, progress: Progress) -> Plan:
        layout, size = self._layout(goal.crop), self._canvas.size
        fit = layout.fit(goal)
        best = Plan(fit.cost, layout, fit)
        long = Axis(size.width * goal.size.height > goal.size.width * size.height)
        excess = size.length(long) * goal.size.length(long.other)
        excess_share = excess / (size.length(long.other) * goal.size.length(long))
        # Seams go out of the side that is too long, or into the other.
        changes = {long: max(1 / excess_share - 1, -0.6), long.other: min(excess_share - 1, 0.5)}
        sketches = []
        for axis, change in changes.items():
            sketch = self._carving(axis, 0)
            for part in _SEAM_SHARES:
                sketches.append(self._with_seams(sketch, change * part, goal, best.cost, ignore))
        hope = min(filter(None, sketches), key=lambda plan: plan.cost, default=None)
        if hope and hope.carving and hope.cost < best.cost:
            axis = hope.carving.axis
            change = hope.change / hope.carving.canvas.length(axis)
            # Seams need be no finer than half a pixel of the result.
            reduction = 1 << max(int(-math.log2(goal.natural)) - 1, 0)
            real = self._with_seams(
                self._carving(axis, reduction), change, goal, best.cost, progress
            )
            if real and real.cost < best.cost:
                return real
        return best

    def _with_seams(
        self, carving: Carving, change: float, goal: Goal, budget: float, progress: Progress
    ) -> Plan | None:
        """The plan with seams for this share of a side, if those are within budget."""
        axis, original = carving.axis, self._canvas.size
        length = carving.canvas.length(axis)
        if not (count := carving.advance(round(abs(change) * length), progress)):
            return None
        count = count if change > 0 else -count
        scene, size, cost = carving.carved(count)
        if cost >= budget:
            return None
        size = original.with_length(axis, round(size.length(axis) * original.length(axis) / length))
        layout = Layout(scene, size, original, crop=goal.crop)
        fit = layout.fit(goal)
        return Plan(cost + fit.cost, layout, fit, carving, count)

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
                else Carving.sketch(self._scene, axis)
            )
        return self._carvings[axis, reduction]
