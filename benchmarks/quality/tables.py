"""Sum up the records of `running.measure` as Markdown."""

from collections import defaultdict

import numpy as np

from benchmarks.quality.jobs import JOBS, QUARTER

FAULTS = {
    "subject": "Subject cut",
    "distortion": "Distorted",
    "head": "Head cut",
    "lettering": "Lettering cut",
    "bend": "Line bent",
    "stretched": "Stretched",
}


def grouped(records, *keys):
    groups = defaultdict(list)
    for record in records:
        groups[tuple(record[key] for key in keys)].append(record)
    return groups


def judged(records):
    """The records of the jobs that pass or fail."""
    return [record for record in records if record["job"] != QUARTER]


def verdict(record):
    """Each measure that fails, with its value."""
    return ", ".join(f"{fault} {record[fault]:.1%}" for fault in record["faults"]) or "pass"


def summary(records):
    """For each method, the jobs that fail: in all, by size and by reason."""
    sizes = [job for job in JOBS if job != QUARTER]
    rows = []
    for (method,), every in grouped(records, "method").items():
        failed = [record for record in judged(every) if record["faults"]]
        scenes = [record["scene"] for record in every if record["job"] == QUARTER]
        rows.append(
            [method, f"{len(failed)} of {len(judged(every))}"]
            + [sum(record["job"] == job for record in failed) for job in sizes]
            + [sum(fault in record["faults"] for record in failed) for fault in FAULTS]
            + [f"{np.mean(scenes):.1%}" if scenes else "-"]
        )
    return markdown(["Method", "Failed", *sizes, *FAULTS.values(), "Scene kept at 75%"], rows)


def by_job(records):
    """Each method's verdict on each job."""
    methods = [method for (method,) in grouped(records, "method")]
    jobs = grouped(judged(records), "photo", "job").items()
    return markdown(["Photo", "Job", *methods], [[*job, *map(verdict, row)] for job, row in jobs])


def markdown(columns, rows):
    rule = ["---"] + ["---:"] * (len(columns) - 1)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [columns, rule, *rows])
