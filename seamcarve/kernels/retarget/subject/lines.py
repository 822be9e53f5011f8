"""Runs of straight edge in a small picture."""

import numpy as np

from seamcarve.kernels.jit import Array, at, jit


@jit
def straight_runs(
    gx: Array,
    gy: Array,
    free: Array,
    seeds: Array,
    queue: Array,
    lines: Array,
    stride: int,
    shortest: int,
) -> None:
    """Grow regions of like gradient direction from `seeds`, and mark the long thin ones in `lines`.

    The planes are flat, with rows of `stride`. `free` marks the edge pixels, none on the border,
    and is used up. `lines` gets the squared y and x of each line's normal, out of 255.
    """
    for seed in seeds:
        if not free[at(seed)]:
            continue
        free[at(seed)], queue[0] = False, seed
        nx, ny = np.int64(gx[at(seed)]), np.int64(gy[at(seed)])
        done, size = 0, 1
        while done < size:
            here = queue[at(done)]
            done += 1
            for side in range(4):  # Edges are too thick to touch only at corners.
                there = at(here + (stride if side & 2 else 1) * (1 if side & 1 else -1))
                x, y = gx[there], gy[there]
                # Within 22 degrees of the region's mean direction. A branch would be mispredicted.
                joins = free[there] & (5 * abs(x * ny - y * nx) < 2 * (x * nx + y * ny))
                free[there] ^= joins
                queue[at(size)] = there
                size += joins
                nx += x * joins
                ny += y * joins
        # The queue ends at the pixel that is farthest from the seed.
        span, end = 0, queue[at(size - 1)]
        for member in range(size if 2 * size >= shortest else 0):
            here = queue[at(member)]
            dx, dy = here % stride - end % stride, here // stride - end // stride
            span = max(span, dx * dx + dy * dy)
        if span >= shortest * shortest and size * size <= 49 * span:
            upright = int(255 * float(nx * nx) / (nx * nx + ny * ny))
            for member in range(size):
                lines[0, at(queue[member])], lines[1, at(queue[member])] = 255 - upright, upright
