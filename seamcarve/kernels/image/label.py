"""Connected regions of a small plane."""

from seamcarve.kernels.jit import Array, at, jit


@jit
def label(regions: Array, queue: Array, stride: int, corners: int) -> None:
    """Give each -1 the number of the nearest region that it is connected to, or else a new one.

    The plane is flat, with rows of `stride`, and its outer ring is zero. With `corners` at 1,
    cells that touch only at a corner are connected too.
    """
    count = size = 0
    for seed in range(len(regions)):
        if regions[at(seed)] > 0:
            count, queue[at(size)] = max(count, regions[at(seed)]), seed
            size += 1
    _flood(regions, queue, size, stride, corners)
    for seed in range(len(regions)):
        if regions[at(seed)] < 0:
            count += 1
            regions[at(seed)], queue[0] = count, seed
            _flood(regions, queue, 1, stride, corners)


@jit
def _flood(regions: Array, queue: Array, size: int, stride: int, corners: int) -> None:
    done = 0
    while done < size:
        here = queue[at(done)]
        done += 1
        for neighbour in range(9):
            there = at(here + (neighbour // 3 - 1) * stride + neighbour % 3 - 1)
            if regions[there] < 0 and (neighbour | corners) & 1:
                regions[there], queue[at(size)] = regions[at(here)], there
                size += 1
