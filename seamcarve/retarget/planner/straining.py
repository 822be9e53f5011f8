"""The graded scale along one side: how far each column may give, and how much that shows.

Columns that hold an object keep the subject's scale. The rest share the strain, each by what it can
hide. One number, the tension, says how much: at 1, every column is at its limit.
"""

from typing import NamedTuple

import numpy as np

from seamcarve.base.sizes import Axis
from seamcarve.image.pixels import Array
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.parts import Kind
from seamcarve.retarget.planner.scene import Scene

_TENSIONS = np.append(0, np.geomspace(1e-4, 1e11, 120))
_YIELDING = 1e-5  # A subject's give, where it may have to bend.


class Strain(NamedTuple):
    give: Array  # For each column: the share of its width that it gains at a tension of 1.
    rigid: Array
    stiffness: Array

    @classmethod
    def of(cls, scene: Scene, *, yielding: bool) -> "Strain":
        """`scene` is turned so that the side runs across."""
        # One cell that shows strain counts for more than its share of a column.
        own = np.sqrt((scene.stiffness[Axis.WIDTH] ** 2).mean(axis=0))
        rigid = scene.parts.worth(*Kind).max(axis=0) >= prices.MINOR
        beside = min(prices.BESIDE_SUBJECT, prices.BESIDE_FLAT * own.min())
        stiffness = np.maximum(_eased(np.where(rigid, beside, own)), own)
        limits = np.minimum(np.sqrt(prices.LIMIT / stiffness), np.log1p(prices.MOST_GIVE))
        give = np.where(rigid, _YIELDING * yielding, np.expm1(limits))
        return cls(give * ~scene.protected.any(axis=0), rigid, own)

    def widths(self, tensions: Array) -> Array:
        """Tensions x columns, where the subject's is 1. A tension below zero squeezes."""
        stretched = 1 + np.abs(tensions)[:, None] * self.give
        return np.asarray(np.where(tensions[:, None] < 0, 1 / stretched, stretched))

    def tension_for(self, lengths: Array) -> Array:
        """What brings the whole side to each length, in columns; or the most, if none does."""
        spare = lengths - len(self.give)
        squeezed = self.widths(-_TENSIONS).sum(axis=1)
        tensions = -np.interp(-lengths, -squeezed, _TENSIONS)
        for _ in range(3):  # Newton's method, from the table's guess.
            widths = self.widths(tensions)
            slopes = (widths**2 * self.give).sum(axis=1) + 1e-30
            tensions = (tensions + (lengths - widths.sum(axis=1)) / slopes).clip(-_TENSIONS[-1], 0)
        stretching = np.minimum(spare / max(self.give.sum(), 1e-30), _TENSIONS[-1])
        return np.where(abs(spare) < 1e-9, 0, np.where(spare > 0, stretching, tensions))

    def amounts(self, widths: Array) -> Array:
        """Tensions x columns x two: how much its strain shows, and how far its subject is bent."""
        strains = np.abs(np.log(widths.clip(1e-9)))
        # A stretch shows more for the length that it gains.
        seen = self.stiffness * strains**2 * np.maximum(widths, 1)
        return np.dstack([seen, strains * self.rigid])


def _eased(stiffness: Array) -> Array:
    reach = int(prices.EASE * len(stiffness))
    window = reach + 1 - np.abs(np.arange(-reach, reach + 1))
    logs = np.log(stiffness).take(np.arange(-reach, len(stiffness) + reach), mode="clip")
    return np.asarray(np.exp(np.convolve(logs, window / window.sum(), "valid")))
