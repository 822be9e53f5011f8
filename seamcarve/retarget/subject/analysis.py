"""Put all that is found together, over all the frames of a picture."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from seamcarve.image.pixels import Array
from seamcarve.image.raster import Raster
from seamcarve.retarget.subject.grid import Cells, Grid
from seamcarve.retarget.subject.lines import structure
from seamcarve.retarget.subject.motion import moving
from seamcarve.retarget.subject.objects import faces_at, found_in, given_as, whole
from seamcarve.retarget.subject.regions import numbered
from seamcarve.retarget.subject.thumbnail import thumbnail

_MOST_FRAMES = 8


@dataclass(frozen=True)
class Analysis:
    """What a picture holds, as grids that stretch over it.

    `lines` and `detail` are pairs: what moving pixels along axis 0 would disturb, and along axis 1.
    """

    importance: Grid  # 0 to 1
    objects: NDArray[np.int32]  # 0 on the ground, and a number from 1 for each separate object
    heads: Cells  # within objects
    lettering: Cells  # within objects
    lines: Grid  # the share of the cell on a long straight edge
    detail: Grid  # the mean slope, in grey levels for each pixel of the thumbnail
    colours: Grid  # of the first frame: luma, red less green, and yellow less blue, in grey levels

    @property
    def subject(self) -> Cells:
        return self.objects > 0


def analyse(picture: Raster, *, given: Array | None = None, model: bool = False) -> Analysis:
    """Whatever is found in any of a few evenly spaced frames, and what moves in any frame.

    `given` is the user's map, from 0 to WHITE, which says what the subject is. Heads and
    lettering count only within it.
    With `model`, the subject is the one that `model.importance` sees.
    """
    frames = picture.frames
    count = min(len(frames), _MOST_FRAMES // (2 if model else 1))
    chosen = {n * (len(frames) - 1) // max(1, count - 1) for n in range(count)}
    colours, structures, findings = [], [], []
    for n, frame in enumerate(frames):
        small = thumbnail(picture, frame)
        colours.append(small.colours)
        if n in chosen:
            structures.append(structure(small.grey))
            findings.append(found_in(small, structures[-1][1], model))
    if picture.faces:
        findings.append(faces_at(picture.faces, colours[0].shape[1:]))
    if len(frames) > 1:
        findings.append(whole(moving(colours)))
    importance, subject, heads, lettering = map(_most, zip(*findings, strict=True))
    if given is not None:
        importance, subject, heads, lettering = given_as(given, heads, lettering)
    lines, detail = map(_most, zip(*structures, strict=True))
    return Analysis(
        importance, numbered(subject), heads, lettering, lines, detail, colours[0].astype(float)
    )


def _most(grids: tuple[Array, ...]) -> Array:
    return reduce(np.maximum, grids)
