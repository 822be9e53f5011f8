"""Paste objects onto photos, remove them by each method, and print the median scores."""

import argparse
import itertools
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.quality import photos
from benchmarks.removal.cases import SHAPES, pasted, placed
from benchmarks.removal.methods import METHODS
from benchmarks.removal.scores import scores


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.removal", description=__doc__)
    photos.add_arguments(parser)
    parser.add_argument("--method", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--sheets", type=Path, help="a folder for the results, side by side")
    arguments = parser.parse_args()
    records = {name: [] for name in arguments.method}
    for photo, shape in zip(photos.chosen(arguments), itertools.cycle(SHAPES)):
        ground, labels = photo.read(), photo.labels()
        mask = placed(shape, photo.name, labels.wanted())
        if mask is None:
            continue
        image = pasted(ground, mask)
        results = [METHODS[name](image, mask) for name in records]
        for rows, result in zip(records.values(), results, strict=True):
            rows.append(scores(result, ground, mask, labels.faces))
        if arguments.sheets:
            arguments.sheets.mkdir(parents=True, exist_ok=True)
            sheet = Image.fromarray(np.hstack([image, *results]))
            sheet.save(arguments.sheets / f"{photo.name}.jpg", quality=92)
    first = next(iter(records.values()))
    print(f"| {len(first)} removals | " + " | ".join(first[0]) + " |")
    print("|---" * (1 + len(first[0])) + "|")
    for name, rows in records.items():
        *columns, faces = np.transpose([list(row.values()) for row in rows])
        medians = "{:.1f} | {:.0%} | {:.0%} | {:.0%}".format(*np.median(columns, axis=1))
        print(f"| {name} | {medians} | {faces.sum():.0f} |")


if __name__ == "__main__":
    main()
