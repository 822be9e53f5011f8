"""Gather blind choices between plans, on the tuning group, for `fit`.

`draw` writes sheets as `blind` describes. `keep` adds their verdicts to choices.jsonl.
"""

import argparse
import functools
import itertools
import json
from pathlib import Path

import numpy as np

from benchmarks.quality import blind, jobs
from benchmarks.quality.plans import Geometry, Plans

CHOICES = Path(__file__).with_name("choices.jsonl")
_TRIES, _APART = 30, 0.05


def tuning_jobs(folder):
    return [*jobs.shaped(folder, "tuning"), *jobs.of_the_study("tuning")]


def _persons(job, plans):
    canvas = plans.planner.canvas
    axis = plans.candidates.fitter.long_axis(job.size)
    inside, whole = job.crop.slices[axis], canvas.length(axis)
    return [] if canvas.steps else [Geometry(0, 1, inside.start / whole, inside.stop / whole)]


def _results(job, plans, random, count, spread):
    """Up to `count` plans that are not alike."""
    chosen = []
    varied = itertools.islice(plans.varied(job.size, random, spread), _TRIES)
    for geometry in itertools.chain(_persons(job, plans) if job.crop else [], varied):
        unlike = all(np.abs(np.subtract(geometry, each)).sum() > 2 * _APART for each in chosen)
        if unlike and len(chosen) < count and (candidate := plans.candidate(job.size, geometry)):
            chosen.append(geometry)
            yield plans.pixels(candidate), {"job": job.name, "plan": geometry}


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.quality.choices", description=__doc__)
    parser.add_argument("action", choices=["draw", "keep"])
    parser.add_argument("folder", type=Path, help="the folder that `collect` filled")
    parser.add_argument("output", type=Path, help="the folder for the sheets and their verdicts")
    parser.add_argument("--jobs", type=int, default=300)
    parser.add_argument("--plans", type=int, default=5, help="the most for one job")
    parser.add_argument("--spread", type=float, default=1, help="of the prices' logarithms")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.action == "keep":
        with CHOICES.open("a") as file:
            for records in blind.verdicts(arguments.output):
                plans = [[*each["plan"], each["rank"], int(each["fit"])] for each in records]
                print(json.dumps([records[0]["job"], plans], separators=(",", ":")), file=file)
        return
    random, every = np.random.default_rng(arguments.seed), tuning_jobs(arguments.folder)
    some = [job for job in every if job.crop or random.random() < arguments.jobs / len(every)]
    plans = functools.lru_cache(1)(lambda path: Plans(jobs.Job(path, "", None).read()))
    drawn = (
        (
            job.read(),
            list(_results(job, plans(job.path), random, arguments.plans, arguments.spread)),
        )
        for job in some
    )
    blind.draw(arguments.output, drawn, 300)


if __name__ == "__main__":
    main()
