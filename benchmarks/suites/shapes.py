"""Narrowing by a quarter, up to 1,000 seams, on pictures of awkward kinds at every size."""

import seamcarve as api
from benchmarks.inputs import HUGE, LARGE, MEDIUM, SMALL, label, picture, pixels
from benchmarks.measure import call, faster, magick, race, seamcarve, wanted

KINDS = {
    "tall": ("Garden", 1 / 4),
    "panorama": ("Blinds", 3),
    "screenshot": ("screenshot", None),
    "noise": ("noise", None),
    "flat": ("flat", None),
}


def run():
    for size in wanted(SMALL, MEDIUM, LARGE, HUGE):
        for name, (kind, aspect) in KINDS.items():
            area = size[0] * size[1]
            shape = (
                (round((area * aspect) ** 0.5), round((area / aspect) ** 0.5)) if aspect else size
            )
            source, width = picture(kind, shape), shape[0] - min(shape[0] // 4, 1000)
            ours, inside, peer = race(
                seamcarve(f"{source} --width {width} --method carve -o out.jpg"),
                call(api.resize, pixels(source), width=width, method="carve"),
                magick(source, width, shape[1]),
            )
            yield {
                "Picture": f"{name}, {label(shape)}",
                "Command": str(ours),
                "API": inside.time,
                "ImageMagick": str(peer),
                "Faster by": faster(ours, peer, 1 if size == SMALL else 8),
            }
