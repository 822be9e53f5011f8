"""Judge a run's results without knowing which method made them.

`draw` writes blind/sheet-*.jpg, where each row is a numbered job and its results are shuffled and
lettered, and blind-key.json outside that folder. The judge writes a line for each job: its number,
the letters that are fit to publish (or -), and any pair where one is clearly better:

    12 AC
    13 - B>A
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path
from string import ascii_uppercase

from benchmarks.quality import sheets
from benchmarks.quality.jobs import WIDENING
from benchmarks.quality.tables import grouped, judged, markdown


def draw(output, count=None):
    """Sheets of `count` jobs taken at random, or of all."""
    records = judged(json.loads((output / "jobs.json").read_text()))
    jobs = list(grouped(records, "photo", "job").values())
    shuffled = random.Random(0).sample
    key = {
        number: dict(zip(ascii_uppercase, shuffled(row, len(row)), strict=False))
        for number, row in enumerate(shuffled(jobs, len(jobs))[:count], 1)
    }
    rows = (
        [(row["A"]["original"], f"Job {number}: the original")]
        + [(record["picture"], f"\n{number} {letter}") for letter, record in row.items()]
        for number, row in key.items()
    )
    (output / "blind").mkdir(exist_ok=True)
    sheets.save(rows, output / "blind" / "sheet", tile_height=250)
    (output / "blind-key.json").write_text(json.dumps(key))


def tally(key, verdicts):
    """For each method, the results fit to publish, and how often it clearly beats the default."""
    seen, fit, better = Counter(), Counter(), Counter()
    for number, letters, *pairs in map(str.split, filter(str.strip, verdicts.splitlines())):
        row = key[number]
        for letter, record in row.items():
            for jobs in ["all"] + ["widening"] * (record["job"] in WIDENING):
                seen[record["method"], jobs] += 1
                fit[record["method"], jobs] += letter in letters
        for winner, loser in (pair.split(">") for pair in pairs):
            better[row[winner]["method"]] += row[loser]["method"] == "auto"

    def row_of(method):
        shares = (f"{fit[method, jobs]} of {seen[method, jobs]}" for jobs in ("all", "widening"))
        return [method, *shares, better[method]]

    rows = map(row_of, sorted({method for method, _ in seen}))
    return markdown(["Method", "Fit to publish", "When widening", "Clearly beats auto"], rows)


def main():
    parser = argparse.ArgumentParser(
        "python -m benchmarks.quality.blind",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("action", choices=["draw", "tally"])
    parser.add_argument("output", type=Path, help="the folder that a run wrote")
    parser.add_argument("verdicts", type=Path, nargs="*", help="the files to tally")
    parser.add_argument("--count", type=int, help="draw only this many jobs")
    arguments = parser.parse_args()
    if arguments.action == "draw":
        draw(arguments.output, arguments.count)
    else:
        key = json.loads((arguments.output / "blind-key.json").read_text())
        print(tally(key, "\n".join(path.read_text() for path in arguments.verdicts)))


if __name__ == "__main__":
    main()
