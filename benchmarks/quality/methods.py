"""The ways of resizing that are compared. Each gives the origins of its result's pixels."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from benchmarks.quality.magick import liquid_rescale
from seamcarve.base.options import Options
from seamcarve.base.sizes import Box, Size
from seamcarve.image.canvas import Canvas
from seamcarve.image.steps import Crop, Scale
from seamcarve.retarget.methods import retarget

OURS = {
    "carve": Options(method="carve"),
    "carve, gradient": Options(method="carve", energy="gradient"),
    "auto, gradient": Options(energy="gradient"),
    "auto": Options(),
}
METHODS = ["scale", "centre crop", "ImageMagick", *OURS]


class Result(NamedTuple):
    picture: np.ndarray
    origins: np.ndarray
    steps: tuple = ()


def targets(photo):
    """The sizes to try, by name. A square photo has nothing to do for 1:1."""
    height, width = photo.shape[:2]
    sizes = {
        "75%": Size(round(0.75 * width), height),
        "50%": Size(round(0.5 * width), height),
        "1:1": Size(min(width, height), min(width, height)),
    }
    return {name: size for name, size in sizes.items() if size != (width, height)}


def run(method, photo, size, cache):
    if method == "ImageMagick":
        origins = liquid_rescale(photo, size, cache)
        x, y = origins.astype(int).transpose(2, 0, 1)
        return Result(photo[y, x], origins)
    canvas = Canvas([photo])
    if method == "scale":
        canvas = canvas.then(Scale(canvas.size, size))
    elif method == "centre crop":
        left, top = ((old - new) // 2 for old, new in zip(canvas.size, size, strict=True))
        canvas = canvas.then(Crop(canvas.size, Box(left, top, *size)))
    else:
        (canvas,) = retarget(canvas, [size], OURS[method])
    return Result(canvas.frames[0], _origins(photo, canvas.steps), canvas.steps)


def _origins(photo, steps):
    origins = np.dstack(np.indices(photo.shape[:2], np.float32)[::-1])
    for step in steps:
        if isinstance(step, Scale):
            # Interpolated, as the pixels are. Copying the nearest would make lines look jagged.
            planes = (Image.fromarray(origins[..., n].copy()) for n in (0, 1))
            origins = np.dstack([plane.resize(step.after, Image.BILINEAR) for plane in planes])
        else:
            origins = step.carry(origins)
    return origins
