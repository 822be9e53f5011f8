"""Write every picture, at most 900 pixels long, to its group in FOLDER, with its labels."""

import argparse
import json
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.quality import drawn, sources
from benchmarks.quality.photos import Labels, Photo

LONGEST_SIDE = 900
LABELS = Path(__file__).with_name("labels.json")


def reduced(path):
    picture = Image.open(path).convert("RGB")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS, None)
    return picture


def labels_from(entry, size):
    """The labels that an entry of labels.json describes. Later subjects stand in front."""
    subjects = np.zeros(size[::-1], np.uint8)
    for number, outlines in enumerate(entry["subjects"], 1):
        inside = np.zeros(size[::-1], bool)
        for outline in outlines:
            shape = Image.new("1", size)
            ImageDraw.Draw(shape).polygon(outline, 1)
            inside ^= np.asarray(shape)  # An outline within another is a hole.
        subjects[inside] = number
    return Labels(**entry | {"subjects": subjects})


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.quality.collect", description=__doc__)
    parser.add_argument("packages", type=Path, help="the folder that fetch.sh filled")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    entries = json.loads(LABELS.read_text())
    photos = {}

    def write(group, name, labelled):
        if labelled:
            Photo(arguments.folder / group / f"{name}.png").save(*labelled)

    def save(genre):
        aside = sources.set_aside(list(genre))
        for name, labelled in genre.items():
            write("aside" if name in aside else "tuning", name, labelled)

    for genre in sources.GENRES:
        paths = sources.paths(genre, arguments.packages)
        for path in paths:
            # Without the shared photos there are fewer, and each of the rest is in the same group.
            absent = path.is_relative_to(sources.SHARED) and not path.exists()
            picture = None if absent else reduced(path)
            photos[path.stem] = picture and (picture, labels_from(entries[path.stem], picture.size))
        save({path.stem: photos[path.stem] for path in paths})
    for genre, pictures in drawn.genres(photos).items():
        save({f"{genre}-{number}": each for number, each in enumerate(pictures, 1)})
    stamps = arguments.packages / "usr/share/tuxpaint/stamps/vehicles"
    for name, labelled in drawn.wholes(photos, stamps).items():
        write("whole", name, labelled)


if __name__ == "__main__":
    main()
