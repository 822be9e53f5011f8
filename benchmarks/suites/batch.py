"""Folders of 600x400 photos to 400 wide, in one command."""

import shutil

from PIL import ImageOps

from benchmarks.inputs import FOLDER, PHOTOS, draw
from benchmarks.measure import MAGICK, command, faster, race, seamcarve


def run():
    photos = [draw(path.stem, (900, 600)) for path in sorted(PHOTOS.glob("*.jpg"))]
    for name in ("few", "many", "theirs"):
        (FOLDER / name).mkdir()
    for n in range(200):
        view = ImageOps.fit(photos[n % len(photos)], (600, 400), bleed=n / 1200)
        view.save(FOLDER / "few" / f"{n}.jpg", quality=95)
    for n in range(2000):
        shutil.copy(FOLDER / "few" / f"{n % 200}.jpg", FOLDER / "many" / f"{n}.jpg")

    def ours(folder, cores, method="carve"):
        contender = seamcarve(f"{folder} --width 400 --method {method} -o ours -j {cores}", cores)

        def afresh():
            shutil.rmtree(FOLDER / "ours", ignore_errors=True)
            return contender()

        return afresh

    peer, one, two, many, auto, auto_two = race(
        command(f"{MAGICK}/mogrify -path theirs -liquid-rescale 400x400! few/*.jpg"),
        ours("few", 1),
        ours("few", 2),
        ours("many", 1),
        ours("few", 1, "auto"),
        ours("few", 2, "auto"),
    )
    for job, usage, verdict in [
        ("200, `mogrify`", peer, ""),
        ("200, `-j 1`", one, f"{faster(one, peer, 10)} faster than `mogrify`"),
        ("200, `-j 2`", two, f"{faster(two, one, 1.7)} faster than `-j 1`"),
        ("2,000, `-j 1`", many, f"{many.seconds / one.seconds:.1f}x the time of 200"),
        ("200, `auto`, `-j 1`", auto, f"{faster(auto, peer, 10)} faster than `mogrify`"),
        ("200, `auto`, `-j 2`", auto_two, f"{faster(auto_two, auto, 1.7)} faster than `-j 1`"),
    ]:
        yield {"Job": job, "Time and memory": str(usage), "Comparison": verdict}
