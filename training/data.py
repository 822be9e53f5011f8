"""The files of a training folder."""

import pickle
import zipfile

import cv2
import numpy as np

from training import boxes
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
    """Each photo's labels, with its boxes if it has any."""
    every = load(folder / "labels.pickle")
    for name, marked in boxes.read().items():
        every[name]["boxes"] = marked
        every[name]["animal heads"] = [box.tolist() for letter, box in marked if letter == "H"]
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


def fixed(tensor, dtype):
    """As whole numbers, which must fit."""
    whole = tensor.detach().round().numpy()
    if abs(whole).max() > np.iinfo(dtype).max:
        raise OverflowError("a weight is too large for fixed point")
    return whole.astype(dtype)


def save(path, arrays):
    """One record, with a field for each array."""
    fields = [(name, each.dtype, each.shape) for name, each in arrays.items()]
    np.save(path, np.array(tuple(arrays.values()), fields))
