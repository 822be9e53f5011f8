"""The cheapest window on one side of a picture, for each of several lengths."""

from seamcarve.kernels.jit import Array, at, jit
from seamcarve.kernels.retarget.layout import (
    COST,
    CUT,
    EDGE,
    END,
    LEAST,
    LOSS,
    MOST,
    PRICE,
    SCENE,
    START,
    STRAIN,
    TENSION,
)


@jit
def best_windows(
    starts: Array,
    ends: Array,
    lengths: Array,
    strains: Array,
    anchors: Array,
    scene_price: float,
    targets: Array,
    best: Array,
) -> None:
    """Improve each row of `best`, a window for that one of `targets`.

    The first five arguments are a `Profile`'s. A window comes to its target under a tension
    between two of those tabulated, which is given as a fractional index.
    """
    count, last = len(starts) - 1, lengths.shape[1] - 1
    for n in range(len(targets)):
        target, row, level = targets[at(n)], best[at(n)], last // 2
        for start in range(count):
            lost = starts[at(start), LOSS] + scene_price * starts[at(start), SCENE]
            cut = starts[at(start), CUT]
            if lost + cut >= row[COST]:
                continue
            for end in range(count, start, -1):
                cropping = lost + ends[at(end), LOSS] + scene_price * ends[at(end), SCENE]
                cropping += max(cut, ends[at(end), CUT])
                if cropping >= row[COST]:
                    continue
                a, b = lengths[at(start)], lengths[at(end)]
                # A plain crop can end within a cell.
                length = target
                if 0 <= target - (end - start) < 1 and target < count + 1e-6:
                    length = end - start
                while level > 0 and b[at(level)] - a[at(level)] > length:
                    level -= 1
                while level < last - 1 and b[at(level + 1)] - a[at(level + 1)] < length:
                    level += 1
                low, high = at(level), at(level + 1)
                short, long = b[low] - a[low], b[high] - a[high]
                if length > long + 1e-6:
                    break
                if length < short - 1e-6:
                    continue
                part = min(max((length - short) / max(long - short, 1e-9), 0.0), 1.0)
                strain = (1 - part) * (strains[at(end), low] - strains[at(start), low])
                strain += part * (strains[at(end), high] - strains[at(start), high])
                cost = cropping + strain
                for each in range(len(anchors)):
                    anchor = anchors[at(each)]
                    m = lengths[at(min(max(int(anchor[EDGE]), start), end))]
                    place = ((1 - part) * (m[low] - a[low]) + part * (m[high] - a[high])) / target
                    astray = max(max(anchor[LEAST] - place, place - anchor[MOST]), 0.0)
                    cost += anchor[PRICE] * astray * astray
                if cost < row[COST]:
                    row[COST], row[STRAIN], row[TENSION] = cost, strain, level + part
                    row[START], row[END] = start, end
