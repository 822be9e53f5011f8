"""Where pixels from different places meet, and the step in tone that is left there."""

import math
from typing import NamedTuple

import numpy as np

from seamcarve.image.blocks import block_repeat
from seamcarve.image.pixels import Array

_MOST_BLANKS = 20_000
# The first and the second pixels of the pairs that are side by side, then one above the other.
_NEIGHBOURS = (np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1, :], np.s_[1:, :])


class Joins(NamedTuple):
    """Pairs of neighbours in a picture that is gathered from another, which were not so there.

    A pixel that comes from the hole is blank. It has no slope of its own, so levelling smooths it.
    """

    origins: Array  # HxW: each pixel's flat index in the source.
    ways: Array  # For each pair: 0 if they are side by side, 1 if one is above the other.
    pairs: Array  # 2 x pairs: the flat indices of the first and the second.
    sources: Array  # 4 x pairs: theirs in the source, and what lay beyond each towards the other.
    trusted: Array  # 2 x pairs: whether that is part of the scene.
    blank: Array  # For each pair: whether either is blank.

    @classmethod
    def of(cls, origins: Array, hole: Array) -> "Joins":
        """`hole` marks what the source does not show."""
        (height, width), stride, hole = origins.shape, hole.shape[1], hole.reshape(-1)
        blank, found = hole[origins], []
        if (side := math.isqrt(np.count_nonzero(blank) // _MOST_BLANKS)) > 1:
            # Flat blocks smooth to the same result as single pixels, with far fewer joins.
            blocks = block_repeat(origins[::side, ::side], side)[:height, :width]
            origins = np.where(blank, blocks, origins)
        for (first, second), next_door in zip(_NEIGHBOURS, (1, stride), strict=True):
            apart = origins[second] - origins[first]
            alike = blank[first] == blank[second]
            y, x = np.nonzero(~alike | np.where(blank[first], apart != 0, apart != next_door))
            found.append(y * width + x)
        ways = np.repeat([0, 1], [len(each) for each in found])
        pairs = np.concatenate(found) + np.outer([0, 1], np.where(ways, width, 1))
        own, blank = origins.reshape(-1)[pairs], blank.reshape(-1)[pairs]
        beyond = own + np.outer([1, -1], np.where(ways, stride, 1))
        inside = np.where(ways, beyond // hole.size == 0, beyond // stride == own // stride)
        beyond = np.where(inside, beyond, own)
        trusted = inside & ~hole[beyond] & ~blank
        return cls(origins, ways, pairs, np.concatenate([own, beyond]), trusted, blank.any(axis=0))

    def steps(self, values: Array) -> Array:
        """Pairs x channels: how far each join is from the slope that its sides would have had.

        `values` are the pixels at `sources`.
        """
        first, second, after_first, before_second = values
        slopes = np.array([after_first - first, second - before_second]) * self.trusted[..., None]
        wanted = slopes.sum(axis=0) / np.maximum(self.trusted.sum(axis=0), 1)[:, None]
        return np.asarray(second - first - wanted)

    def visibility(self, steps: Array, side: int) -> float:
        """How much the joins show: a step from black to white, as long as `side`, counts as 1."""
        return float((steps**2).mean(axis=1).sum() / side)
