"""G'MIC's patch inpainting, through its command."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

# G'MIC's two patch methods. `inpaint` uses patches only if it is given their size.
COMMANDS = {"G'MIC inpaint": "inpaint[0] [1],11", "G'MIC matchpatch": "inpaint_matchpatch[0] [1]"}


def words(method: str, picture: object, mask: object, output: object) -> str:
    return f"gmic v - {picture} {mask} {COMMANDS[method]} keep[0] cut 0,255 round output {output}"


def inpaint(method: str, image: np.ndarray, mask: np.ndarray) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        names = "in.ppm", "mask.pgm", "out.ppm"
        for name, array in zip(names, (image, mask * np.uint8(255)), strict=False):
            Image.fromarray(array).save(Path(folder, name))
        subprocess.run(words(method, *names).split(), cwd=folder, check=True)
        return np.asarray(Image.open(Path(folder, names[2])))
