"""Take a canvas to a size by the cheapest plan. Only that one touches its pixels."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from seamcarve.base.errors import SubjectError
from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, ignore, portion, share
from seamcarve.base.sizes import Size
from seamcarve.image.canvas import Canvas, Step
from seamcarve.image.steps import Scale
from seamcarve.retarget.planner.candidates import Candidates, Plan
from seamcarve.retarget.planner.harm import UNHARMED, assess
from seamcarve.retarget.planner.scene import Scene
from seamcarve.retarget.planner.steps import steps_of


def auto(
    canvas: Canvas, sizes: Sequence[Size], options: RetargetOptions, progress: Progress = ignore
) -> Iterator[Canvas]:
    """The canvas at each size in turn. Each is what it would be if it were the only size."""
    planner = Planner(canvas, options)
    for part, size in enumerate(sizes):
        yield planner.resize(size, share(progress, part, len(sizes)))


class Planner:
    """Takes one canvas to any size. It is analysed once, when its shape first has to change.

    Given the `scene` of a larger copy, it foretells what would become of that.
    """

    def __init__(
        self, canvas: Canvas, options: RetargetOptions, scene: Scene | None = None
    ) -> None:
        self._canvas, self._options, self._scene = canvas, options, scene
        self._candidates: Candidates | None = None

    def resize(self, size: Size, progress: Progress = ignore) -> Canvas:
        """The canvas at exactly `size`."""
        canvas, options = self._canvas, self._options
        if _same_shape(canvas.size, size):
            even = [Scale(canvas.size, size)] * (size != canvas.size)
            return replace(canvas.bare().then(*even), harm=UNHARMED)
        self._scene = scene = self._scene or Scene.of(canvas, options)
        self._candidates = candidates = self._candidates or Candidates(canvas, options, scene)
        progress(0.2)
        goal, done = candidates.goal(size), len(canvas.steps)
        for plan in candidates.plans(goal, portion(progress, 0.2, 0.9)):
            start, steps = self._steps(plan)
            harm = assess(scene, [*start.steps[done:], *steps])
            if steps and not harm.notes:
                break
        if not steps:
            from seamcarve.retarget.planner.forcing import forced

            start = forced(canvas, scene, goal, options, portion(progress, 0.9, 1))
            harm = assess(scene, start.steps[done:])
        if options.strict and harm.notes:
            advice = "Protect less" if options.pad else "Add --pad"
            raise SubjectError(f"{', and '.join(harm.notes)}. {advice}, or ask for another shape.")
        return replace(start.bare().then(*steps), harm=harm)

    def _steps(self, plan: Plan) -> tuple[Canvas, list[Step]]:
        """What to start from, and the steps from there: none if protection rules the plan out."""
        start = plan.carving.canvas if plan.carving else self._canvas
        if plan.cost == math.inf:
            return start, []
        seams: list[Step] = [plan.carving.step(plan.change)] if plan.carving else []
        size, protect = start.size, start.protect
        for step in seams:
            size, protect = step.after, None if protect is None else step.carry(protect)
        fit = plan.fit._replace(scale=plan.fit.scale * self._canvas.width / start.width)
        rest = steps_of(fit, size, protect)
        return start, [] if rest is None else seams + rest


def _same_shape(old: Size, new: Size) -> bool:
    """Whether both sides change alike, but for rounding."""
    alike = (new.width - old.width) * (new.height - old.height) > 0
    skew = abs(new.width * old.height - new.height * old.width)
    return old == new or (alike and skew <= max(old))
