"""The files of a training folder."""

import json
import pickle
import zipfile
from pathlib import Path

import cv2
import numpy as np

from training.targets import ANIMALS


class Photos:
    """The photos of photos.zip, by their names in the manifest."""

    def __init__(self, folder):
        with zipfile.ZipFile(folder / "photos.zip") as archive:
            self._files = {n.removesuffix(".webp"): archive.read(n) for n in archive.namelist()}

    def __iter__(self):
        return iter(self._files)

    def __getitem__(self, name):
        bgr = cv2.imdecode(np.frombuffer(self._files[name], np.uint8), cv2.IMREAD_COLOR)
        return cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB)


def labels(folder):
    """Each photo's labels, with the boxes of animals' heads where those are known."""
    every = load(folder / "labels.pickle")
    for file in (folder / "animal_heads.json", Path(__file__).with_name("animal_heads.json")):
        for name, boxes in json.loads(file.read_text() if file.exists() else "{}").items():
            every.get(name, {})["animal heads"] = boxes
    for name, label in every.items():
        if name.startswith(("flickr_flowers", "clothing")):  # DETR takes a daisy for a bird.
            label["things"][np.isin(label["things"][:, 5], ANIMALS), 5] = 0
    return every


def load(path):
    return pickle.loads(path.read_bytes())


def store(path, value):
    """Whole or not at all, so that a run can be stopped and resumed."""
    partial = path.with_suffix(".partial")
    partial.write_bytes(pickle.dumps(value))
    partial.replace(path)
