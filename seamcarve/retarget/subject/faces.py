"""Find faces: a quick search for anything like one, then a close look at the likeliest places.

The cascade alone fires on foliage and windows as readily as on a tilted face. But only a face still
passes when it is shifted, turned, zoomed and mirrored, so the close look counts those passes.
There is no model of skin colour: the patterns only compare a brightness with its neighbours.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from seamcarve.retarget.subject.cascade import WINDOW, accepted
from seamcarve.retarget.subject.grid import pooled

Windows = NDArray[np.float64]

_SMALLEST = 1.1  # window, in units of WINDOW
_SCALE_STEP = 1.2
_QUICK_STAGES = 13
# Tilts are the tangent of half the angle, which gives exact sines: 0.09 is 10 degrees.
_QUICK_TILTS = (0.0, -0.18, 0.18)
_CLOSE_TILTS = (-0.27, -0.18, -0.09, 0.0, 0.09, 0.18, 0.27)
_CLOSE_ZOOMS = (0.87, 1.0, 1.15)
_MOST_LEADS = 600
_MOST_MISSES = 8
_MOST_FACES = 24
_LEAST_PASSES = 30
_USUAL_RELIEF = 0.1


class Face(NamedTuple):
    """A square from brow to chin, by its centre."""

    x: float
    y: float
    side: float
    sure: bool  # A spoon can scrape through, but does not pass twice as often as it must.


def find_faces(grey: Image.Image) -> list[Face]:
    """The faces in a greyscale thumbnail that look at the camera, tilted by up to 30 degrees."""
    if min(grey.size) < WINDOW:
        return []
    octaves = [np.array(grey.reduce(1 << n)) for n in range(5)]
    leads = _quick_search(octaves)[-_MOST_LEADS:]
    alike = _near(leads, leads, 0.25)
    untried = np.ones(len(leads), bool)
    faces: list[Face] = []
    misses = 0
    while untried.any() and misses < _MOST_MISSES and len(faces) < _MOST_FACES:
        group = alike[((alike & untried).sum(axis=1) * untried).argmax()] & untried
        place = leads[group].mean(axis=0)
        untried &= ~(group | _near(place[None], leads, 0.3)[0])
        if face := _confirmed(octaves, place):
            faces.append(face)
            reach = np.maximum(leads[:, 2], face.side) / 2
            untried &= np.abs(leads[:, :2] - (face.x, face.y)).max(axis=1) > reach
        else:
            misses += 1
    return faces


def _confirmed(octaves: list[NDArray[np.uint8]], place: Windows) -> Face | None:
    passes = _close_look(octaves, place)
    # There are few large windows, so few chances for one to pass by accident.
    needed = _LEAST_PASSES * max(0.45, 1 - place[2] / min(octaves[0].shape))
    if needed / 4 <= len(passes) < needed:
        passes = _close_look(octaves, passes.mean(axis=0))
    if len(passes) < needed:
        return None
    if len(passes) < 2 * _LEAST_PASSES:
        # A faint face passes here and there, so the first place found may be off to one side.
        around = _close_look(octaves, passes.mean(axis=0), slack=12)
        passes = max(passes, around, key=len)
    x, y, side = passes.mean(axis=0).tolist()
    face = Face(x, y, side, len(passes) >= 2 * needed)
    # The patterns ignore contrast, so they see faces in ripples and blur. Those need more passes.
    return face if len(passes) * _relief(octaves[0], face) >= needed * _USUAL_RELIEF else None


def _relief(grey: NDArray[np.uint8], face: Face) -> float:
    """The mean step in brightness from brow to mouth, as a share of the face's own brightness."""
    reach = 0.35 * face.side
    box = face.x - reach, face.y - reach, face.x + reach, face.y + reach
    left, top, right, bottom = (max(0, round(edge)) for edge in box)
    if not (patch := grey[top:bottom, left:right]).size:
        return 0
    levels = pooled(patch, (12, 12))
    return float(np.abs(np.diff(levels, axis=0)).mean() / (levels.mean() + 1))


def _quick_search(octaves: list[NDArray[np.uint8]]) -> Windows:
    height, width = octaves[0].shape
    found = [np.empty((0, 3))]
    zoom = _SMALLEST
    while zoom * WINDOW <= 1.25 * min(width, height):
        # The margin lets a window hold a face that the border cuts.
        size = int(width / zoom) + WINDOW // 3, int(height / zoom) + WINDOW // 3
        # Small tilted faces would treble the time, for little.
        tilts = _QUICK_TILTS if 190 * zoom > max(width, height) else _QUICK_TILTS[:1]
        views = [_view(width / 2, height / 2, zoom, tilt) for tilt in tilts]
        # Close-ups matter most, and have few windows to try.
        step = 1 if 2 * zoom * WINDOW > min(width, height) else 2
        found.append(_search(octaves, views, zoom, size, step=step, stages=_QUICK_STAGES))
        zoom *= _SCALE_STEP
    return np.concatenate(found)


def _close_look(octaves: list[NDArray[np.uint8]], place: Windows, slack: int = 6) -> Windows:
    x, y, side = place.tolist()
    zoom = side / WINDOW
    views = [
        _view(x, y, zoom * factor, tilt, mirror)
        for factor in _CLOSE_ZOOMS
        for tilt in _CLOSE_TILTS
        for mirror in (1, -1)
    ]
    return _search(octaves, views, zoom, (WINDOW + slack, WINDOW + slack))


def _view(x: float, y: float, zoom: float, tilt: float, mirror: int = 1) -> list[float]:
    cos, sin = zoom * (1 - tilt * tilt) / (1 + tilt * tilt), zoom * 2 * tilt / (1 + tilt * tilt)
    return [x, y, mirror * cos, mirror * sin, -sin, cos]


def _search(
    octaves: list[NDArray[np.uint8]],
    views: list[list[float]],
    zoom: float,
    size: tuple[int, int],
    **thoroughness: int,
) -> Windows:
    """Search the smallest copy that still has a pixel for each one of the views."""
    octave = min(max(int(zoom), 1).bit_length(), len(octaves)) - 1
    shrink = 1 << octave
    return accepted(octaves[octave], np.array(views) / shrink, size, **thoroughness) * shrink


def _near(these: Windows, those: Windows, tolerance: float) -> NDArray[np.bool_]:
    """Which pairs of windows agree in place and size, to within a share of the first one's side."""
    x, y, side = (np.abs(these[:, [axis]] - those[:, axis]) for axis in range(3))
    near: NDArray[np.bool_] = np.maximum(np.maximum(x, y), side) < tolerance * these[:, 2:]
    return near
