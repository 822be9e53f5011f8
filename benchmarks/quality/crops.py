"""The peers that only scale and crop."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.quality.origins import Result, coordinates


def scale(photo, size):
    return _window(photo, size, (0, 0), photo.shape[1::-1])


def centre_crop(photo, size):
    extent, spare = _cover(photo, size)
    return _window(photo, size, spare / 2, extent)


def smartcrop(photo, size):
    """libvips' result. It does not say where it cropped, so the picture is slid until it fits."""
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "in.ppm"), Path(folder, "out.ppm")
        Image.fromarray(photo).save(source)
        options = ["--size", f"{size[0]}x{size[1]}", "--smartcrop", "attention", "-o", result]
        subprocess.run(["vipsthumbnail", source, *options], check=True)
        picture = np.asarray(Image.open(result))
    extent, spare = _cover(photo, size)
    x, y = np.meshgrid(*(np.linspace(0, side - 1, 60).astype(int) for side in size))
    seen, points = picture[y, x].astype(int), (np.dstack([x, y]) + 0.5) * extent / size

    def mismatch(corner):
        x, y = (points + corner).astype(int).transpose(2, 0, 1)
        return np.abs(photo[y, x] - seen).sum()

    corner = min(np.linspace((0, 0), spare, round(spare.max()) + 1), key=mismatch)
    return _window(photo, size, corner, extent)._replace(picture=picture)


def _cover(photo, size):
    """The largest window of the result's shape, and how much of each side it leaves."""
    whole = np.array(photo.shape[1::-1])
    extent = np.minimum(np.multiply(size, (whole / size).min()), whole)
    return extent, whole - extent


def _window(photo, size, corner, extent):
    box = (*corner, *np.add(corner, extent))
    picture = Image.fromarray(photo).resize(size, Image.Resampling.LANCZOS, box)
    origins = (np.dstack(coordinates(size[::-1])) + 0.5) * np.divide(extent, size) + corner - 0.5
    return Result(np.asarray(picture), origins.astype(np.float32))
