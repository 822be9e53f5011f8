"""How well a source suits a patch that has no known pixels to agree with.

Without this, anything that lay within a well-matched surround would be copied for nothing.
"""

import numpy as np

from seamcarve.image.blocks import block_mean
from seamcarve.image.pixels import Array
from seamcarve.native import Kernel
from seamcarve.retarget.removal.patches import Patches
from seamcarve.retarget.removal.regions import dilated

_LIKENESS = Kernel("retarget.removal.matching", "likeness")

_ALIKE = 24  # Looks that differ by less than this many levels are much the same.
_CONTRAST = 3
_ACROSS = 0.5  # A scene changes less along a row than down a column.
_SUBJECT = 0.1  # How much the rim counts where it is the subject.


def dissimilarity(patches: Patches, offsets: Array) -> Array:
    """Patches x offsets: about how many levels each source is from the nearer parts of the rim."""
    (planes, regions), step = patches.features, patches.step
    looks = [plane.astype(np.float32) / _ALIKE for plane in planes]
    looks[3:5] = [(np.abs(looks[3]) + np.abs(looks[4])) * _CONTRAST]

    # Right beside the hole there are no slopes, so the rim would seem smoother than it is.
    ring = dilated(regions.blank, 3) & ~dilated(regions.blank, 1) & ~regions.unknown
    ring = ring.astype(np.float32)
    shares = block_mean(ring, step)
    near = np.zeros(shares.shape, bool)
    near[tuple(patches.cells.T)] = True
    places = np.nonzero(dilated(near, 1) & (shares > 0))
    if not len(places[0]):
        return np.zeros((len(patches.cells), len(offsets)), np.float32)
    rim = np.array([block_mean(look * ring, step)[places] for look in looks]) / shares[places]
    apart = (((patches.cells[:, None] - np.transpose(places)) * (1, _ACROSS)) ** 2).sum(axis=2) + 1
    weights = shares[places] / (apart * np.sqrt(apart))
    weights[:, regions.subject[::step, ::step][places]] *= _SUBJECT
    weights = np.ascontiguousarray(weights / weights.sum(axis=1, keepdims=True), np.float32)

    strides = (planes.shape[2], 1)
    corners = (patches.cells * step @ strides)[:, None] + offsets @ strides
    sources = np.array([_means(look, step).take(corners, mode="clip") for look in looks])
    density = np.full(corners.shape, 1e-30, np.float32)
    _LIKENESS(sources, rim, weights, density)
    return np.asarray(_ALIKE * np.sqrt(np.abs(1 / np.sqrt(np.sqrt(density)) - 1)))


def _means(plane: Array, side: int) -> Array:
    """The mean of the square with its corner at each pixel, where that is inside the plane."""
    for axis in range(2):
        plane = sum((np.roll(plane, -shift, axis) for shift in range(1, side)), plane)
    return plane / side**2
