"""The methods `auto` and `crop`: a crop, a graded scale, seams and padding, weighed by one cost.

docs/internals/quality.md says what it promises, and `prices` has the weights.
"""

from seamcarve.retarget.planner.planning import Planner, auto

__all__ = ["Planner", "auto"]
