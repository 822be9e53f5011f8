"""One side of a scene: what it costs to crop at each column, and to squeeze or stretch each.

Columns that hold an object keep the subject's scale, so with that scale given, the two sides are
apart. A side is then a row of springs under one tension: slack columns give, and stiff ones hardly.
"""

from typing import NamedTuple

import numpy as np

from seamcarve.base.sizes import Axis
from seamcarve.image.pixels import Array
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.cropping import crop_costs, running
from seamcarve.retarget.planner.scene import IN_SHAPE, MINOR, Scene, slant

_PULLS = np.geomspace(2e-3, 2e3, 22)
TENSIONS = np.concatenate([-_PULLS[::-1], [0], _PULLS])
_MOST_STRAIN = 4.0
_EASE = 0.08  # The length over which the scale changes, lest a sloping horizon kink.


class Profile(NamedTuple):
    starts: Array  # These two are `crop_costs`.
    ends: Array
    scales: Array  # Columns x TENSIONS: each one's scale, where the subject's is 1.
    lengths: Array  # Their running sum, from 0,
    strains: Array  # and that of their costs.
    anchors: Array  # See `kernels.retarget.layout`. The first is the subject's centre.

    @classmethod
    def of(cls, scene: Scene, axis: Axis, *, crop: bool, unit: float) -> "Profile":
        """`scene` is turned so that `axis` runs across. `unit` is a column's share of the side."""
        count, values = scene.objects.shape[1], scene.values
        places = (scene.objects * np.intp(count) + np.arange(count)).ravel()
        areas = np.bincount(places, minlength=len(values) * count).reshape(-1, count)
        shares = areas / np.maximum(areas.sum(axis=1, keepdims=True), 1)
        protected, heads = np.asarray(scene.protected.any(axis=0)), scene.heads.sum(axis=0)

        starts, ends = crop_costs(scene, shares, axis, unit)
        if not crop:
            starts[1:] = ends[:-1] = np.inf

        rigidity = prices.BEND * ((areas > 0) * values[:, None]).max(axis=0)
        stiffness = _eased(np.sqrt((scene.stiffness[Axis.WIDTH] ** 2).mean(axis=0)), unit)
        # The subject's shape is not for sale where it could be cropped instead. Each side may
        # take under half of what is allowed. Between protected columns, it may have to bend.
        in_shape = (rigidity >= prices.BEND * MINOR) & crop
        in_shape &= ~(
            np.maximum.accumulate(protected) & np.maximum.accumulate(protected[::-1])[::-1]
        )
        limits = np.where(in_shape, 0.43 * IN_SHAPE, _MOST_STRAIN)
        strain, cost = _strains(stiffness + rigidity, rigidity, limits)
        strain[protected] = cost[protected] = 0
        cost *= unit
        # A fifth of a column is enough for a kink to show.
        slanted = np.minimum(5 * slant(scene.lines).mean(axis=0), 1)[:, None]
        kinks = np.minimum(slanted[1:], slanted[:-1]) * np.diff(np.abs(strain), axis=0)
        # The column that gives more pays, so a crop that leaves it out is spared.
        cost[1:] += prices.KINK * kinks.clip(0)
        cost[:-1] -= prices.KINK * kinks.clip(None, 0)
        scales = np.exp(strain)
        anchors = _anchors(values[:, None] * shares, values, heads, scene.margins[Axis.WIDTH])
        return cls(starts, ends, scales, running(scales), running(cost), anchors)


def _anchors(masses: Array, values: Array, heads: Array, margins: Array) -> Array:
    count = len(heads)
    mass = values @ masses + 4 * heads / max(heads.sum(), 1) + 0.1 / count
    centre = round(mass @ (np.arange(count) + 0.5) / mass.sum())
    # Between the middle and where the photographer put it.
    anchors = [(centre, *sorted((0.5, (0.5 + centre / count) / 2)), prices.OFF_CENTRE)]
    for columns, had, room, price in (
        (masses[values >= MINOR].any(axis=0), margins[0], prices.ROOM, prices.CROWDING),
        (heads, margins[1], 2 * prices.ROOM, 2 * prices.CROWDING),
    ):
        # As far from the borders as they were, up to their room.
        if (places := np.flatnonzero(columns)).size:
            before, after = had.clip(1e-3, room)
            anchors.append((places[0], before, 1, price / (before * room)))
            anchors.append((places[-1] + 1, 0, 1 - after, price / (after * room)))
    return np.array(anchors, float)


def _eased(stiffness: Array, unit: float) -> Array:
    """Stiffness that changes gradually, and is nowhere much below what it was."""
    reach = int(_EASE / unit)
    window = reach + 1 - np.abs(np.arange(-reach, reach + 1))
    logs = np.log(stiffness).take(np.arange(-reach, len(stiffness) + reach), mode="clip")
    eased: Array = np.exp(np.convolve(logs, window / window.sum(), "valid"))
    return np.maximum(eased, stiffness / 2)


def _strains(stiffness: Array, rigidity: Array, limits: Array) -> tuple[Array, Array]:
    """Columns x TENSIONS: about the strain at which a column pulls back as hard, and its cost."""
    stiffness, rigidity = stiffness[:, None], rigidity[:, None]
    smear = np.where(TENSIONS > 0, 2 * prices.SMEAR, prices.SMEAR)
    pull = np.maximum(np.abs(TENSIONS) - rigidity, 0) / stiffness
    # Near the root of 2 s + 4 smear s^3 = pull.
    strain = np.minimum(pull / (2 + np.cbrt(4 * smear * pull * pull)), limits[:, None])
    squared = strain * strain
    cost = stiffness * squared * (1 + prices.SMEAR * squared)
    cost *= np.exp(strain * (TENSIONS > 0) * 0.6)  # A stretch shows more for the length it gains.
    np.minimum(cost, prices.CRUSH * stiffness * strain, out=cost, where=TENSIONS < 0)
    return strain * np.sign(TENSIONS), cost + rigidity * strain
