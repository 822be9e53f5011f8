"""The main job, whole command, on one core and on two."""

from benchmarks.inputs import LARGE, MEDIUM, SMALL, label, picture
from benchmarks.measure import faster, magick, race, seamcarve, wanted

JOBS = [
    (SMALL, (400, 407), 1),
    (MEDIUM, (1080, 1080), 15),
    (MEDIUM, (1920, 600), 15),
    (LARGE, (3000, 3000), 40),
]


def run():
    for size, (width, height), target in JOBS:
        for kind in ("RainDrops", "LadyBird", "noise", "flat") if wanted(size) else ():
            source = picture(kind, size)
            words = f"{source} --width {width} --height {height} --method carve -o out.jpg"
            one, two, peer = race(
                seamcarve(words), seamcarve(words, 2), magick(source, width, height)
            )
            yield {
                "Job": f"{label(size)} to {width}x{height}",
                "Picture": kind,
                "seamcarve": str(one),
                "ImageMagick": str(peer),
                "Faster by": faster(one, peer, target),
                "On two cores": faster(two, peer),
            }
