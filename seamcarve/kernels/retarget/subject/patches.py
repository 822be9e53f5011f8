"""Cut small square patches from a plane."""

from seamcarve.kernels.jit import Array, at, jit


@jit
def cut(grey: Array, windows: Array, out: Array) -> None:
    """Resample each window of `grey` to a patch of `out`, which is zero. The border repeats.

    A window is its centre's x and y, and its side. Each pixel is the mean of bilinear samples,
    of which a large window takes more.
    """
    side, bottom, right = out.shape[1], len(grey) - 1, grey.shape[1] - 1
    for n in range(len(windows)):
        samples = min(int(windows[n, 2] / side / 2) + 1, 3)
        step = windows[n, 2] / (side * samples)
        left = windows[n, 0] - (windows[n, 2] - step + 1) / 2
        top = windows[n, 1] - (windows[n, 2] - step + 1) / 2
        for v in range(side * samples):
            y = min(max(int(256 * (top + v * step)), 0), 256 * bottom)
            upper, lower, down = grey[at(y >> 8)], grey[at((y + 255) >> 8)], y & 255
            for u in range(side):
                total = 0
                for sample in range(u * samples, (u + 1) * samples):
                    x = min(max(int(256 * (left + sample * step)), 0), 256 * right)
                    x0, x1, across = at(x >> 8), at((x + 255) >> 8), x & 255
                    total += (upper[x0] * (256 - across) + upper[x1] * across) * (256 - down)
                    total += (lower[x0] * (256 - across) + lower[x1] * across) * down
                out[at(n), at(v // samples), at(u)] += (total >> 16) / (samples * samples)
