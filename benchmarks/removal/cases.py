"""Objects to paste onto a photo's ground."""

import zlib

import numpy as np
from PIL import Image, ImageDraw

COLOUR = (255, 0, 255)  # Any of it that bleeds is plain to see, and to score.
_TRIES = 60


def person(pen: ImageDraw.ImageDraw, x: float, y: float, height: float) -> None:
    """Standing, with the top of the head at x, y."""
    unit = height / 16
    pen.ellipse((x - 1.1 * unit, y, x + 1.1 * unit, y + 2.8 * unit), 1)
    half = [(0, 2), (2.3, 3.2), (3, 8.5), (1.9, 8.7), (2, 16), (0.4, 16), (0, 10)]
    for side in (-1, 1):
        pen.polygon([(x + side * across * unit, y + down * unit) for across, down in half], 1)


def box(pen: ImageDraw.ImageDraw, x: float, y: float, height: float) -> None:
    pen.rectangle((x - height / 4, y, x + height / 4, y + height / 3), 1)


def wire(pen: ImageDraw.ImageDraw, x: float, y: float, height: float) -> None:
    pen.line((x - height, y, x + height, y + height / 2), 1, max(3, round(height / 40)))


SHAPES = (person, box, wire)


def mask_of(shape, size: tuple[int, int], x: float, y: float, height: float) -> np.ndarray:
    picture = Image.new("L", size)
    shape(ImageDraw.Draw(picture), x, y, height)
    return np.asarray(picture) > 0


def placed(shape, name: str, taken: np.ndarray) -> np.ndarray | None:
    """A mask at a seeded place that is clear of what is `taken`, if there is one."""
    random = np.random.default_rng(zlib.crc32(f"{name} {shape.__name__}".encode()))
    rows, columns = taken.shape
    height = 0.4 * min(rows, columns)
    for _ in range(_TRIES):
        x, y = random.uniform((height / 3, 0), (columns - height / 3, rows - height))
        mask = mask_of(shape, (columns, rows), x, y, height)
        if not (mask & taken).any():
            return mask
    return None


def pasted(ground: np.ndarray, mask: np.ndarray) -> np.ndarray:
    return np.where(mask[..., None], np.array(COLOUR, np.uint8), ground)
