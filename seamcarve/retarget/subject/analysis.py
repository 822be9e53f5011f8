"""Put all that is found in a picture together."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from seamcarve.image.raster import Raster
from seamcarve.retarget.subject.detectors import built_in
from seamcarve.retarget.subject.grid import Grid
from seamcarve.retarget.subject.lines import structure
from seamcarve.retarget.subject.maps import Detector, Maps
from seamcarve.retarget.subject.objects import Regions
from seamcarve.retarget.subject.thumbnail import Preview, Thumbnail


class Analysis(NamedTuple):
    """What a picture holds, as grids that stretch over it.

    `lines` and `detail` are pairs: what moving pixels along axis 0 would disturb, and along axis 1.
    """

    maps: Maps
    regions: Regions
    lines: Grid  # the share of the cell on a long straight edge
    detail: Grid  # the mean slope, in grey levels for each pixel of the thumbnail
    thumbnail: Thumbnail  # of the first frame


def analyse(picture: Raster, detector: Detector = built_in) -> Analysis:
    preview = Preview.of(picture)
    maps, structures = detector(preview), [structure(each.grey) for each in preview.frames]
    lines, detail = (reduce(np.maximum, each) for each in zip(*structures, strict=True))
    return Analysis(maps, Regions.of(maps), lines, detail, preview.frames[0])
