"""The three detectors: our network, the larger model, and the user's own map."""

from collections.abc import Callable
from functools import partial, reduce

import numpy as np

from seamcarve.base.options import CanvasOptions
from seamcarve.image.blocks import grid_any, grid_reduce
from seamcarve.image.canvas import Canvas
from seamcarve.image.luma import WHITE
from seamcarve.image.pixels import Array, spread
from seamcarve.retarget.subject import plain, unet
from seamcarve.retarget.subject.grid import Grid
from seamcarve.retarget.subject.maps import Detector, Maps
from seamcarve.retarget.subject.thumbnail import Preview, Thumbnail

# The model's share in each map's log odds. Its patches are too coarse for small faces and print,
# and it has no map of key parts.
_MODEL_SHARES = np.array([0.75, 0.75, 0.5, 0.5, 0, 0.4])[:, None, None]
# What a head adds to the corners of a file's face region, and what a face leaves, in its sizes.
_HEAD, _FACE = np.array([[(-0.1, -0.35), (0.1, 0.15)], [(0.1, 0.2), (-0.1, -0.1)]])


def detector_for(canvas: Canvas, options: CanvasOptions) -> Detector:
    if canvas.subject is not None:
        return partial(users_map, canvas.subject)
    return model if options.uses_model else built_in


def built_in(preview: Preview) -> Maps:
    return _detected(preview, lambda small: unet.log_odds(small.rgb))


def model(preview: Preview) -> Maps:
    from seamcarve.retarget.subject.model import log_odds

    def blended(small: Thumbnail) -> Grid:
        ours = unet.log_odds(small.rgb)
        ours[:-1] += _MODEL_SHARES * (log_odds(small.rgb, small.shape) - ours[:-1])
        return ours

    return _detected(preview._replace(frames=preview.frames[::2]), blended)


def users_map(levels: Array, preview: Preview) -> Maps:
    """`levels` go up to WHITE. What is over a third of that is marked, however small it is.

    Figures, heads and lettering count only within it.
    """
    shape = preview.frames[0].shape
    marks = levels > WHITE // 3
    marked = grid_any(marks, shape) | spread(marks, shape)
    within = Maps._make(each * marked for each in built_in(preview))
    subject = np.maximum(grid_reduce(np.maximum, levels, shape) / WHITE, marked / 3)
    return within._replace(subject=subject, marked=marked.astype(float))


def _detected(preview: Preview, network: Callable[[Thumbnail], Grid]) -> Maps:
    """What a network sees in any frame, what moves, and the faces that the file names."""
    frames = [plain.refined(Maps.of(network(small)), small) for small in preview.frames]
    maps = Maps._make(reduce(np.maximum, each) for each in zip(*frames, strict=True))
    maps.subject[preview.moving] = 1
    for corners in np.reshape(preview.faces, (-1, 2, 2)) * maps.head.shape[::-1]:
        for grid in (maps.subject, maps.key, maps.head, maps.face):
            margins = _FACE if grid is maps.face else _HEAD
            box = np.rint(corners + margins * (corners[1] - corners[0])).clip(0).astype(int)
            (left, top), (right, bottom) = box
            grid[top : max(bottom, top + 1), left : max(right, left + 1)] = 1
    return maps
