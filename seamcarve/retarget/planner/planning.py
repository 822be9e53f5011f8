"""Take a canvas to a size by the cheapest plan. Only that one touches its pixels."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from seamcarve.base.errors import SubjectError
from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, ignore, portion, share
from seamcarve.base.sizes import Size
from seamcarve.image.canvas import Canvas, Harm, Step
from seamcarve.image.steps import Scale
from seamcarve.retarget.planner.candidates import Candidate, Candidates
from seamcarve.retarget.planner.harm import UNHARMED, assess
from seamcarve.retarget.planner.pixels import steps_of
from seamcarve.retarget.planner.scene import Scene


class _Plan(NamedTuple):
    start: Canvas
    steps: list[Step]
    harm: Harm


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
        if size == canvas.size:
            return replace(canvas.bare(), harm=UNHARMED)
        if _same_shape(canvas.size, size):
            return replace(canvas.bare().then(Scale(canvas.size, size)), harm=UNHARMED)
        self._scene = scene = self._scene or Scene.of(canvas, options)
        self._candidates = candidates = self._candidates or Candidates(canvas, options, scene)
        progress(0.2)
        goal, best = candidates.goal(size), None
        for candidate in candidates.in_order(goal, portion(progress, 0.2, 0.9)):
            plan = self._in_pixels(candidate, scene)
            if plan and not plan.harm.notes:
                best = plan
                break
            best = best or plan
        if not best:
            from seamcarve.retarget.planner.forcing import forced

            result = forced(canvas, scene, goal, options, portion(progress, 0.9, 1))
            best = _Plan(result, [], assess(scene, result.steps[len(canvas.steps) :]))
        if options.strict and best.harm.notes:
            advice = "Protect less" if goal.fixed else "Add --pad"
            harms = ", and ".join(best.harm.notes)
            raise SubjectError(f"{harms}. {advice}, or ask for another shape.")
        return replace(best.start.bare().then(*best.steps), harm=best.harm)

    def _in_pixels(self, candidate: Candidate, scene: Scene) -> _Plan | None:
        """None if protection rules it out."""
        if candidate.cost == math.inf:
            return None
        carving = candidate.carving
        start = carving.canvas if carving else self._canvas
        seams: list[Step] = [carving.step(candidate.change)] if carving else []
        size, protect = start.size, start.protect
        for step in seams:
            size, protect = step.after, None if protect is None else step.carry(protect)
        fit = candidate.fit._replace(scale=candidate.fit.scale * self._canvas.width / start.width)
        if (rest := steps_of(fit, size, protect)) is None:
            return None
        earlier = start.steps[len(self._canvas.steps) :]
        return _Plan(start, seams + rest, assess(scene, [*earlier, *seams, *rest]))


def _same_shape(old: Size, new: Size) -> bool:
    """Whether both sides change alike, but for rounding."""
    alike = (new.width - old.width) * (new.height - old.height) > 0
    skew = abs(new.width * old.height - new.height * old.width)
    return alike and skew <= max(old)
