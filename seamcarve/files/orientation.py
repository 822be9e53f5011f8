"""EXIF's eight orientations."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from seamcarve.files.picture import Picture
from seamcarve.image.pixels import Array

T = TypeVar("T")
_BAND = 64  # rows transposed at a time, so that they stay in the cache


def upright_pair(across: T, down: T, orientation: int) -> tuple[T, T]:
    """A stored width and height, or the like, as a viewer sees them."""
    return (down, across) if orientation >= 5 else (across, down)


def turn_upright(picture: Picture, orientation: int) -> Picture:
    if orientation == 1:
        return picture
    dpi = picture.metadata.dpi
    metadata = picture.metadata._replace(dpi=dpi and upright_pair(*dpi, orientation))
    frames = [_turn(frame, orientation) for frame in picture.frames]
    # Turned, 4:2:2 has its full chroma across, which only 4:4:4 keeps.
    subsampling = (
        "444" if orientation >= 5 and picture.subsampling == "422" else picture.subsampling
    )
    return replace(picture, frames=frames, metadata=metadata, subsampling=subsampling)


def _turn(frame: Array, orientation: int) -> Array:
    height, width = frame.shape[:2]
    turned = np.empty(upright_pair(height, width, orientation) + frame.shape[2:], frame.dtype)
    # NumPy moves whole pixels several times faster than it moves their samples.
    pixel = f"V{frame[0, :1].nbytes}"
    source, target = (array.reshape(len(array), -1).view(pixel) for array in (frame, turned))
    if orientation in (2, 3, 6, 7):
        target = target[:, ::-1]
    if orientation in (3, 4, 7, 8):
        target = target[::-1]
    if orientation < 5:
        target[:] = source
    else:
        for top in range(0, height, _BAND):
            target[:, top : top + _BAND] = source[top : top + _BAND].T
    return turned
