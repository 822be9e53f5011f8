"""The default where its plan has seams, beside `carve`.

Few plans have, so these are two of the quality benchmark's pictures, enlarged and given a grain.
They are read from the folder `SEAMCARVE_PHOTOS`, or `photos`.
"""

import itertools
import os
from pathlib import Path

import numpy as np
from PIL import Image

import seamcarve as api
from benchmarks.inputs import FOLDER, HUGE, LARGE, MEDIUM, label
from benchmarks.measure import race, seamcarve, wanted, within


def run():
    folder, names = Path(os.environ.get("SEAMCARVE_PHOTOS", "photos")), ("advert-2", "basketball1")
    for (width, _), name in itertools.product(wanted(MEDIUM, LARGE, HUGE), names):
        photo = Image.open(folder / "tuning" / f"{name}.png")
        size = width, width * photo.height // photo.width
        grain = np.random.default_rng(0).integers(-2, 3, (*size[::-1], 1), np.int16)
        pixels = (np.asarray(photo.resize(size)) + grain).clip(0, 255).astype(np.uint8)
        Image.fromarray(pixels).save(FOLDER / "steered.jpg", quality=95)
        words = "steered.jpg --aspect 1:1 -o out.jpg --method"
        auto, carve = race(seamcarve(f"{words} auto"), seamcarve(f"{words} carve"))
        yield {
            "Picture": f"{name}, {label(size)}",
            "Seams": str(
                api.resize_file(FOLDER / "steered.jpg", FOLDER / "out.jpg", aspect="1:1").seams
            ),
            "The default": str(auto),
            "`carve`": str(carve),
            "Against it": within(auto.seconds / carve.seconds, 1.5),
        }
