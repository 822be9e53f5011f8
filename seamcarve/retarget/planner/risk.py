"""How likely an editor is to reject a plan, and what to tell the user if that is likely."""

import math
from collections.abc import Mapping

from seamcarve.base.errors import SubjectError
from seamcarve.base.options import RetargetOptions
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.fitting import cost_of

STRAINED = "the ground is visibly strained"
# What can go wrong, and the terms that measure it. The rest are matters of taste.
CAUSES = {
    "a face is cut": ("face cut", "eyes lost"),
    "the subject is cut, or crowded": ("doubt", "object lost", "worst cut", "jammed"),
    "one of the subjects is left out": ("object gone",),
    "lettering is cut or left out": ("lettering lost", "lettering cut"),
    "some of what you marked is cropped": ("marked lost", "marked cut", "focus lost", "focus cut"),
    STRAINED: ("strain", "overstrain", "search", "sheared lines", "splice"),
    "the subject is out of shape": ("bend", "spoilt"),
}


def costs_by_cause(terms: Mapping[str, float]) -> dict[str, float]:
    return {
        cause: cost_of({name: terms.get(name, 0) for name in names})
        for cause, names in CAUSES.items()
    }


def cost_of_harm(terms: Mapping[str, float]) -> float:
    return sum(costs_by_cause(terms).values())


def risk_of(terms: Mapping[str, float]) -> float:
    odds = cost_of_harm(terms) - prices.EVEN_ODDS
    return round(0.5 + 0.5 * math.tanh(odds / 2), 3)


def warning(terms: Mapping[str, float], options: RetargetOptions) -> str:
    """The greatest cause, any other that is much in itself, and the way out."""
    costs = costs_by_cause(terms)
    first, *rest = sorted(costs, key=costs.__getitem__, reverse=True)
    causes = [first, *(each for each in rest if costs[each] > prices.EVEN_ODDS / 3)]
    return f"{', and '.join(causes)}; {way_out(options)}"


def refusal(fault: str, options: RetargetOptions) -> SubjectError:
    """What `strict` raises."""
    advice = way_out(options)
    return SubjectError(f"{fault}. {advice[0].upper()}{advice[1:]}.")


def way_out(options: RetargetOptions) -> str:
    ways = {
        "add --focus to say what matters": options.crop and options.focus is None,
        "drop --no-crop": not options.crop,
        "add --pad blur to keep the subject whole": options.method == "auto" and not options.pad,
    }
    return ", or ".join(way for way, helps in ways.items() if helps) or "ask for another shape"
