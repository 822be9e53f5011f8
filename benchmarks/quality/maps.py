"""Score the detectors against the labels: faces found, subject missed and false area."""

import argparse
from pathlib import Path

import numpy as np
from scipy import ndimage

from benchmarks.quality import photos, sheets
from seamcarve.image.pixels import spread
from seamcarve.image.raster import Raster
from seamcarve.retarget.subject import analyse, detectors

DETECTORS = {"built-in": detectors.built_in, "model": detectors.model}
# A map is coarse, so what lies within this share of the longer side from a label is not false.
MARGIN = 0.02
# Missed, false and rightly marked, as tints.
TINTS = np.array([(255, 0, 0), (0, 80, 255), (0, 255, 0)])
_WHOLE = 0.9


def allowed(labels):
    """Where a mark is not false."""
    wanted = labels.wanted()
    for left, top, right, bottom in labels.faces:
        wanted[top:bottom, left:right] = True
    return ndimage.maximum_filter(wanted, 2 * round(MARGIN * max(wanted.shape)) + 1)


def score(regions, labels):
    """Lists of verdicts and of shares, for one photo. Each subject counts alike, however small."""
    mask, objects, heads = (
        spread(each, labels.subjects.shape) for each in (regions.subject, *regions[:2])
    )
    subjects = [labels.subjects == n for n in np.unique(labels.subjects) if n]
    true = {head for box in (*labels.faces, *labels.heads) for head in np.unique(_in(heads, box))}
    animals = [box for box in labels.heads if not any(_holds(box, face) for face in labels.faces)]

    def found(boxes):
        return [heads[(t + b) // 2, (x + r) // 2] > 0 for x, t, r, b in boxes]

    def whole(subject):
        return np.bincount(objects[subject], minlength=2)[1:].max() > _WHOLE * subject.sum()

    return {
        "Faces found": found(labels.faces),
        "Other heads found": found(animals),
        "False heads": [heads.max() - len(true - {0})],
        "Lettering found": [_in(mask, box).mean() > 0.5 for box in labels.lettering],
        "Subjects in one piece": [whole(each) for each in subjects],
        "Subject missed": [np.mean([1 - mask[each].mean() for each in subjects])]
        if subjects
        else [],
        "False area": [(mask & ~allowed(labels)).mean()],
    }


def _in(grid, box):
    left, top, right, bottom = box
    return grid[top:bottom, left:right]


def _holds(box, inner):
    return all(box[n] <= (inner[n] + inner[n + 2]) / 2 <= box[n + 2] for n in (0, 1))


def summary(scores):
    """Each measure over all the photos."""
    row = {}
    for name in scores[0]:
        values = np.array([value for each in scores for value in each[name]])
        if values.dtype == bool or not len(values):
            row[name] = f"{int(values.sum())} of {len(values)}"
        else:
            row[name] = values.sum() if values.dtype.kind == "i" else f"{values.mean():.1%}"
    return row


def tinted(pixels, mask, labels):
    wanted, picture = labels.wanted(), pixels.copy()
    for part, tint in zip((wanted & ~mask, mask & ~wanted, mask & wanted), TINTS, strict=True):
        picture[part] = (picture[part] + tint) // 2
    return picture


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.quality.maps", description=__doc__)
    photos.add_arguments(parser)
    parser.add_argument("--detector", nargs="+", choices=DETECTORS, default=list(DETECTORS))
    parser.add_argument("--sheets", type=Path, help="a folder for sheets: red missed, blue false")
    arguments = parser.parse_args()
    scores, tiles = {name: [] for name in arguments.detector}, []
    for photo in photos.chosen(arguments):
        pixels, labels = photo.read(), photo.labels()
        for name in arguments.detector:
            regions = analyse(Raster([pixels]), DETECTORS[name]).regions
            scores[name].append(score(regions, labels))
            if arguments.sheets:
                picture = tinted(pixels, spread(regions.subject, pixels.shape), labels)
                tiles.append((sheets.fitted(picture, 205, 140), photo.name[:14]))
    rows = {name: summary(each) for name, each in scores.items()}
    columns = next(iter(rows.values()))
    print(sheets.markdown(["Detector", *columns], [[n, *row.values()] for n, row in rows.items()]))
    for first in range(0, len(tiles), 42):
        arguments.sheets.mkdir(parents=True, exist_ok=True)
        sheets.sheet(tiles[first : first + 42]).save(arguments.sheets / f"maps-{first // 42}.jpg")


if __name__ == "__main__":
    main()
