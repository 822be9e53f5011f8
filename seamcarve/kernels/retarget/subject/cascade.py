"""A boosted cascade of multi-block local binary patterns (Liao et al., 2007), on warped views."""

import numpy as np

from seamcarve.kernels.jit import Array, at, jit


@jit
def integrate(grey: Array, views: Array, sums: Array) -> None:
    """Resample `grey` through each affine view, and write the view's integral image to `sums`.

    A view is x, dx/du, dx/dv, y, dy/du, dy/dv in 1/65536 pixel. The border repeats for ever.
    The first row and column of each integral image are left as they are, at zero.
    """
    right, bottom = grey.shape[1] - 1, grey.shape[0] - 1
    for n in range(len(views)):
        for v in range(sums.shape[1] - 1):
            running = 0
            for u in range(sums.shape[2] - 1):
                x = min(max((views[n, 0] + u * views[n, 1] + v * views[n, 2]) >> 8, 0), right << 8)
                y = min(max((views[n, 3] + u * views[n, 4] + v * views[n, 5]) >> 8, 0), bottom << 8)
                x0, x1, fx = at(x >> 8), at((x + 255) >> 8), x & 255
                y0, y1, fy = at(y >> 8), at((y + 255) >> 8), y & 255
                upper = grey[y0, x0] * (256 - fx) + grey[y0, x1] * fx
                lower = grey[y1, x0] * (256 - fx) + grey[y1, x1] * fx
                running += (upper * (256 - fy) + lower * fy + 32768) >> 16
                sums[at(n), at(v + 1), at(u + 1)] = sums[at(n), at(v), at(u + 1)] + running


@jit
def sift(
    sums: Array,
    pitch: int,
    blocks: Array,
    votes: Array,
    stages: Array,
    windows: Array,
    scores: Array,
) -> int:
    """Move the windows that pass all `stages` to the front of `windows`, and return their number.

    A window is the offset of its corner in `sums`, which is flat with rows of `pitch`. Each stump
    goes over all surviving windows at once, which leaves no branch to mispredict.
    """
    alive, first = len(windows), 0
    for stage in range(len(stages)):
        for stump in range(first, stages[stage, 0]):
            corner = blocks[stump, 1] * pitch + blocks[stump, 0]
            x1, down = at(blocks[stump, 2]), at(blocks[stump, 3] * pitch)
            x2, x3 = x1 + x1, x1 + x1 + x1
            for i in range(alive):
                a = at(windows[at(i)] + corner)
                b, c, d = a + down, a + down + down, a + down + down + down
                a0, a1, a2, a3 = sums[a], sums[a + x1], sums[a + x2], sums[a + x3]
                b0, b1, b2, b3 = sums[b], sums[b + x1], sums[b + x2], sums[b + x3]
                c0, c1, c2, c3 = sums[c], sums[c + x1], sums[c + x2], sums[c + x3]
                d0, d1, d2, d3 = sums[d], sums[d + x1], sums[d + x2], sums[d + x3]
                centre = np.int32(b1 - b2 - c1 + c2)
                pattern = (
                    (np.int32(a0 - a1 - b0 + b1) >= centre) << 7
                    | (np.int32(a1 - a2 - b1 + b2) >= centre) << 6
                    | (np.int32(a2 - a3 - b2 + b3) >= centre) << 5
                    | (np.int32(b2 - b3 - c2 + c3) >= centre) << 4
                    | (np.int32(c2 - c3 - d2 + d3) >= centre) << 3
                    | (np.int32(c1 - c2 - d1 + d2) >= centre) << 2
                    | (np.int32(c0 - c1 - d0 + d1) >= centre) << 1
                    | (np.int32(b0 - b1 - c0 + c1) >= centre)
                )
                scores[at(i)] += votes[at(stump), at(pattern)]
        first, kept = stages[stage, 0], 0
        for i in range(alive):
            windows[at(kept)] = windows[at(i)]
            kept += scores[at(i)] >= stages[stage, 1]
            scores[at(i)] = 0
        alive = kept
    return alive
