"""ImageMagick's -liquid-rescale, with a record of where each pixel came from."""

import subprocess

import numba
import numpy as np

from benchmarks.quality.origins import Result, coordinates


def liquid_rescale(photo, size):
    """ImageMagick's result, where one side changes."""
    height, width = photo.shape[:2]
    command = ["convert", "-limit", "thread", "1", "-size", f"{width}x{height}", "-depth", "8"]
    command += ["rgb:-", "-liquid-rescale", f"{size[0]}x{size[1]}!", "rgb:-"]
    pixels = subprocess.check_output(command, input=photo.tobytes())
    picture = np.frombuffer(pixels, np.uint8).reshape(size[1], size[0], 3)
    return Result(picture, trace(photo, picture))


def trace(photo, result):
    """The origins of a result with fewer or more pixels in each row, or in each column.

    ImageMagick carries no extra layer, so the pixels are matched by colour.
    """
    if len(result) != len(photo):
        return trace(photo.swapaxes(0, 1), result.swapaxes(0, 1)).swapaxes(0, 1)[..., ::-1]
    before, after = (rgb.astype(np.int32) @ (1 << 16, 1 << 8, 1) for rgb in (photo, result))
    x, y = coordinates(after.shape)
    if after.size < before.size:
        x[:] = _align(before, after)
    else:
        x[:] = [np.interp(x[0], places, range(len(places))) for places in _align(after, before)]
    return np.dstack([x, y])


@numba.njit
def _align(before, after):
    """Where equal colours leave a choice, follow the row above: that is the least distortion."""
    places = np.empty(after.shape, np.int64)
    for y in range(len(after)):
        x = before.shape[1]
        for u in range(after.shape[1] - 1, -1, -1):
            x -= 1
            while x >= 0 and before[y, x] != after[y, u]:
                x -= 1
            if x < 0:
                raise ValueError("the result has pixels that the photo lacks")
            places[y, u] = x
        # Those are the last places that leave room for the rest. Earlier ones may fit better.
        first = 0
        for u in range(after.shape[1]):
            wanted = places[y - 1, u] if y else u * before.shape[1] // after.shape[1]
            for x in range(first, places[y, u]):
                if before[y, x] == after[y, u] and abs(x - wanted) < abs(places[y, u] - wanted):
                    places[y, u] = x
            first = places[y, u] + 1
    return places
