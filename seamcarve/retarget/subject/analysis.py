"""Put faces, saliency and lines together, over all the frames of a picture."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from seamcarve.image.luma import WHITE
from seamcarve.image.pixels import Array
from seamcarve.image.raster import Raster
from seamcarve.retarget.subject.faces import Face, find_faces
from seamcarve.retarget.subject.grid import Grid, blurred, pooled
from seamcarve.retarget.subject.lines import gradients, straight_lines
from seamcarve.retarget.subject.paper import is_paper
from seamcarve.retarget.subject.regions import filled, numbered
from seamcarve.retarget.subject.saliency import saliency
from seamcarve.retarget.subject.thumbnail import fitted, thumbnail

_THUMBNAIL_SIDE = 384
_GRID_SIDE = 96
_MOST_FRAMES = 8
_SALIENT = 0.5
_FAINTLY_SALIENT = 0.2
_MARK = 2.0  # slope
_WORD_SPACE = 5  # cells

# Left, top, right and bottom from the centre of a face, in units of its side.
_FACE = (-0.4, -0.3, 0.4, 0.55)
_HEAD = (-0.6, -0.8, 0.6, 0.65)
_TORSO = (-1.1, 0.65, 1.1, 3.5)


@dataclass(frozen=True)
class Analysis:
    """What a picture holds, as grids that stretch over it.

    `lines` and `detail` are pairs: what moving pixels along axis 0 would disturb, and along axis 1.
    """

    importance: Grid  # 0 to 1
    objects: NDArray[np.int32]  # 0 on the ground, and a number from 1 for each separate object
    lettering: NDArray[np.bool_]
    heads: NDArray[np.bool_]
    sure_heads: NDArray[np.bool_]  # A doubtful one is kept whole, but not built on.
    faces: NDArray[np.bool_]
    lines: Grid  # the share of the cell on a long straight edge
    detail: Grid  # the mean slope, in grey levels for each pixel of the thumbnail

    @property
    def subject(self) -> NDArray[np.bool_]:
        return self.objects > 0

    @property
    def salience(self) -> Grid:
        return self.importance

    @property
    def marks(self) -> NDArray[np.bool_]:
        return self.lettering

    def changed(self, change: Callable[[NDArray[Any]], NDArray[Any]]) -> "Analysis":
        """The analysis with `change` applied to each grid, or pair of grids."""
        return Analysis(**{name: change(grid) for name, grid in vars(self).items()})


def analyse(picture: Raster, *, given: Array | None = None, model: bool = False) -> Analysis:
    """Whatever is found in any of up to eight evenly spaced frames.

    `given` is the user's map, from 0 to WHITE, which replaces all but the lines and detail.
    """
    frames = picture.frames
    count = min(len(frames), _MOST_FRAMES)
    chosen = (n * (len(frames) - 1) // max(1, count - 1) for n in range(count))
    found = [vars(_analyse_frame(picture.alike(frames[n]))) for n in chosen]
    grids = {name: np.max([one[name] for one in found], axis=0) for name in found[0]}
    if given is not None:
        importance = pooled(given, grids["objects"].shape[::-1]) / WHITE
        grids |= dict.fromkeys(["heads", "sure_heads", "faces", "lettering"], importance < 0)
        grids |= {"importance": importance, "objects": importance > importance.max() / 3}
    return Analysis(**grids | {"objects": numbered(filled(grids["objects"] > 0))})


def _analyse_frame(still: Raster) -> Analysis:
    # A large picture has time to spare for finding smaller faces.
    side = min(max(_THUMBNAIL_SIDE, max(still.size) // 4), 2 * _THUMBNAIL_SIDE)
    large = thumbnail(still, side)
    picture = large.resize(fitted(large.size, _THUMBNAIL_SIDE), Image.Resampling.HAMMING)
    size = fitted(picture.size, _GRID_SIDE)
    grey = picture.convert("L")
    # Skin of any tone stands out most from eyes and hair in the red channel.
    faces = find_faces(large.getchannel("R"))
    sure = [face for face in faces if face.sure]
    heads, cores = (_cover(faces, part, large.size, size) for part in (_HEAD, _FACE))
    sure_heads, torsos = (_cover(sure, part, large.size, size) for part in (_HEAD, _TORSO))
    slopes = gradients(np.asarray(grey))
    detail = np.array([pooled(plane, size) / 8 for plane in np.abs(slopes)])
    # Detail both ways: a rule or a bar across the page loses nothing by being shortened.
    marks = (detail.min(axis=0) > _MARK) & is_paper(np.asarray(grey))
    marks = _joined_up(marks)
    salience = np.maximum(saliency(picture, size), np.maximum(heads, (torsos | marks) * _SALIENT))
    return Analysis(
        importance=salience,
        objects=(_outline(salience) | heads | marks).astype(np.int32),
        heads=heads,
        sure_heads=sure_heads,
        faces=cores,
        lettering=marks,
        lines=np.array([pooled(plane, size) / 255 for plane in straight_lines(slopes)]),
        detail=detail,
    )


def _joined_up(marks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Marks with the spaces between words filled in, so that a line of print stays one piece."""
    places = np.arange(marks.shape[1])
    before = np.maximum.accumulate(np.where(marks, places, -_GRID_SIDE), axis=1)
    after = np.minimum.accumulate(np.where(marks, places, 2 * _GRID_SIDE)[:, ::-1], axis=1)
    joined: NDArray[np.bool_] = after[:, ::-1] - before <= _WORD_SPACE
    return joined


def _outline(salience: Grid) -> NDArray[np.bool_]:
    """What is salient, and the fainter parts that are joined to it, with small gaps closed."""
    inside, faint = salience >= _SALIENT, salience >= _FAINTLY_SALIENT
    for _ in range(_GRID_SIDE // 6):
        for rows in (inside, inside.T):
            rows[1:] |= rows[:-1]
            rows[:-1] |= rows[1:]
        inside &= faint
    return blurred(inside.astype(np.float64), 2) > 0.3


def _cover(
    faces: list[Face], part: tuple[float, ...], within: tuple[int, int], size: tuple[int, int]
) -> NDArray[np.bool_]:
    """The cells of a grid of `size` that `part` of any face touches."""
    covered = np.zeros(size[::-1], bool)
    for face in faces:
        corners = (np.reshape(part, (2, 2)) * face.side + (face.x, face.y)) * size / within
        corners[1] += 1
        (left, top), (right, bottom) = corners.clip(0).astype(int)
        covered[top:bottom, left:right] = True
    return covered
