"""Pass or fail each job for each method. Print a summary, and write the rest to a folder."""

import argparse
import json
from pathlib import Path

from benchmarks.quality import jobs, methods, photos, running, sheets, tables
from benchmarks.quality.released import Released


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.quality", description=__doc__)
    photos.add_arguments(parser)
    parser.add_argument("output", type=Path, help="where jobs.md, jobs.json and the sheets go")
    parser.add_argument("--job", nargs="+", choices=jobs.JOBS, default=jobs.JOBS, metavar="JOB")
    every = [*methods.OURS, *methods.PEERS]
    parser.add_argument("--method", nargs="+", choices=every, default=["auto", *methods.PEERS])
    parser.add_argument("--sheets", action="store_true", help="draw every job")
    parser.add_argument(
        "--worst", type=int, default=10, metavar="N", help="draw the first method's worst failures"
    )
    arguments = parser.parse_args()
    output, store = arguments.output, arguments.folder / "peers"
    output.mkdir(parents=True, exist_ok=True)
    records = []
    with Released(arguments.folder) as old:
        for photo in photos.chosen(arguments):
            records += running.measure(photo, arguments.job, arguments.method, store, output, old)
    print(tables.summary(records), flush=True)
    (output / "jobs.json").write_text(json.dumps(records))
    (output / "jobs.md").write_text(tables.by_job(records) + "\n")
    sheets.contact(sheets.worst(records, arguments.method[0], arguments.worst), output / "worst")
    if arguments.sheets:
        sheets.contact(records, output / "sheet")


if __name__ == "__main__":
    main()
