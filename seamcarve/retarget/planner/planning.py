"""Take a canvas to a size by the cheapest plan. Only that one touches its pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from seamcarve.base.errors import MaskError
from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, ignore, portion, share
from seamcarve.base.sizes import Shares, Size
from seamcarve.image.canvas import Canvas, Harm, Step
from seamcarve.image.steps import Scale
from seamcarve.retarget.planner import prices, risk
from seamcarve.retarget.planner.bars import inside_bars, within
from seamcarve.retarget.planner.candidates import Candidate, Candidates
from seamcarve.retarget.planner.harm import assess
from seamcarve.retarget.planner.pixels import steps_of
from seamcarve.retarget.planner.scene import Scene

_UNHARMED = Harm(1.0, 0.0, 0.0, ())
_NO_MARKS = "the subject map marks nothing"


class Plan(NamedTuple):
    start: Canvas
    steps: list[Step]
    harm: Harm
    faults: list[str]  # What `strict` fails, and `pad` pads.

    def carried_out(self) -> Canvas:
        return replace(self.start.bare().then(*self.steps), harm=self.harm)


def auto(
    canvas: Canvas, sizes: Sequence[Size], options: RetargetOptions, progress: Progress = ignore
) -> Iterator[Canvas]:
    """The canvas at each size in turn. Each is what it would be if it were the only size."""
    planner = Planner(canvas, options)
    for part, size in enumerate(sizes):
        plan = planner.plan(size, share(progress, part, len(sizes)))
        if part == len(sizes) - 1:
            del planner  # A search's tables are larger than the picture.
        yield plan.carried_out()


class Planner:
    """Takes one canvas to any size. It is analysed once, when its shape first has to change.

    Given the planner of a `larger` copy, it foretells what that would do.
    """

    def __init__(
        self, canvas: Canvas, options: RetargetOptions, larger: "Planner | None" = None
    ) -> None:
        self._original, self._options, self._larger = canvas, options, larger
        self._unmarked = canvas.subject is not None and not canvas.subject.any()
        if self._unmarked and options.strict:
            raise MaskError(f"{_NO_MARKS}. Paint the subject white on black, or drop --subject.")

    @cached_property
    def canvas(self) -> Canvas:
        """Without its bars."""
        original = self._original
        return within(original, self.inside) if self.inside else original

    @cached_property
    def inside(self) -> Shares | None:
        """What is within the bars, if there are any."""
        if self._larger:
            return self._larger.inside
        return inside_bars(self._original) if self._options.crop else None

    @cached_property
    def scene(self) -> Scene:
        return self._larger.scene if self._larger else Scene.of(self.canvas, self._options)

    @cached_property
    def candidates(self) -> Candidates:
        return Candidates(self.canvas, self._options, self.scene)

    def resize(self, size: Size, progress: Progress = ignore) -> Canvas:
        """The canvas at exactly `size`."""
        return self.plan(size, progress).carried_out()

    def plan(self, size: Size, progress: Progress) -> Plan:
        plan = self._scaled(self._original, size) or self._scaled(self.canvas, size)
        plan = plan or self._best(size, progress)
        if self._options.strict and plan.faults:
            raise risk.refusal(", and ".join(plan.faults), self._options)
        return plan

    def in_pixels(self, candidate: Candidate) -> Plan | None:
        """None if protection rules it out."""
        carving = candidate.carving
        start = carving.canvas if carving else self.canvas
        seams: list[Step] = [carving.step(candidate.seams)] if carving else []
        size, protect = start.size, start.protect
        for step in seams:
            size, protect = step.after, None if protect is None else step.carry(protect)
        fit = candidate.fit._replace(scale=candidate.fit.scale * self.canvas.width / start.width)
        rest = steps_of(fit, size, protect)
        return None if rest is None else self._assessed(start, seams + rest, fit.terms)

    def _scaled(self, canvas: Canvas, size: Size) -> Plan | None:
        """The plan for a size that needs no change of shape."""
        if size == canvas.size:
            return Plan(canvas, [], _UNHARMED, [])
        alike = _same_shape(canvas.size, size)
        return Plan(canvas, [Scale(canvas.size, size)], _UNHARMED, []) if alike else None

    def _best(self, size: Size, progress: Progress) -> Plan:
        goal, best = self.candidates.goal(size), None
        progress(0.2)
        for candidate in self.candidates.in_order(goal, portion(progress, 0.2, 0.9)):
            plan = candidate and self.in_pixels(candidate)
            # What `strict` lets go can still be a figure's feet.
            if plan and not plan.faults and (plan.harm.kept or 0) >= 1 - prices.GRAZE:
                return plan
            best = best or plan
        if best:
            return best
        from seamcarve.retarget.planner.forcing import forced

        last = portion(progress, 0.9, 1)
        return self._assessed(forced(self.canvas, self.scene, goal, self._options, last), [], None)

    def _assessed(self, start: Canvas, steps: list[Step], terms: dict[str, float] | None) -> Plan:
        """`terms` are those that the plan was chosen by. One that was forced has none."""
        every = [*start.steps[len(self.canvas.steps) :], *steps]
        kept, distortion, faults, seen = assess(self.scene, every, self.canvas.subject)
        if terms is None:
            terms = seen
        else:  # Only pixels can tell these for sure.
            terms = terms | {name: seen[name] for name in ("bend", "marked cut")}
        chance, costs = risk.risk_of(terms), risk.costs_by_cause(terms)
        if chance > 0.5 and 2 * costs[risk.STRAINED] > sum(costs.values()):
            faults.append(risk.STRAINED)
        notes = [risk.warning(terms, self._options)] * (chance > 0.5) + [_NO_MARKS] * self._unmarked
        return Plan(start, steps, Harm(kept, distortion, chance, tuple(notes)), faults)


def _same_shape(old: Size, new: Size) -> bool:
    """Whether both sides change alike, but for rounding."""
    alike = (new.width - old.width) * (new.height - old.height) > 0
    skew = abs(new.width * old.height - new.height * old.width)
    return alike and skew <= max(old)
