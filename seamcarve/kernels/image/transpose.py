"""Turn a picture so that its height is its width."""

from seamcarve.kernels.jit import Array, jit
from seamcarve.kernels.lanes import copy, flat

STRIP = 128


@jit
def transpose(pixels: Array, size: int, out: Array) -> None:
    """Swap rows and columns, in strips that fit the cache. Pixels are `size` bytes of any kind."""
    source, target, height, width = flat(pixels), flat(out), len(pixels), len(out)
    for top in range(0, height, STRIP):
        for x in range(width):
            for y in range(top, min(top + STRIP, height)):
                copy(target, (x * height + y) * size, source, (y * width + x) * size, size)
