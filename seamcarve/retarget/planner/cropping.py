"""What it costs to crop a scene at each column: what is lost, and what is cut through."""

import numpy as np

from seamcarve.base.sizes import Axis
from seamcarve.image.pixels import Array
from seamcarve.kernels.retarget.layout import CUT, LOSS
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.scene import Scene

_GRAZE = 0.015  # To lose this share of an object is to cut it.


def crop_costs(scene: Scene, shares: Array, axis: Axis, unit: float) -> tuple[Array, Array]:
    """For cropping all before each edge, and all after it: rows of LOSS, CUT and SCENE.

    `shares` is objects x columns. A window pays both its losses, but only the worse of its cuts:
    what has to be cut is better cut evenly than pushed to one side.
    """
    heads = scene.heads.sum(axis=0) / max(scene.heads.sum(), 1)
    interest, protected = scene.interest.sum(axis=0), np.asarray(scene.protected.any(axis=0))
    through = _through(scene.heads, prices.HEAD_CUT)
    through += _through(scene.lettering, prices.LETTERING_CUT)
    if axis == Axis.HEIGHT:
        # Feet go before heads, found or not: the top of a figure weighs more than the rest.
        below = 1 - shares.cumsum(axis=1)
        shares = shares * (1 + prices.TOP * _upright(scene)[:, None] * below**3)
        shares /= shares.sum(axis=1, keepdims=True).clip(1e-9)
    starts, ends = (
        _from_one_end(shares[:, way], scene.values, interest[way], unit)[way]
        for way in (slice(None), slice(None, None, -1))
    )
    starts[1:, LOSS][np.maximum.accumulate(protected)] = np.inf
    ends[:-1, LOSS][np.maximum.accumulate(protected[::-1])[::-1]] = np.inf
    before = running(heads)
    after = before[-1] - before
    if axis == Axis.HEIGHT:
        # So a cut from above counts even beside one from below, and a body keeps its head.
        starts[:, LOSS] += prices.ABOVE * starts[:, CUT]
        before = 1.3 * before
    # Two cuts through several heads spoil two, but through one they only trim it evenly.
    several = np.count_nonzero(np.diff(heads > 0, prepend=False, append=False)) != 2
    if axis == Axis.HEIGHT and not several:
        ends[:, LOSS] += _through(scene.heads, prices.HEAD_CUT)  # Hair goes before a chin.
    for costs, lost in ((starts, before), (ends, after)):
        costs[:, LOSS] += prices.HEAD_CUT * lost * (1 + lost) + several * through / 4
        costs[:, CUT] += through
    return starts, np.ascontiguousarray(ends)


def running(values: Array) -> Array:
    """Sums along the first axis, from 0 for none."""
    sums = np.zeros((len(values) + 1, *values.shape[1:]))
    np.cumsum(values, axis=0, out=sums[1:])
    return sums


def _from_one_end(shares: Array, values: Array, interest: Array, unit: float) -> Array:
    """What the objects and the scene lose by a crop of all before each edge."""
    gone = running(shares.T)  # Edges x objects.
    first = (shares > 0).argmax(axis=1)
    cut = np.minimum(gone / _GRAZE, 1) * (gone < 1 - 1e-9) * np.where(first, 1, prices.AT_BORDER)
    # Figures that touch are one object, and are best parted where that is thin.
    cut[1:] *= (1 + shares.T / shares.max(axis=1).clip(1e-9)) / 2
    near = (1 - (first - np.arange(len(gone))[:, None]) * (unit / prices.ROOM)).clip(0, 1) ** 2
    # To lose all of the main object is worse than any cut, but a lesser one had better go whole.
    of_main = gone * values
    lost = prices.DROP * (gone * (1 + 2 * of_main) + 2 * of_main**8) @ values**1.5
    cuts = (prices.CUT * cut + prices.CROWDING * (near - near[0])) @ values
    return np.column_stack([lost, cuts, running(interest)])


def _through(cells: Array, price: float) -> Array:
    """For each edge: the price if it passes through the thick of these cells, or half to graze."""
    crossed = np.pad((cells[:, 1:] & cells[:, :-1]).sum(axis=0), 1)
    costs: Array = price / 2 * ((crossed > 0) + crossed / max(crossed.max(), 1))
    return costs


def _upright(scene: Scene) -> Array:
    """For each object of a scene turned to its height: how likely its top is a head not found."""
    extents = []
    rows, columns = scene.objects.shape
    for lines in (np.arange(rows)[:, None], np.arange(columns)):
        spanned = np.zeros((len(scene.values), lines.size), bool)
        spanned[scene.objects, lines] = True
        extents.append(spanned.sum(axis=1))
    upright: Array = (extents[1] / np.maximum(extents[0], 1) - 0.7).clip(0.15, 1)
    upright[scene.objects[scene.heads]] = 0.15
    return upright
