"""The benchmark's pictures and their labels, in the folder that `collect` fills."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

GROUPS = ("tuning", "aside", "whole")


class Labels(NamedTuple):
    """Boxes are rows of left, top, right and bottom, and lines are rows of x0, y0, x1 and y1."""

    subjects: np.ndarray
    """HxW uint8: 0 for the ground, and a number from 1 for each subject."""
    faces: np.ndarray = ()
    """Every human face, a bystander's too."""
    heads: np.ndarray = ()
    """The subjects' heads, an animal's too."""
    lettering: np.ndarray = ()
    lines: np.ndarray = ()

    def wanted(self) -> np.ndarray:
        """HxW bool: the subjects, their heads and the lettering."""
        mask = self.subjects > 0
        for left, top, right, bottom in (*self.heads, *self.lettering):
            mask[top:bottom, left:right] = True
        return mask


@dataclass(frozen=True)
class Photo:
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    def read(self) -> np.ndarray:
        return np.asarray(Image.open(self.path))

    def labels(self) -> Labels:
        with np.load(self._labels_path) as file:
            return Labels(**file)

    def save(self, picture: Image.Image, labels: Labels) -> None:
        for path in (self.path, self._labels_path):
            path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(self.path, compress_level=1)
        np.savez_compressed(self._labels_path, **labels._asdict())

    @property
    def _labels_path(self) -> Path:
        return self.path.parents[1] / "labels" / f"{self.name}.npz"


def catalogue(folder: Path, group: str, patterns=("*",)) -> list[Photo]:
    paths = {path for each in patterns for path in Path(folder, group).glob(f"{each}.png")}
    if not paths:
        raise SystemExit(f"No such pictures in {Path(folder, group)}. Run `collect` first.")
    return [Photo(path) for path in sorted(paths)]


def add_arguments(parser) -> None:
    """The arguments that choose pictures, for `chosen`."""
    parser.add_argument("folder", type=Path, help="the folder that `collect` filled")
    parser.add_argument("--group", choices=GROUPS, default="tuning")
    parser.add_argument("--photo", nargs="+", default=["*"], help="names, or patterns with *")


def chosen(arguments) -> list[Photo]:
    return catalogue(arguments.folder, arguments.group, arguments.photo)
