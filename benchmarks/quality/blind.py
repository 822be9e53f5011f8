"""Sheets for a judge who does not know what made each result, and the verdicts that come back.

Each job has a numbered sheet or two, with the original and its results, shuffled and lettered. The
judge writes a line for it: the number, then the letters from best to worst, with = between equals
and | after the last that is fit to publish.

    12 C A=D | B
    13 | B A
"""

import json
import random
import re
from string import ascii_uppercase

import numpy as np

from benchmarks.quality import sheets

_PAGE = 920  # pixels high


def draw(folder, jobs, height):
    """`jobs` are pairs: an original, and a list of its results with a record of each.

    Results are shown `height` pixels high. The key goes beside the sheets' folder, not in it.
    """
    (folder / "sheets").mkdir(parents=True)
    shuffled, key = random.Random(0).sample, {}
    for number, (original, results) in enumerate(jobs, 1):
        lettered = dict(zip(ascii_uppercase, shuffled(results, len(results)), strict=False))
        key[number] = {letter: record for letter, (_, record) in lettered.items()}
        pages = [[(sheets.fitted(original, 450, 300), f"Job {number}: the original")]]
        for letter, (pixels, _) in lettered.items():
            tile = sheets.fitted(pixels, 3 * height, height), f"{number} {letter}"
            if sheets.sheet([*pages[-1], tile]).height > _PAGE:
                pages.append([])
            pages[-1].append(tile)
        for page, tiles in enumerate(pages, 1):
            sheets.sheet(tiles).save(folder / "sheets" / f"{number:03}-{page}.jpg", quality=92)
    (folder / "key.json").write_text(json.dumps(key))


def verdicts(folder):
    """For each job in the folder's verdicts*.txt: its records, with "fit" and "rank" added."""
    key = json.loads((folder / "key.json").read_text())
    for file in sorted(folder.glob("verdicts*.txt")):
        for line in filter(str.strip, file.read_text().splitlines()):
            number, *places = line.replace("|", " | ").split()
            if sorted(re.findall("[A-Z|]", line)) != [*key[number], "|"]:
                raise SystemExit(f"{file}: {line!r} needs each letter once, and one |.")
            yield [
                key[number][letter] | {"fit": rank < places.index("|"), "rank": rank}
                for rank, place in enumerate(places)
                for letter in re.findall("[A-Z]", place)
            ]


def tally(folder):
    """A row for each method. Preference is over the person's crop, or else over the default."""
    jobs = [{each["method"]: each for each in records} for records in verdicts(folder)]
    rival = "person" if "person" in jobs[0] else "auto"

    def count(flags):
        return f"{sum(flags)} of {len(flags)}" if flags else "-"

    def row(name):
        ours = [each[name] for each in jobs]
        leads = [each[rival]["rank"] - each[name]["rank"] for each in jobs]
        risky = [
            [r["risk"] > 0.5 for r in ours if r["fit"] == fit and r["risk"] is not None]
            for fit in (False, True)
        ]
        better, same, worse = (sum(np.sign(leads) == way) for way in (1, 0, -1))
        return [
            name,
            count([r["fit"] for r in ours]),
            f"{better}, {same}, {worse}",
            *map(count, risky),
        ]

    columns = (
        "Fit to publish",
        f"Better than {rival}, same, worse",
        "Unfit with risk over 0.5",
        "Fit with it",
    )
    return sheets.markdown(["Method", *columns], map(row, sorted(jobs[0])))
