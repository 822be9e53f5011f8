"""Each way of resizing, at every size, beside ImageMagick making the same size."""

import numpy as np
from PIL import Image

import seamcarve as api
from benchmarks.inputs import FOLDER, HUGE, LARGE, MEDIUM, SMALL, draw, label, picture, pixels
from benchmarks.measure import call, faster, magick, race, seamcarve, wanted

AUTO_TARGETS = {SMALL: 0.5, MEDIUM: 6}


def run():
    for size in wanted(SMALL, MEDIUM, LARGE, HUGE):
        source, (width, height) = picture("YellowFlower", size), size
        narrow, low = width - min(width // 4, 1000), height - min(height // 4, 750)
        jobs = {
            "narrow": ("carve", narrow, height),
            "lower": ("carve", width, low),
            "both": ("carve", narrow, low),
            "widen": ("carve", width + min(width * 3 // 10, 1200), height),
            "auto, narrow": ("auto", narrow, height),
            "auto, both": ("auto", narrow, low),
        }
        for name, (method, *goal) in jobs.items():
            target = AUTO_TARGETS.get(size, 8) if method == "auto" else 1 if size == SMALL else 8
            yield row(name, source, size, goal, method, api.resize, pixels(source), target)
    scene = np.asarray(draw("Garden", (680, 270)))
    frames = [scene[:, 4 * n : 4 * n + 480] for n in range(50)]
    first, *rest = map(Image.fromarray, frames)
    first.save(FOLDER / "pan.gif", save_all=True, append_images=rest, duration=40, loop=0)
    for method in ("carve", "auto"):
        name = f"{method}, 50-frame GIF"
        yield row(name, "pan.gif", (480, 270), (360, 270), method, api.resize_frames, frames, 8)


def row(name, source, size, goal, method, function, array, target):
    (width, height), extension = goal, source[-3:]
    ours, inside, peer = race(
        seamcarve(
            f"{source} --width {width} --height {height} --method {method} -o out.{extension}"
        ),
        call(function, array, width=width, height=height, method=method),
        magick(source, width, height, f"peer.{extension}"),
    )
    return {
        "Job": f"{name}: {label(size)} to {label(goal)}",
        "Command": str(ours),
        "API": inside.time,
        "ImageMagick": str(peer),
        "Faster by": faster(ours, peer, target),
    }
