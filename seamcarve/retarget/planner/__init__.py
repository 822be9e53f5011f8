"""The method `auto`: seams, a crop, a graded scale and padding, weighed by one cost.

docs/quality.md says what it promises, and `prices` has the weights.
"""

from seamcarve.retarget.planner.planning import Planner, auto
from seamcarve.retarget.planner.scene import Scene

__all__ = ["Planner", "Scene", "auto"]
