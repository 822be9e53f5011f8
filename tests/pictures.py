"""Pictures for tests to work on."""

import numpy as np
from hypothesis import strategies as st
from PIL import Image

energies = st.sampled_from(["forward", "gradient"])
seeds = st.integers(0, 2**32 - 1)


def noise(height, width, channels=3, dtype=np.uint8, seed=0):
    values = np.random.default_rng(seed).random(
        (height, width, channels) if channels else (height, width)
    )
    return (values if np.dtype(dtype).kind == "f" else values * np.iinfo(dtype).max).astype(dtype)


@st.composite
def greys(draw, max_height=40, max_width=70, min_width=1):
    """8-bit grey pictures, many with so few levels that ties are everywhere."""
    shape = draw(st.integers(1, max_height)), draw(st.integers(min_width, max_width))
    levels = draw(st.sampled_from([1, 2, 3, 256]))
    picture = np.random.default_rng(draw(seeds)).integers(0, levels, shape)
    return (picture * (255 // max(levels - 1, 1))).astype(np.uint8)


@st.composite
def blots(draw, shape):
    """A mask of a few boxes, diagonal strokes and specks, with at least one pixel marked."""
    random, mask = np.random.default_rng(draw(seeds)), np.zeros(shape, bool)
    for kind in draw(st.lists(st.sampled_from(["box", "down", "up"]), min_size=1, max_size=3)):
        y, x, high, wide = *random.integers(0, shape), *random.integers(1, 7, 2)
        area = mask[y : y + high, x : x + wide]
        stroke = np.eye(*area.shape, dtype=bool)
        area |= {"box": True, "down": stroke, "up": stroke[::-1]}[kind]
    return mask


def numbered(height, width, seed=0):
    """An RGB picture of noise in which no two pixels have the same colour."""
    codes = np.random.default_rng(seed).choice(1 << 24, (height, width), replace=False)
    return np.stack([codes >> 16, codes >> 8, codes], axis=-1).astype(np.uint8)


def codes_of(image):
    return image.astype(np.int64) @ [1 << 16, 1 << 8, 1]


def save(path, image=None, **options):
    """Write a picture with Pillow, and return its path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(noise(20, 30) if image is None else image).save(path, **options)
    return path


def load(path):
    with Image.open(path) as image:
        return np.array(image)
