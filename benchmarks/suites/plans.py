"""The default on each photo: its time depends on whether the plan has seams."""

import statistics

import seamcarve as api
from benchmarks.inputs import LARGE, MEDIUM, PHOTOS, SMALL, label, picture, pixels
from benchmarks.measure import Usage, call, race, wanted

WIDTHS = {SMALL: 400, MEDIUM: 1080, LARGE: 3000}


def run():
    for size in wanted(*WIDTHS):
        images = (pixels(picture(path.stem, size)) for path in sorted(PHOTOS.glob("*.jpg")))
        times = [race(call(api.resize, each, width=WIDTHS[size]))[0].seconds for each in images]
        yield {"Job": f"{label(size)} to {WIDTHS[size]} wide"} | {
            name: Usage(pick(times)).time
            for name, pick in (("Least", min), ("Median", statistics.median), ("Most", max))
        }
