"""A plain ground around a picture, which a viewer shows in the colour that was asked for."""

from dataclasses import replace

import numpy as np

from seamcarve.base.sizes import Box
from seamcarve.files import colour_spaces
from seamcarve.files.colour import to_rgb
from seamcarve.files.compositing import with_alpha
from seamcarve.files.picture import Picture
from seamcarve.files.samples import to_dtype


def framed(picture: Picture, box: Box, rgba: tuple[int, ...]) -> Picture:
    """The picture with an sRGB colour all around `box`. It gains the channels that this needs."""
    colour, alpha = np.array(rgba[:3]) / 255, rgba[3] / 255
    if picture.channels < 3 and np.ptp(colour):
        picture = to_rgb(picture)
    if alpha < 1:
        picture = to_rgb(picture) if picture.cmyk else picture
        picture = replace(picture, frames=[with_alpha(frame) for frame in picture.frames])
    metadata = picture.metadata._replace(icc=picture.profile)
    samples = np.append(colour_spaces.from_srgb(colour, metadata, picture.colour_channels), alpha)
    pixel = to_dtype(samples[: picture.channels], picture.frames[0].dtype)
    grounds = [np.full(frame.shape, pixel) for frame in picture.frames]
    for ground, frame in zip(grounds, picture.frames, strict=True):
        ground[box.slices] = frame[box.slices]
    return replace(picture, frames=grounds)
