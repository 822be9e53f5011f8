"""What lies on transparency or on a plain ground, which needs no guessing."""

import numpy as np

from seamcarve.image.morphology import dilate, label
from seamcarve.retarget.subject.grid import Cells, cell_sums
from seamcarve.retarget.subject.maps import Maps
from seamcarve.retarget.subject.objects import lettering_in
from seamcarve.retarget.subject.thumbnail import Thumbnail

_FAINT = 10  # grey levels, or levels of alpha: more than JPEG's noise and the resampler's ringing
_EVEN = 3  # grey levels
_LEAST_GROUND = 0.1  # of the picture
_LEAST_BORDER = 0.7
_LINES_OF_A_PAGE = 6
_MOST_PIECES = 40  # More are specks, such as lights at night.


def refined(maps: Maps, small: Thumbnail) -> Maps:
    """On a plain ground, all else is subject, even if it is thinner than a cell.

    A page is left to the network, since its rules and panels lose nothing by being cut.
    """
    ink = _ink(small)
    if ink is None:
        return maps if small.alpha is None else Maps._make(_visible(small) * np.array(maps))
    maps = Maps._make(dilate(ink, 0, 1) * np.array(maps))
    page = label(lettering_in(maps)).max() >= _LINES_OF_A_PAGE
    if page or label(ink).max() > _MOST_PIECES:
        return maps
    return maps._replace(subject=ink.astype(float), figure=maps.figure * ink)


def _visible(small: Thumbnail) -> Cells:
    if small.alpha is None:
        return np.ones(small.shape, bool)
    return cell_sums(small.alpha > _FAINT) > 0


def _ink(small: Thumbnail) -> Cells | None:
    """The cells with anything but the ground in them, or None if the ground is not plain."""
    if (opaque := _visible(small)).mean() < 1 - _LEAST_GROUND:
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
