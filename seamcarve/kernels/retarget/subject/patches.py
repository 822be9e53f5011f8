"""Cut small square patches from a plane."""

from seamcarve.kernels.jit import Array, at, jit


@jit
def cut(grey: Array, windows: Array, chosen: Array, out: Array) -> None:
    """Resample each `chosen` window of `grey` to its patch of `out` bilinearly. The border repeats.

    A window is its centre's x and y, and its side.
    """
    side, bottom, right = out.shape[1], len(grey) - 1, grey.shape[1] - 1
    for n in chosen:
        step = windows[n, 2] / side
        left = windows[n, 0] - (windows[n, 2] - step + 1) / 2
        for v in range(side):
            y = windows[n, 1] - (windows[n, 2] - step + 1) / 2 + v * step
            y = min(max(int(256 * y), 0), 256 * bottom)
            upper, lower, down = grey[at(y >> 8)], grey[at((y + 255) >> 8)], y & 255
            for u in range(side):
                x = min(max(int(256 * (left + u * step)), 0), 256 * right)
                x0, x1, across = at(x >> 8), at((x + 255) >> 8), x & 255
                total = (upper[x0] * (256 - across) + upper[x1] * across) * (256 - down)
                total += (lower[x0] * (256 - across) + lower[x1] * across) * down
                out[at(n), at(v), at(u)] = total >> 16
