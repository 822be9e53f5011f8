"""The main job by each method, on one core and two, with kernels for each level of x86-64."""

import itertools

from benchmarks.inputs import FOLDER, LARGE, MEDIUM, SMALL, label, picture
from benchmarks.measure import faster, magick, race, seamcarve, wanted
from seamcarve.native import target

# The width, and how many times faster than ImageMagick it should be on one core and on two.
JOBS = {SMALL: (400, 1, 1), MEDIUM: (1080, 15, 20), LARGE: (3000, 40, 40)}
LEVELS = {"x86-64-v4": "AVX-512", "x86-64-v3": "AVX2", "x86-64-v2": "SSE4"}


def run():
    own = target.current().name
    levels = [level for level in LEVELS if own in LEVELS and level <= own] or [own]
    for size, method in itertools.product(wanted(*JOBS), ("carve", "auto")):
        source, (width, *goals) = picture("RainDrops", size), JOBS[size]
        runs = list(itertools.product(levels, (1, 2)))
        contenders = [
            seamcarve(
                f"{source} --width {width} --method {method} -o {level}-{cores}.jpg",
                cores,
                **({} if level == own else {"NUMBA_CPU_NAME": level}),
            )
            for level, cores in runs
        ]
        peer, *usages = race(magick(source, width, size[1]), *contenders)
        results = {(FOLDER / f"{level}-{cores}.jpg").read_bytes() for level, cores in runs}
        for level, one, two in zip(levels, usages[::2], usages[1::2], strict=True):
            yield {
                "Job": f"{label(size)} to {width} wide, {method}",
                "Kernels for": LEVELS.get(level, level),
                "ImageMagick": peer.time,
                "One core": f"{one.time}, {faster(one, peer, goals[0])}",
                "Two cores": f"{two.time}, {faster(two, peer, goals[1])}",
                "Same bytes": "yes" if len(results) == 1 else "**NO**",
            }
