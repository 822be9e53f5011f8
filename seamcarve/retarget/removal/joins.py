"""Where pixels from different places meet, and the step in tone that is left there."""

from typing import NamedTuple

import numpy as np

from seamcarve.image.pixels import Array


class Joins(NamedTuple):
    """Pairs of neighbours in a picture that is gathered from another, which were not so there."""

    origins: Array  # HxW: each pixel's flat index in the source.
    ways: Array  # For each pair: 0 if they are side by side, 1 if one is above the other.
    pairs: Array  # 2 x pairs: the flat indices of the first and the second.
    sources: Array  # 4 x pairs: theirs in the source, and what lay beyond each towards the other.
    trusted: Array  # 2 x pairs: whether that is part of the scene.
    blank: Array  # For each pair: whether one was copied from the hole, for want of better.

    @classmethod
    def of(cls, origins: Array, hole: Array) -> "Joins":
        """`hole` marks what the source does not show."""
        width, blank, found = origins.shape[1], hole.reshape(-1)[origins], []
        if blank.any():
            # They become one flat tone, which levelling then bends to meet what is around it.
            origins = np.where(blank, origins[blank][0], origins)
        for way, stride in enumerate((1, hole.shape[1])):
            first, second = (np.s_[:, :-1], np.s_[:, 1:]) if way == 0 else (np.s_[:-1], np.s_[1:])
            apart = origins[second] - origins[first] != stride
            y, x = np.nonzero(np.where(blank[first], ~blank[second], apart | blank[second]))
            found.append(y * width + x)
        ways = np.repeat([0, 1], [len(each) for each in found])
        pairs = np.concatenate(found) + np.outer([0, 1], np.where(ways, width, 1))
        own = origins.reshape(-1)[pairs]
        beyond = own + np.outer([1, -1], np.where(ways, hole.shape[1], 1))
        inside = np.where(
            ways, beyond // hole.size == 0, beyond // len(hole.T) == own // len(hole.T)
        )
        beyond = np.where(inside, beyond, own)
        blank = blank.reshape(-1)[pairs]
        trusted = inside & ~hole.reshape(-1)[beyond] & ~blank
        return cls(origins, ways, pairs, np.concatenate([own, beyond]), trusted, blank.any(axis=0))

    def steps(self, values: Array) -> Array:
        """Pairs x channels: how far each join is from the slope that its sides would have had.

        `values` are the pixels at `sources`.
        """
        first, second, after_first, before_second = values
        slopes = np.array([after_first - first, second - before_second]) * self.trusted[..., None]
        wanted = slopes.sum(axis=0) / np.maximum(self.trusted.sum(axis=0), 1)[:, None]
        return np.asarray(second - first - wanted)

    def trace(self, steps: Array, side: int) -> float:
        """How much the joins show: a step from black to white, as long as `side`, counts as 1."""
        return float((steps[~self.blank] ** 2).mean(axis=1).sum() / side)
