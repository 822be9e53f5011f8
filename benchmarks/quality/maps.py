"""Score the importance maps against the labels: faces found, subject missed and false area."""

import argparse
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

import seamcarve
from benchmarks.quality import photos, released, sheets, tables
from seamcarve.image.pixels import spread
from seamcarve.image.raster import Raster
from seamcarve.retarget.subject import analyse

MAPS = ["0.1.0", "auto", "model"]
# A map is coarse, so what lies within this share of the longer side from a label is not false.
MARGIN = 0.02
# Missed, false and rightly marked, as tints.
TINTS = np.array([(255, 0, 0), (0, 80, 255), (0, 255, 0)])


def found(name, pixels, old):
    """The subject's mask, and a grid of the faces."""
    if name == "0.1.0":
        return old(released.subject, pixels)
    options = {"subject": "model"} if name == "model" else {}
    return seamcarve.subject_mask(pixels, **options), analyse(Raster([pixels])).heads


def allowed(labels):
    """Where a mark is not false."""
    wanted = labels.wanted()
    for left, top, right, bottom in labels.faces:
        wanted[top:bottom, left:right] = True
    return ndimage.maximum_filter(wanted, 2 * round(MARGIN * max(wanted.shape)) + 1)


def score(mask, faces, labels):
    """Counts and shares for one photo. Each subject counts alike, however small it is."""
    faces = spread(faces, mask.shape)
    numbers = np.unique(labels.subjects)
    missed = 1 - ndimage.mean(mask, labels.subjects, numbers[numbers > 0])
    blobs, count = ndimage.label(faces)
    true = {blob for box in (*labels.faces, *labels.heads) for blob in _in(blobs, box).flat}
    return {
        "faces": [faces[(t + b) // 2, (x + r) // 2] for x, t, r, b in labels.faces],
        "false faces": count - len(true - {0}),
        "missed": [missed.mean()] if len(missed) else [],
        "lettering": [_in(mask, box).mean() > 0.5 for box in labels.lettering],
        "false": (mask & ~allowed(labels)).mean(),
    }


def _in(grid, box):
    left, top, right, bottom = box
    return grid[top:bottom, left:right]


def row(name, scores):
    faces, lettering, missed = (
        [value for each in scores for value in each[key]]
        for key in ("faces", "lettering", "missed")
    )
    return [
        name,
        f"{sum(faces)} of {len(faces)}",
        sum(each["false faces"] for each in scores),
        f"{sum(lettering)} of {len(lettering)}",
        f"{np.mean(missed):.1%}" if missed else "-",
        f"{np.mean([each['false'] for each in scores]):.1%}",
    ]


def tinted(pixels, mask, labels):
    wanted, picture = labels.wanted(), pixels.copy()
    for part, tint in zip((wanted & ~mask, mask & ~wanted, mask & wanted), TINTS, strict=True):
        picture[part] = (picture[part] + tint) // 2
    return Image.fromarray(picture)


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.quality.maps", description=__doc__)
    photos.add_arguments(parser)
    parser.add_argument("--map", nargs="+", choices=MAPS, default=MAPS[:2])
    parser.add_argument("--sheets", type=Path, help="a folder for sheets: red missed, blue false")
    arguments = parser.parse_args()
    scores, tiles = {name: [] for name in arguments.map}, []
    with released.Released(arguments.folder) as old:
        for photo in photos.chosen(arguments):
            pixels, labels = photo.read(), photo.labels()
            for name in arguments.map:
                mask, faces = found(name, pixels, old)
                scores[name].append(score(mask, faces, labels))
                if arguments.sheets:
                    path = arguments.sheets / "pictures" / f"{photo.name}-{name}.jpg"
                    path.parent.mkdir(parents=True, exist_ok=True)
                    tinted(pixels, mask, labels).save(path)
                    tiles.append((path, f"{photo.name}\n{name}"))
    columns = ["Map", "Faces found", "False faces", "Lettering found", "Subject missed"]
    print(tables.markdown([*columns, "False area"], [row(*each) for each in scores.items()]))
    if arguments.sheets:
        rows = (tiles[first : first + 6] for first in range(0, len(tiles), 6))
        sheets.save(rows, arguments.sheets / "maps", tile_height=130)


if __name__ == "__main__":
    main()
