"""One side of a scene: what it costs to crop at each column, and to squeeze or stretch each.

Columns that hold an object keep the subject's scale, so with that scale given, the two sides are
apart. A side is then a row of springs under one tension: slack columns give, and stiff ones hardly.
"""

from typing import NamedTuple

import numpy as np

from seamcarve.base.sizes import Axis
from seamcarve.image.pixels import Array
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.scene import MINOR, Scene

_PULLS = np.geomspace(2e-3, 2e3, 22)
TENSIONS = np.concatenate([-_PULLS[::-1], [0], _PULLS])
_MOST_STRAIN = 4.0
_IN_SHAPE = 0.013  # Both sides together stay within 3%.
_GRAZE = 0.04  # To lose this share of an object is to cut it.


class Profile(NamedTuple):
    starts: Array  # For each of the columns + 1 edges, the cost of cropping all before it,
    ends: Array  # and all after it.
    scales: Array  # Columns x TENSIONS: each one's scale, where the subject's is 1.
    lengths: Array  # Their running sum, from 0,
    strains: Array  # and that of their costs.
    # Rows of an edge, the least and the most place where it belongs in the result, from 0 to 1,
    # and the price of its distance from there, squared. The first is the subject's centre.
    marks: Array

    @classmethod
    def of(cls, scene: Scene, axis: Axis, *, crop: bool, unit: float) -> "Profile":
        """`scene` is turned so that `axis` runs across. `unit` is a column's share of the side."""
        count, values = scene.objects.shape[1], scene.values
        places = (scene.objects * np.intp(count) + np.arange(count)).ravel()
        areas = np.bincount(places, minlength=len(values) * count).reshape(-1, count)
        shares = areas / np.maximum(areas.sum(axis=1, keepdims=True), 1)
        protected, heads = scene.protected.any(axis=0), scene.heads.sum(axis=0)

        lost, cuts = scene.interest.sum(axis=0), _cuts(scene)
        lost += prices.HEAD_CUT * heads / max(heads.sum(), 1)
        if protected.any() or not crop:
            lost[protected | (not crop)] = np.inf
        top = prices.TOP if axis == Axis.HEIGHT else 1
        starts = _running(lost) + cuts + top * _objects_lost(shares, values, unit)
        ends = (_running(lost[::-1]) + _objects_lost(shares[:, ::-1], values, unit))[::-1] + cuts

        rigidity = prices.BEND * ((areas > 0) * values[:, None]).max(axis=0)
        stiffness = _eased(np.sqrt((scene.stiffness[Axis.WIDTH] ** 2).mean(axis=0)), unit)
        # Where it may crop instead, the subject's shape is not for sale.
        in_shape = (rigidity >= prices.BEND * MINOR) & (crop and not protected.any())
        limits = np.where(in_shape, _IN_SHAPE, _MOST_STRAIN)
        strain, cost = _strains(stiffness + rigidity, rigidity, limits)
        strain[protected] = cost[protected] = 0
        cost *= unit
        slanted = np.sqrt(scene.lines[0] * scene.lines[1]).mean(axis=0).clip(0, prices.DENSE / 5)
        cost[1:] += (
            prices.KINK
            * np.minimum(slanted[1:], slanted[:-1])[:, None]
            * np.abs(np.diff(strain, axis=0))
        )
        scales = np.exp(strain)
        marks = _marks(values[:, None] * shares, values, heads, scene.margins[Axis.WIDTH])
        return cls(starts, ends, scales, _running(scales), _running(cost), marks)


def _marks(masses: Array, values: Array, heads: Array, margins: Array) -> Array:
    count = len(heads)
    mass = values @ masses + 2 * heads / max(heads.sum(), 1) + 0.1 / count
    centre = round(mass @ (np.arange(count) + 0.5) / mass.sum())
    # Between the middle and where the photographer put it.
    marks = [(centre, *sorted((0.5, (0.5 + centre / count) / 2)), prices.OFF_CENTRE)]
    if (held := np.flatnonzero(masses[values >= MINOR].any(axis=0))).size:
        before, after = margins.clip(1e-3, prices.ROOM)
        marks.append((held[0], before, 1, prices.CROWDING / before / prices.ROOM))
        marks.append((held[-1] + 1, 0, 1 - after, prices.CROWDING / after / prices.ROOM))
    return np.array(marks, float)


def _running(values: Array) -> Array:
    sums = np.zeros((len(values) + 1, *values.shape[1:]))
    np.cumsum(values, axis=0, out=sums[1:])
    return sums


def _objects_lost(shares: Array, values: Array, unit: float) -> Array:
    """For each edge, what the objects lose by a crop of all before it, and by having it near."""
    gone = _running(shares.T)
    first = (shares > 0).argmax(axis=1)
    through = np.minimum(gone / _GRAZE, 1) * (gone < 1 - 1e-9)
    cut = np.where(first, prices.CUT, prices.CUT * prices.AT_BORDER) * through
    near = (1 - (first - np.arange(len(gone))[:, None]) * (unit / prices.ROOM)).clip(0, 1) ** 2
    crowding = prices.CROWDING * (near - near[0])
    # To lose all of the main object is worse than any cut, but a lesser one had better go whole.
    lost = prices.DROP * (gone + gone**4 * values)
    costs: Array = lost @ values**2 + (cut + crowding) @ values
    return costs


def _cuts(scene: Scene) -> Array:
    """For each edge, the cost of its passing through a head or through lettering."""
    costs = np.zeros(scene.heads.shape[1] + 1)
    for grid, price in ((scene.heads, prices.HEAD_CUT), (scene.lettering, prices.LETTERING_CUT)):
        costs[1:-1] += price * (grid[:, 1:] & grid[:, :-1]).any(axis=0)
    return costs


def _eased(stiffness: Array, unit: float) -> Array:
    """Stiffness that changes gradually, and is nowhere much below what it was."""
    places = np.arange(len(stiffness))
    nearness = np.maximum(1 - np.abs(places - places[:, None]) * (unit / prices.EASE), 0)
    logs = np.log(stiffness)
    eased: Array = np.exp(nearness @ logs / nearness.sum(axis=1))
    return np.maximum(eased, stiffness / 2)


def _strains(stiffness: Array, rigidity: Array, limits: Array) -> tuple[Array, Array]:
    """Columns x TENSIONS: about the strain at which a column pulls back as hard, and its cost."""
    stiffness, rigidity = stiffness[:, None], rigidity[:, None]
    smear = np.where(TENSIONS > 0, 2 * prices.SMEAR, prices.SMEAR)
    pull = np.maximum(np.abs(TENSIONS) - rigidity, 0) / stiffness
    strain = np.minimum(pull / (2 + np.cbrt(4 * smear * pull * pull)), limits[:, None])
    squared = strain * strain
    cost = stiffness * squared * (1 + smear * squared)
    np.minimum(cost, prices.CRUSH + rigidity, out=cost, where=TENSIONS < 0)
    return strain * np.sign(TENSIONS), cost + rigidity * strain
