"""Many files: find them, name their outputs, refuse clashes, and run the jobs on an Executor."""

from seamcarve.batch.naming import Naming
from seamcarve.batch.planning import Failed, Plan, plan
from seamcarve.batch.running import run_all

__all__ = ["Failed", "Naming", "Plan", "plan", "run_all"]
