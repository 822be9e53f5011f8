"""The cheapest window on one side of a picture, for each of several lengths."""

from seamcarve.kernels.jit import Array, at, jit


@jit
def best_windows(
    starts: Array,
    ends: Array,
    lengths: Array,
    strains: Array,
    marks: Array,
    scene_price: float,
    targets: Array,
    best: Array,
) -> None:
    """Improve each row of `best`: its cost, the part of that for strain, start, end and tension.

    The first five arguments are a `Profile`'s. A window comes to its target under a tension
    between two of those tabulated, which is given as a fractional index.
    """
    count, last = len(starts) - 1, lengths.shape[1] - 1
    for n in range(len(targets)):
        target, row, level = targets[at(n)], best[at(n)], last // 2
        for start in range(count):
            lost = starts[at(start), 0] + scene_price * starts[at(start), 2]
            cut = starts[at(start), 1]
            if lost + cut >= row[0]:
                continue
            for end in range(count, start, -1):
                cropping = lost + ends[at(end), 0] + scene_price * ends[at(end), 2]
                cropping += max(cut, ends[at(end), 1])
                if cropping >= row[0]:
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
                for mark in range(len(marks)):
                    m = lengths[at(min(max(int(marks[mark, 0]), start), end))]
                    place = ((1 - part) * (m[low] - a[low]) + part * (m[high] - a[high])) / target
                    astray = max(max(marks[mark, 1] - place, place - marks[mark, 2]), 0.0)
                    cost += marks[mark, 3] * astray * astray
                if cost < row[0]:
                    row[0], row[1], row[2], row[3], row[4] = cost, strain, start, end, level + part
