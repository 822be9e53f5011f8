"""Many files: find them, name their outputs, refuse clashes, and run the jobs on an Executor."""

from seamcarve.batch.planning import Plan, plan
from seamcarve.batch.running import run_all
from seamcarve.job import Failed
from seamcarve.options import Options
from seamcarve.task import Task

__all__ = ["Failed", "Options", "Plan", "Task", "plan", "run_all"]
