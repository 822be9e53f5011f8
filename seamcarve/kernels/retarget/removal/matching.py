"""Sums of squared differences between patches. Features are 7 x height x width int16."""

import numpy as np

from seamcarve.kernels.jit import Array, at, jit

_PLANES, _LOOKS = 7, 6
_NEGLIGIBLE = 1e-3


@jit
def compare(
    features: Array, known: Array, corners: Array, side: int, firsts: Array, out: Array
) -> None:
    """Add to `out[n, y, x]` how the known pixels of patch n differ from those at a source.

    That source's corner is `firsts[n]` + (y, x). Those that leave the picture are skipped.
    """
    height, width = known.shape
    for patch in range(len(corners)):
        top, left = corners[patch, 0], corners[patch, 1]
        first_y, first_x = firsts[patch, 0], firsts[patch, 1]
        start = max(0, -first_x)
        count = min(out.shape[2], width - side + 1 - first_x) - start
        for y in range(max(0, -first_y), min(out.shape[1], height - side + 1 - first_y)):
            sums = out[patch, y]
            for row in range(side):
                for column in range(side):
                    if not known[at(top + row), at(left + column)]:
                        continue
                    here_y, here_x = at(top + row), at(left + column)
                    there_y, there_x = at(first_y + y + row), first_x + start + column
                    for x in range(count):
                        total = sums[at(start + x)]
                        for plane in range(_PLANES):
                            there = features[plane, there_y, at(there_x + x)]
                            step = np.int32(there - features[plane, here_y, here_x])
                            total = np.int32(total + step * step)
                        sums[at(start + x)] = total


@jit
def overlaps(pixels: Array, sources: Array, rows: int, blocks: Array, out: Array) -> None:
    """`out[n, i, j]`: how the blocks with corners `sources[n, 0, i]` and `[n, 1, j]` differ.

    A row of `pixels` has the features of each pixel in turn, so a block's row is one run.
    """
    count, length = blocks.shape[1:]
    run = length // rows
    for pair in range(len(sources)):
        for side in range(2):
            for choice in range(count):
                top, left = sources[pair, side, choice, 0], sources[pair, side, choice, 1]
                for row in range(rows):
                    block, line = blocks[side, choice], pixels[top + row]
                    for each in range(run):
                        block[at(row * run + each)] = line[at(left * _PLANES + each)]
        for i in range(count):
            for j in range(count):
                total = np.int32(0)
                for each in range(length):
                    step = np.int32(np.int16(blocks[0, i, at(each)] - blocks[1, j, at(each)]))
                    total = np.int32(total + step * step)
                out[pair, i, j] = total


@jit
def likeness(sources: Array, rim: Array, weights: Array, out: Array) -> None:
    """Add to `out[n, i]` the density of the rim's looks at that of source i of patch n.

    `sources` is looks x patches x sources, `rim` is looks x places, and `weights` is patches x
    places. The density's kernel has heavy tails, so that it still ranks what is far from all.
    """
    one = np.float32(1)
    for patch in range(len(out)):
        for place in range(rim.shape[1]):
            weight = weights[patch, place]
            if weight < _NEGLIGIBLE:
                continue
            for source in range(out.shape[1]):
                total = one
                for look in range(_LOOKS):
                    step = sources[look, at(patch), at(source)] - rim[look, at(place)]
                    total += step * step
                total *= total
                out[at(patch), at(source)] += weight / (total * total)
