"""What lies on transparency or on a plain ground, which needs no guessing."""

import numpy as np

from seamcarve.retarget.subject.grid import Cells, cell_sums
from seamcarve.retarget.subject.thumbnail import Thumbnail

_FAINT = 10  # grey levels, or levels of alpha: more than JPEG's noise and the resampler's ringing
_EVEN = 3  # grey levels
_LEAST_GROUND = 0.1  # of the picture
_LEAST_BORDER = 0.7


def visible(small: Thumbnail) -> Cells:
    if small.alpha is None:
        return np.ones(small.colours.shape[1:], bool)
    return cell_sums(small.alpha > _FAINT) > 0


def ink(small: Thumbnail) -> Cells | None:
    """The cells with anything but the ground in them, or None if the ground is not plain."""
    if (opaque := visible(small)).mean() < 1 - _LEAST_GROUND:
        return opaque
    rgb = small.rgb
    border = np.concatenate([rgb[0], rgb[-1], rgb[:, 0], rgb[:, -1]])
    ground = np.sort(border, axis=0, kind="stable")[len(border) // 2].astype(np.int16)
    if (abs(border - ground) <= _EVEN).all(axis=1).mean() < _LEAST_BORDER:
        return None
    apart = abs(rgb.reshape(len(rgb), -1) - np.tile(ground, rgb.shape[1])).reshape(rgb.shape)
    inked, touched = (cell_sums(apart > level).max(axis=2) > 0 for level in (_FAINT, _EVEN))
    # The dark of a night photo is plain too, but it fades into the rest.
    fading = np.count_nonzero(touched & ~inked) > 0.3 * np.count_nonzero(inked)
    return None if fading or inked.mean() > 1 - _LEAST_GROUND else inked
