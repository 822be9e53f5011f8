"""Real objects to remove, with quickly drawn marks. They are model-labelled.

An outline in cases.jsonl is x, y, x, y and so on, in thousandths of the photo's longer side: two
corners of a box, or more of a polygon.
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.quality.jobs import STUDY


class Case(NamedTuple):
    name: str
    kind: str
    pixels: np.ndarray
    mask: np.ndarray


def cases(folder, group):
    """Those whose photos are in `folder`, or among RetargetMe's."""
    for line in Path(__file__).with_name("cases.jsonl").read_text().splitlines():
        row = json.loads(line)
        paths = [*folder.glob(f"*/{row['photo']}.png"), *STUDY.glob(f"{row['photo']}.jpg")]
        if row["group"] == group and paths:
            photo = Image.open(paths[0]).convert("RGB")
            mask = Image.new("1", photo.size)
            pen = ImageDraw.Draw(mask)
            points = [at * max(photo.size) / 1000 for at in row["outline"]]
            (pen.rectangle if len(points) == 4 else pen.polygon)(points, 1)
            name = f"{row['photo']} {row['object']}"
            yield Case(name, row["kind"], np.asarray(photo), np.asarray(mask))
