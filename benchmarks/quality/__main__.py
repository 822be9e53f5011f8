"""Judge the default blind, beside its peers.

`draw` writes the sheets for a judge (see `blind` and judge.md), and prints what needs no judge.
`tally` sums up the verdicts. With --study, the jobs are RetargetMe's, beside a person's crop.
"""

import argparse
import random
from pathlib import Path

import numpy as np

from benchmarks.quality import blind, jobs, methods, photos, sheets
from seamcarve.base.sizes import Axis, Box


def is_face_cut(labels, window, whole):
    """Whether a main figure's eyes or mouth are cut, though a crop could hold them."""
    faces = [
        box
        for box in labels.faces
        if labels.subjects[(box[1] + box[3]) // 2, (box[0] + box[2]) // 2]
    ]
    reach = np.multiply(window[2:], min(np.divide(whole, window[2:])))
    for left, top, right, bottom in faces:
        extent = np.array([right - left, bottom - top])
        low, high = (left, top) + (0.15, 0.25) * extent, (right, bottom) - (0.15, 0.12) * extent
        shown = (
            np.minimum(high, np.add(window[:2], window[2:])) - np.maximum(low, window[:2])
        ).clip(0)
        if 0 < np.prod(shown / (high - low)) < 0.98 and (high - low <= reach).all():
            return True
    return False


def distance(window, crop, whole):
    """Between their centres, as a share of the side that is cropped."""
    axis = Axis(crop.height == whole[1])
    ours, theirs = (np.mean([s.start, s.stop]) for s in (window.slices[axis], crop.slices[axis]))
    return abs(ours - theirs) / whole[::-1][axis]


def draw(arguments):
    study, names = arguments.study, arguments.method + ["person"] * arguments.study
    every = list(
        jobs.of_the_study(arguments.group)
        if study
        else jobs.shaped(arguments.folder, arguments.group)
    )
    measures = {name: [] for name in names}

    def results(job):
        pixels = job.read()
        for name in names:
            picture, window, risk = methods.run(name, pixels, job)
            whole = pixels.shape[1::-1]
            if window and study:
                measures[name].append(distance(Box(*window), job.crop, whole))
            elif window:
                measures[name].append(is_face_cut(photos.Photo(job.path).labels(), window, whole))
            yield picture, {"job": job.name, "method": name, "risk": risk}

    some = random.Random(arguments.seed).sample(every, min(arguments.count, len(every)))
    blind.draw(arguments.output, ((job.read(), list(results(job))) for job in some), 400)
    title, summed = ("Distance from the person's crop", np.mean) if study else ("Faces cut", sum)
    rows = [[name, f"{summed(each):.3g}"] for name, each in measures.items() if each]
    print(sheets.markdown(["Method", title], rows))


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.quality", description=__doc__)
    parser.add_argument("action", choices=["draw", "tally"])
    parser.add_argument("folder", type=Path, help="the folder that `collect` filled")
    parser.add_argument("output", type=Path, help="the folder for the sheets and their verdicts")
    parser.add_argument("--group", choices=photos.GROUPS, default="tuning")
    parser.add_argument("--study", action="store_true")
    parser.add_argument(
        "--method", nargs="+", choices=methods.NAMES, default=["auto", "crop", "centre", "vips"]
    )
    parser.add_argument("--count", type=int, default=1000, help="draw only this many jobs")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.action == "draw":
        draw(arguments)
    else:
        print(blind.tally(arguments.output))


if __name__ == "__main__":
    main()
