"""What it costs to crop a scene at each column: what is lost, and what is cut through."""

import numpy as np

from seamcarve.base.sizes import Axis
from seamcarve.image.pixels import Array
from seamcarve.retarget.planner import prices
from seamcarve.retarget.planner.scene import Scene

_GRAZE = 0.04  # To lose this share of an object is to cut it.


def crop_costs(scene: Scene, shares: Array, axis: Axis, unit: float) -> tuple[Array, Array]:
    """For cropping all before each edge, and all after it: rows of the loss, and of the cut.

    `shares` is objects x columns. A window pays both its losses, but only the worse of its cuts:
    what has to be cut is better cut evenly than pushed to one side.
    """
    heads = scene.heads.sum(axis=0) / max(scene.heads.sum(), 1)
    interest = np.where(
        scene.protected.any(axis=0), np.inf, prices.SCENE * scene.interest.sum(axis=0)
    )
    through = _through(scene.heads, prices.HEAD_CUT) + _through(
        scene.lettering, prices.LETTERING_CUT
    )
    starts, ends = (
        _from_one_end(shares[:, way], scene.values, interest[way], unit)[way]
        for way in (slice(None), slice(None, None, -1))
    )
    before = running(heads)
    after = before[-1] - before
    if axis == Axis.HEIGHT:
        # Feet go before heads, found or not, and a body is not left without its head.
        starts[:, 0] += prices.TOP * np.sqrt(running(shares.T)) @ (scene.values * _upright(scene))
        before = 1.3 * before
    for costs, lost in ((starts, before), (ends, after)):
        costs[:, 0] += prices.HEAD_CUT * lost * (1 + lost) + through / 4
        costs[:, 1] += through
    return starts, np.ascontiguousarray(ends)


def running(values: Array) -> Array:
    """Sums along the first axis, from 0 for none."""
    sums = np.zeros((len(values) + 1, *values.shape[1:]))
    np.cumsum(values, axis=0, out=sums[1:])
    return sums


def _from_one_end(shares: Array, values: Array, interest: Array, unit: float) -> Array:
    gone = running(shares.T)
    first = (shares > 0).argmax(axis=1)
    cut = np.minimum(gone / _GRAZE, 1) * (gone < 1 - 1e-9) * np.where(first, 1, prices.AT_BORDER)
    near = (1 - (first - np.arange(len(gone))[:, None]) * (unit / prices.ROOM)).clip(0, 1) ** 2
    # To lose all of the main object is worse than any cut, but a lesser one had better go whole.
    lost = prices.DROP * (gone * (1 + 2 * gone * values)) @ values**2
    cuts = (prices.CUT * cut + prices.CROWDING * (near - near[0])) @ values
    return np.column_stack([running(interest) + lost, cuts])


def _through(cells: Array, price: float) -> Array:
    """For each edge: the price if it passes through the thick of these cells, or half to graze."""
    crossed = np.pad((cells[:, 1:] & cells[:, :-1]).sum(axis=0), 1)
    costs: Array = price / 2 * ((crossed > 0) + crossed / max(crossed.max(), 1))
    return costs


def _upright(scene: Scene) -> Array:
    """For each object of a scene turned to its height: how likely its top is a head not found."""
    extents = []
    for lines in np.indices(scene.objects.shape, sparse=True):
        held = np.zeros((len(scene.values), lines.size), bool)
        held[scene.objects, lines] = True
        extents.append(held.sum(axis=1))
    upright: Array = (extents[1] / np.maximum(extents[0], 1) - 0.7).clip(0.3, 1)
    upright[scene.objects[scene.heads]] = 0.3
    return upright
