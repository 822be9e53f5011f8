"""The built-in detector's recall on FairFace, by group, with each crop pasted on an empty scene."""

import argparse
import csv
import io
import zipfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.quality import photos, sheets
from seamcarve.image.raster import Raster
from seamcarve.retarget.subject import analyse

SIDES = 520, 150, 50
SCENE = 900, 600


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.quality.faces", description=__doc__)
    photos.add_arguments(parser)
    parser.add_argument("faces", type=Path, help="a zip of FairFace's crops, with its labels.csv")
    arguments = parser.parse_args()
    empty = [each for each in photos.chosen(arguments) if not each.labels().wanted().any()]
    scenes = [Image.open(each.path).resize(SCENE) for each in empty]
    random, found = np.random.default_rng(0), defaultdict(list)
    with zipfile.ZipFile(arguments.faces) as archive:
        for row in csv.DictReader(io.TextIOWrapper(archive.open("labels.csv"))):
            crop = Image.open(archive.open(row["file"]))
            for side in SIDES:
                scene = scenes[random.integers(len(scenes))].copy()
                corner = random.integers(np.subtract(SCENE, side))
                scene.paste(crop.resize((side, side), Image.Resampling.LANCZOS), corner.tolist())
                heads = analyse(Raster([np.asarray(scene)])).regions.heads
                x, y = ((corner + side / 2) / SCENE * heads.shape[::-1]).astype(int)
                for group in (row["race"], "All"):
                    found[group, side].append(heads[y, x] > 0)
    groups = sorted({group for group, _ in found})
    rows = [[group, *(f"{np.mean(found[group, side]):.0%}" for side in SIDES)] for group in groups]
    print(sheets.markdown(["Group", *(f"{side} pixels" for side in SIDES)], rows))


if __name__ == "__main__":
    main()
