"""The jobs that are judged: each picture at the shapes that sites ask for, and RetargetMe's."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from benchmarks.quality import photos, sources
from seamcarve.base.sizes import Box, Request, Size

SHAPES = "1:1", "4:5", "9:16", "16:9", "1200:630", "3:1"
STUDY = sources.SHARED / "retargetme"


class Job(NamedTuple):
    path: Path
    shape: str
    size: Size
    crop: Box | None = None  # That a person made.

    @property
    def name(self):
        return f"{self.path.stem} {self.shape}"

    def read(self):
        return np.asarray(Image.open(self.path).convert("RGB"))


def shaped(folder, group):
    """Those that change a picture's shape by over 5%."""
    for photo in photos.catalogue(folder, group):
        old = Size(*Image.open(photo.path).size)
        for shape in SHAPES:
            new = Request.parse(None, None, shape).only_size(old)
            if new.width * new.height < 0.95 * old.width * old.height:
                yield Job(photo.path, shape, new)


def of_the_study(group):
    """Every other photo is set aside. There are none without ../shared."""
    file = STUDY / "crops.json"
    crops = sorted(json.loads(file.read_text()).items()) if file.exists() else []
    for name, boxes in crops[photos.GROUPS.index(group) :: 2]:
        for box in (Box(*each) for each in boxes):
            yield Job(STUDY / name, f"{box.width}x{box.height}", Size(*box[2:]), box)
