"""What masks, several sizes and views cost, against a plain carve to half the width."""

import numpy as np
from PIL import Image

import seamcarve as api
from benchmarks.inputs import FOLDER, HUGE, LARGE, MEDIUM, SMALL, label, picture, pixels
from benchmarks.measure import call, race, seamcarve, wanted, within

VIEWS = ("energy", "cost", "seams", "probability", "subject")


def run():
    for size in wanted(SMALL, MEDIUM, LARGE, HUGE):
        source, (width, height) = picture("Aqua", size), size
        image, half = pixels(source), width // 2
        y, x = np.ogrid[:height, :width]
        mask = np.hypot(x - half, y - height // 2) < height // 4
        Image.fromarray(mask).save(FOLDER / "mask.png")
        widths = [width * tenths // 10 for tenths in range(5, 10)]
        carve = f"{source} --method carve -o {{width}}.jpg --width"
        index = api.SeamIndex(image, min_width=half)

        def all_widths(image=image, widths=widths):
            return list(map(api.SeamIndex(image, min_width=widths[0]).resize, widths))

        options = {"width": half, "method": "carve"}
        box = f"{half},{height // 3},{width // 16},{height // 4}"
        jobs = {
            "plain": (f"{carve} {half}", call(api.resize, image, **options), 1),
            "with a mask": (
                f"{carve} {half} --protect mask.png",
                call(api.resize, image, protect=mask, **options),
                1.25,
            ),
            "five widths": (f"{carve} {','.join(map(str, widths))}", call(all_widths), 1.5),
            "remove": (
                f"remove {source} --box {box} -o out.jpg",
                call(api.remove_object, image, box=box),
                np.inf,
            ),
        }
        for view in VIEWS:
            jobs[f"view {view}"] = (
                f"view {view} {source} -o out.png",
                call(getattr(api.views, view), image),
                2,
            )
        jobs["view steps"] = (
            f"view steps {source} -o out.gif",
            call(api.views.steps, image),
            np.inf,
        )
        commands = race(*(seamcarve(words) for words, _, _ in jobs.values()))
        *calls, gather = race(
            *(inside for _, inside, _ in jobs.values()), call(index.resize, widths[2])
        )
        for (name, (*_, limit)), ours, inside in zip(jobs.items(), commands, calls, strict=True):
            yield {
                "Job": f"{name}, {label(size)}",
                "Command": str(ours),
                "Against plain": within(ours.seconds / commands[0].seconds, limit),
                "API": inside.time,
            }
        late = size == MEDIUM and gather.seconds > 0.01
        name = f"`SeamIndex.resize`, {label(size)}"
        yield {
            "Job": name,
            "Command": "",
            "Against plain": "",
            "API": gather.time + " **MISS**" * late,
        }
