"""Find where to copy each patch from: a short list by exhaustive search, then the best whole."""

import numpy as np

from seamcarve.base.progress import Progress, ignore
from seamcarve.image.pixels import Array
from seamcarve.retarget.removal.appearance import dissimilarity
from seamcarve.retarget.removal.lines import Lines
from seamcarve.retarget.removal.patches import BARRED, Patches

_CHOICES, _FEW_CHOICES = 40, 8  # Offsets on each patch's short list.
_FEWEST_MINIMA, _MOST_MINIMA = 4, 24  # For the shortest stretches of the rim, and the longest.
_ROUNDS = 2  # Against repeats.
_APART = 2  # Nearer minima are the same one.
_DISSIMILAR = 1.3  # How much a level of `dissimilarity` costs.
_BREAK = 60  # For a patch on a line, whose source is not on it.
_FAR = (0.2, 0.1)  # For each pixel down and across: perspective changes a texture as it goes.


def matched(patches: Patches, reach: int, progress: Progress) -> Array:
    """Patches x 2: the offset to each one's source, within `reach`."""
    rim, costs = patches.rim_costs(np.zeros(2, int), reach, progress)
    _abstain(patches._replace(cells=patches.cells[rim]), costs, reach)
    lines = Lines.through(patches)
    places = _pool(patches.cells[rim], costs, reach, lines.offsets(reach))
    pool, at_rim = places - reach, costs[:, places[:, 0], places[:, 1]]
    own = patches.source_costs(pool) + np.hypot(*(pool * _FAR).T).astype(np.float32)
    # A line is rare, and so dissimilar, but it belongs where it was seen to enter and to leave.
    crossed, along = lines.bearing(patches, pool)
    own += ~along * (_DISSIMILAR * dissimilarity(patches, pool) + np.float32(_BREAK) * crossed)
    short = _short_lists(patches.cells, rim, at_rim, own)
    own[rim] += at_rim
    offsets, own = pool[short], np.take_along_axis(own, short, axis=1)
    return _taken(offsets, own, patches.cheapest(offsets, own, _ROUNDS))


def matched_nearby(patches: Patches, reach: int, progress: Progress) -> Array:
    """The same for a thin hole, whose patches each overlap enough known pixels to choose alone."""
    rim, costs = patches.rim_costs(np.zeros(2, int), reach, progress)
    pool = np.argwhere(np.ones(costs.shape[1:])) - reach
    own = patches.source_costs(pool)
    own[rim] += costs.reshape(len(rim), len(pool))
    short = np.argpartition(own, _FEW_CHOICES, axis=1)[:, :_FEW_CHOICES]
    offsets, own = pool[short], np.take_along_axis(own, short, axis=1)
    return _taken(offsets, own, patches.cheapest(offsets, own))


def refined(patches: Patches, offsets: Array) -> Array:
    """The offsets, each moved by a pixel where that makes a better whole."""
    moves = np.array([(y, x) for y in (0, -1, 1) for x in (0, -1, 1)])
    choices = offsets[:, None] + moves
    own = patches.source_costs(choices)
    rim, costs = patches.rim_costs(offsets, 1, ignore)
    own[rim] += costs[:, moves[:, 0] + 1, moves[:, 1] + 1]
    return _taken(choices, own, patches.cheapest(choices, own))


def _abstain(patches: Patches, costs: Array, reach: int) -> None:
    """Where its source is barred, a patch is neutral on whether an offset suits the others."""
    side = 2 * reach + 1
    barred = np.pad(patches.barred(), reach, constant_values=True)
    for cost, (y, x) in zip(costs, patches.corners, strict=True):
        closed = barred[y : y + side, x : x + side]
        sample = np.sort(cost[::4, ::4][~closed[::4, ::4]])
        cost[closed] = sample[len(sample) // 8] if len(sample) else 0


def _taken(offsets: Array, own: Array, chosen: Array) -> Array:
    """A patch with nothing to copy stays where it is."""
    each = np.arange(len(own)), chosen
    return np.asarray(offsets[each] * (own[each] < BARRED)[:, None])


def _pool(cells: Array, costs: Array, reach: int, more: Array) -> Array:
    """Offsets worth a closer look, as places in `costs`: those that suit a stretch of the rim.

    Level and upright ones are there too, for horizons and posts, and a lattice as a last resort.
    """
    side = 2 * reach + 1
    lattice = np.argwhere(np.ones((9, 9))) * (side - 1) // 8
    line = np.stack([np.arange(0, side, 3), np.full(-(-side // 3), reach)], axis=1)
    found = [lattice, line, line[:, ::-1], more + reach]
    maps, count = costs, _FEWEST_MINIMA
    while len(maps) > 1:
        cells, groups = np.unique(cells // 2, axis=0, return_inverse=True)
        maps = np.array([maps[groups == each].sum(axis=0) for each in range(len(cells))])
        found.append(_minima(maps.copy(), count))
        count = min(count * 2, _MOST_MINIMA)
    pooled = np.zeros((side, side), bool)  # A plain np.unique would load numpy.ma.
    pooled[*np.concatenate(found).T] = True
    return np.argwhere(pooled)


def _minima(maps: Array, count: int) -> Array:
    """The places of each map's lowest few. The maps are used up."""
    found, side = [], maps.shape[1]
    near, each = np.arange(-_APART, _APART + 1), np.arange(len(maps))[:, None, None]
    for _ in range(count):
        y, x = np.divmod(maps.reshape(len(maps), -1).argmin(axis=1), side)
        found.append(np.stack([y, x], axis=1))
        rows, columns = ((middle[:, None] + near).clip(0, side - 1) for middle in (y, x))
        maps[each, rows[:, :, None], columns[:, None]] = np.inf
    return np.concatenate(found)


def _short_lists(cells: Array, rim: Array, at_rim: Array, source: Array) -> Array:
    """For each patch, the offsets of the pool that suit the rim best: close by, and as a whole."""
    apart = ((cells[:, None] - cells[rim]) ** 2).sum(axis=2).astype(np.float32) + 1
    lists, source = [], source.copy()
    for weights in (1 / apart**2, 1 / np.sqrt(apart)):
        weights /= weights.sum(axis=1, keepdims=True)
        scores = np.einsum("pr,ro->po", weights, at_rim) + source
        lists.append(np.argpartition(scores, _CHOICES // 2, axis=1)[:, : _CHOICES // 2])
        np.put_along_axis(source, lists[-1], 2 * BARRED, axis=1)
    return np.concatenate(lists, axis=1)
