"""ImageMagick's -liquid-rescale, with a record of where each pixel came from."""

import hashlib
import subprocess

import numba
import numpy as np


def liquid_rescale(photo, size, cache):
    """The origins of ImageMagick's result, where one side shrinks. `cache` is a folder."""
    path = cache / f"{hashlib.sha256(photo.tobytes()).hexdigest()[:16]}-{size[0]}x{size[1]}.npz"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(path, _traced(photo, size))
    return np.load(path)["arr_0"].astype(np.float32)


def _traced(photo, size):
    height, width = photo.shape[:2]
    command = ["convert", "-limit", "thread", "1", "-size", f"{width}x{height}", "-depth", "8"]
    command += ["rgb:-", "-liquid-rescale", f"{size[0]}x{size[1]}!", "rgb:-"]
    done = subprocess.run(command, input=photo.tobytes(), stdout=subprocess.PIPE, check=True)
    return trace(photo, np.frombuffer(done.stdout, np.uint8).reshape(size[1], size[0], 3))


def trace(photo, result):
    """The origins of a result that lacks some pixels of each row, or of each column.

    ImageMagick carries no extra layer, so the pixels are matched by colour.
    """
    if len(result) != len(photo):
        return trace(photo.swapaxes(0, 1), result.swapaxes(0, 1)).swapaxes(0, 1)[..., ::-1]
    before, after = (rgb.astype(np.int32) @ (1 << 16, 1 << 8, 1) for rgb in (photo, result))
    return np.dstack([_align(before, after), np.indices(after.shape)[0]]).astype(np.int16)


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
