"""Camera files to 600x600 by the default method, beside libvips. Needs Debian's libvips-tools."""

import shutil

from benchmarks.inputs import FOLDER, LARGE, PHOTOS, picture
from benchmarks.measure import command, faster, race, seamcarve, wanted, within

_COPIES = 4


def run():
    if not wanted(LARGE):
        return
    for name in ("camera", "vips"):
        (FOLDER / name).mkdir()
    for photo in sorted(PHOTOS.glob("*.jpg")):
        for copy in range(_COPIES):
            name = picture(photo.stem, LARGE)
            shutil.copy(FOLDER / name, FOLDER / "camera" / f"{copy}-{name}")
    names = [f"camera/{path.name}" for path in sorted((FOLDER / "camera").iterdir())]
    one = [picture("LadyBird", LARGE)]
    for job, inputs, cores, target in [
        (f"{len(names)} JPEGs of 12 MP", names, 1, 2),
        ("one of them", one, 1, 0.7),
        (f"{len(names)} JPEGs, two cores", names, 2, 0),
        ("one, two cores", one, 2, 0),
    ]:
        files = " ".join(inputs)
        peer, ours = race(
            command(
                f"vipsthumbnail {files} -s 600x600 --smartcrop attention -o {FOLDER}/vips/%s.jpg",
                cores,
                VIPS_CONCURRENCY=str(cores),
            ),
            seamcarve(f"{files} --width 600 --height 600 -o thumbnails/", cores),
        )
        memory = ours.megabytes / peer.megabytes
        yield {
            "Job": job,
            "`vipsthumbnail`": str(peer),
            "seamcarve": str(ours),
            "Speed": faster(ours, peer, target),
            # Only the largest process is measured, and on two cores a batch has several.
            "Memory": within(memory, 1) if inputs is names and cores == 1 else "",
        }
