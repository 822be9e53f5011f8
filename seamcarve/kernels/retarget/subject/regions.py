"""Paths and regions in a small picture: barrier distances, and runs of straight edge."""

from seamcarve.kernels.jit import Array, at, jit


@jit
def barrier(values: Array, low: Array, high: Array, stride: int) -> None:
    """Narrow each pixel's range of values along its best path to a seed (Zhang et al., 2015).

    The arrays are flat planes with rows of `stride`. A seed has `low` and `high` at its value,
    and any other pixel starts with the widest range. The outer ring is left alone.
    """
    rows = len(values) // stride
    for sweep in range(4):
        step = 1 - 2 * (sweep & 1)
        for row in range(1, rows - 1):
            first = row * stride + 1 if step > 0 else (rows - row) * stride - 2
            for column in range(stride - 2):
                here = at(first + column * step)
                for back in (step, step * stride):
                    there = at(first + column * step - back)
                    least, most = min(low[there], values[here]), max(high[there], values[here])
                    if most - least < high[here] - low[here]:
                        low[here], high[here] = least, most


@jit
def straight_runs(
    gx: Array, gy: Array, free: Array, queue: Array, lines: Array, stride: int, shortest: int
) -> None:
    """Grow regions of like gradient direction, and mark the long thin ones in `lines`.

    The planes are flat, with rows of `stride`. `free` marks the edge pixels, none on the border,
    and is used up. `lines` gets the squared y and x of each line's normal, out of 255.
    """
    for seed in range(len(free)):
        if not free[at(seed)]:
            continue
        free[at(seed)], queue[0] = False, seed
        nx, ny = float(gx[at(seed)]), float(gy[at(seed)])
        done, size, span = 0, 1, 0
        while done < size:
            here = queue[at(done)]
            done += 1
            for neighbour in range(9):
                there = at(here + (neighbour // 3 - 1) * stride + neighbour % 3 - 1)
                if free[there]:
                    x, y = float(gx[there]), float(gy[there])
                    # Within 22 degrees of the region's mean direction.
                    if abs(x * ny - y * nx) < 0.4 * (x * nx + y * ny):
                        free[there], queue[at(size)] = False, there
                        size += 1
                        nx += x
                        ny += y
            dx, dy = here % stride - seed % stride, here // stride - seed // stride
            span = max(span, dx * dx + dy * dy)
        if span >= shortest * shortest and size * size <= 49 * span:
            upright = int(255 * nx * nx / (nx * nx + ny * ny))
            for member in range(size):
                lines[0, at(queue[member])], lines[1, at(queue[member])] = 255 - upright, upright


@jit
def number(regions: Array, queue: Array, stride: int, corners: int) -> int:
    """Give each connected region of -1s its own number from 1, and return how many there are.

    The plane is flat, with rows of `stride`, and its outer ring is zero. With `corners` at 1,
    cells that touch only at a corner are connected too.
    """
    count = 0
    for seed in range(len(regions)):
        if regions[at(seed)] >= 0:
            continue
        count += 1
        regions[at(seed)], queue[0] = count, seed
        done, size = 0, 1
        while done < size:
            here = queue[at(done)]
            done += 1
            for neighbour in range(9):
                there = at(here + (neighbour // 3 - 1) * stride + neighbour % 3 - 1)
                if regions[there] < 0 and (neighbour | corners) & 1:
                    regions[there], queue[at(size)] = count, there
                    size += 1
    return count
