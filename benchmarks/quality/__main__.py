"""Print the quality tables, and write contact sheets and each job's scores to a folder."""

import argparse
import json
from collections import defaultdict
from pathlib import Path

from benchmarks.quality import methods, sheets
from benchmarks.quality.photos import GROUPS, catalogue
from benchmarks.quality.scores import score
from benchmarks.quality.tables import table

ROWS_A_SHEET = 6


def measure(photos, title, chosen, folder):
    """Each job's scores, with its photo, size and method. Contact sheets are written on the way."""
    labels = json.loads(Path(__file__).with_name("labels.json").read_text())
    jobs, rows = [], []
    for photo in photos:
        pixels, known = photo.read(), labels[photo.name]
        rows.append([sheets.labelled(pixels, photo.name, known)])
        for size_name, size in methods.targets(pixels).items():
            for method in chosen:
                result = methods.run(method, pixels, size, folder / "imagemagick")
                scores = score(pixels, result.origins, known)
                jobs.append({"photo": photo.name, "size": size_name, "method": method, **scores})
                if method in sheets.SHOWN:
                    rows[-1].append(sheets.scored(result, method, scores))
    for page, first in enumerate(range(0, len(rows), ROWS_A_SHEET), 1):
        sheets.save(rows[first : first + ROWS_A_SHEET], folder / f"{title}-{page}.jpg")
    return jobs


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    parser.add_argument("packages", type=Path, help="the folder that fetch.sh filled")
    parser.add_argument("folder", type=Path, help="where the sheets go")
    parser.add_argument("--group", action="append", choices=GROUPS, help="repeatable")
    parser.add_argument("--method", action="append", choices=methods.METHODS, help="repeatable")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    everything = catalogue(arguments.packages)
    for title in arguments.group or GROUPS:
        photos = [photo for photo in everything if photo.group == title]
        jobs = measure(photos, title, arguments.method or methods.METHODS, arguments.folder)
        (arguments.folder / f"{title}.json").write_text(json.dumps(jobs, default=float))
        by_method = defaultdict(list)
        for job in jobs:
            by_method[job["method"]].append(job)
        count = len(jobs) // len(by_method)
        print(f"## {title}: {len(photos)} photos, {count} jobs\n\n{table(by_method)}\n", flush=True)


if __name__ == "__main__":
    main()
