"""The ways of resizing that are compared."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import seamcarve
from seamcarve.base.sizes import Box

_OURS = {name: {"method": name} for name in ("auto", "crop", "carve")} | {
    "model": {"subject": "model"}
}
_COMMANDS = {
    "vips": "vipsthumbnail in.ppm --size {0}x{1} --smartcrop attention -o out.ppm",
    "magick": "convert in.ppm -liquid-rescale {0}x{1}! out.ppm",
}
NAMES = [*_OURS, "centre", *_COMMANDS]


def run(name, pixels, job):
    """The result, and where the method tells them, its window and its risk."""
    width, height = job.size
    if name in _OURS:
        reports = []
        result = seamcarve.resize(
            pixels, width=width, height=height, on_report=reports.append, **_OURS[name]
        )
        return result, reports[0].window, reports[0].risk
    if name in _COMMANDS:
        with tempfile.TemporaryDirectory() as folder:
            Image.fromarray(pixels).save(Path(folder, "in.ppm"))
            subprocess.run(_COMMANDS[name].format(*job.size).split(), cwd=folder, check=True)
            return np.array(Image.open(Path(folder, "out.ppm"))), None, None
    centre = Box((pixels.shape[1] - width) // 2, (len(pixels) - height) // 2, width, height)
    window = job.crop if name == "person" else centre
    return pixels[window.slices], window, None
