"""Many files: find them, name their outputs, refuse clashes, and run the jobs on an Executor."""

from seamcarve.base.options import Options
from seamcarve.base.task import Task
from seamcarve.batch.job import Failed
from seamcarve.batch.planning import Plan, plan
from seamcarve.batch.running import run_all

__all__ = ["Failed", "Options", "Plan", "Task", "plan", "run_all"]
