"""Judge removals blind, beside G'MIC's. `draw` writes sheets for judge.md, and `tally` sums up."""

import argparse
from pathlib import Path

import numpy as np

import seamcarve
from benchmarks.quality import blind
from benchmarks.removal import gmic
from benchmarks.removal.cases import cases
from seamcarve.image.morphology import dilate
from seamcarve.retarget.removal.regions import bounds

PEER = "G'MIC matchpatch"


def close_ups(case):
    """The original with its marks outlined, and each result with its record."""
    box, reports = bounds(case.mask), []
    near = bounds(case.mask, max(60, box.width // 2, box.height // 2)).slices
    edge = dilate(case.mask, 1, 1) & ~case.mask
    original = np.where(edge[..., None], np.uint8([255, 0, 255]), case.pixels)
    ours = seamcarve.remove_object(case.pixels, case.mask, on_report=reports.append)
    results = ("auto", ours, reports[0].risk), (PEER, gmic.inpaint(PEER, *case[2:]), None)
    return original[near], [
        (pixels[near], {"job": case.name, "method": name, "risk": risk})
        for name, pixels, risk in results
    ]


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.removal", description=__doc__)
    parser.add_argument("action", choices=["draw", "tally"])
    parser.add_argument("folder", type=Path, help="the folder that `collect` filled")
    parser.add_argument("output", type=Path, help="the folder for the sheets and their verdicts")
    parser.add_argument("--group", choices=["tuning", "aside"], default="tuning")
    arguments = parser.parse_args()
    if arguments.action == "draw":
        blind.draw(arguments.output, map(close_ups, cases(arguments.folder, arguments.group)), 500)
    else:
        print(blind.tally(arguments.output))


if __name__ == "__main__":
    main()
