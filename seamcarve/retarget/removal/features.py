"""What patches are compared on: the picture around a hole, made smaller."""

from typing import NamedTuple, Self

import numpy as np

from seamcarve.image.blocks import block_any, block_mean, block_repeat, box_blur
from seamcarve.image.pixels import Array, full_scale, to_eight_bits
from seamcarve.image.raster import Raster
from seamcarve.retarget.removal.regions import dilated

# How much a slope and a grain count, beside a level of one colour.
_SLOPE, _GRAIN = 0.8, 35
_CLEAR = (160, 96, 176)  # What shows through a transparent pixel: no common colour.
_MOST_FRAMES = 8


class Regions(NamedTuple):
    blank: Array  # What is yet to be filled.
    unknown: Array  # What a patch need not agree with.
    barred: Array  # What may not be copied.
    subject: Array  # What is unlikely to go on behind the hole.


class Features(NamedTuple):
    planes: Array  # Red, green, blue, then the slopes and grains across and down: 7xHxW int16.
    regions: Regions

    @classmethod
    def pyramid(cls, colours: Array, regions: Regions, factor: int) -> tuple[Self, Self]:
        """At the size of these planes, and `factor` times smaller, which divides their sides."""
        slopes, sure = _slopes(colours, regions.blank), ~dilated(regions.blank, 1)
        # Taken before the picture is made smaller, which would smooth it away.
        share = box_blur(block_mean(sure.astype(np.float32), factor), 1) + 1e-3
        roots = np.sqrt(np.abs(slopes)) * sure * _GRAIN  # So that one edge is not a texture.
        grains = [box_blur(block_mean(each, factor), 1) / share for each in roots]
        fine = cls(
            _stacked(colours, slopes, [block_repeat(each, factor) for each in grains]), regions
        )
        colours = np.array([block_mean(plane, factor) for plane in colours])
        regions = Regions(*(block_any(each, factor) for each in regions))
        return fine, cls(_stacked(colours, _slopes(colours, regions.blank), grains), regions)


def colours_of(picture: Raster, scale: int) -> Array:
    """3xHxW float32, from 0 to 255: the mean of the frames, `scale` times smaller."""
    picture = picture.alike(*picture.frames[:: -(-len(picture.frames) // _MOST_FRAMES)])
    spans = [picture.shown_range()] * picture.channels
    if picture.has_alpha:
        spans[-1] = 0, full_scale(picture.frames[0].dtype)

    def shown(frame: Array) -> Array:
        channels = zip(np.moveaxis(np.atleast_3d(frame), 2, 0), spans, strict=True)
        eight_bit = (to_eight_bits(each, *span) for each, span in channels)
        planes = np.array([block_mean(each, scale) for each in eight_bit])
        if picture.cmyk:
            return np.asarray((255 - planes[:3]) * (1 - planes[3] / 255))
        if picture.has_alpha:
            clear = np.array(_CLEAR, np.float32)[:, None, None]
            return np.asarray(planes[:-1] + (clear - planes[:-1]) * (1 - planes[-1] / 255))
        return np.broadcast_to(planes, (3, *planes.shape[1:]))

    return np.asarray(sum(map(shown, picture.frames)) / len(picture.frames))


def _slopes(colours: Array, hole: Array) -> Array:
    grey = colours.mean(axis=0)
    slopes = np.zeros((2, *grey.shape), np.float32)
    slopes[0, :, :-1] = np.diff(grey, axis=1) * ~(hole[:, 1:] | hole[:, :-1])
    slopes[1, :-1] = np.diff(grey, axis=0) * ~(hole[1:] | hole[:-1])
    return slopes


def _stacked(colours: Array, slopes: Array, grains: list[Array]) -> Array:
    return np.array([each.round() for each in (*colours, *(slopes * _SLOPE), *grains)], np.int16)
