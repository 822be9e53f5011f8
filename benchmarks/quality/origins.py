"""Where each pixel of a result came from. This also runs with seamcarve 0.1.0."""

from typing import NamedTuple

import numpy as np


class Result(NamedTuple):
    picture: np.ndarray
    origins: np.ndarray
    """HxWx2 float32: each pixel's x and y in the photo, or NaN for ground that was added."""
    plan: str = ""


def coordinates(shape):
    return np.indices(shape[:2], np.float32)[::-1]


def followed(photo, canvas, paint):
    """The result in a canvas. `paint(step, frames)` treats coordinates as it did the photo."""
    planes, real = list(coordinates(photo.shape)), np.ones(photo.shape[:2], np.uint8)
    for step in canvas.steps:
        planes, real = paint(step, planes), step.carry(real)
    origins = np.dstack(planes)
    origins[real == 0] = np.nan
    changes = ((step, np.subtract(step.after, step.before)) for step in canvas.steps)
    plan = " ".join(f"{type(step).__name__[:4]}{x:+}{y:+}" for step, (x, y) in changes)
    return Result(canvas.frames[0], origins, plan)
