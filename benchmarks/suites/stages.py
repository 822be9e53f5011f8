"""Where the main job's time goes, and the least that each stage could take."""

import imagecodecs
import numpy as np

from benchmarks.inputs import FOLDER, LARGE, MEDIUM, label, picture
from benchmarks.measure import PYTHON, Usage, call, command, race, seamcarve, wanted
from seamcarve import files
from seamcarve.base.options import Options
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.image.raster import Raster
from seamcarve.seams.order import Seams
from seamcarve.seams.search import Search

LEAVE = "import gc, os; gc.disable(); {}; os._exit(0)"


def run():
    bare, libraries, ready = race(
        command(f"{PYTHON} -c '{LEAVE.format('pass')}'"),
        command(f"{PYTHON} -c '{LEAVE.format('import click, numpy, imagecodecs._jpeg8')}'"),
        seamcarve(f"{picture('flat', (8, 8))} --width 7 --method carve -o out.jpg"),
    )
    yield row("interpreter", bare, bare, "Python doing nothing")
    ours, floor = (Usage(each.seconds - bare.seconds) for each in (ready, libraries))
    yield row("imports, arguments, kernels", ours, floor, "importing click, NumPy and libjpeg")
    for size in wanted(MEDIUM, LARGE):
        yield from stages(size, 840 if size == MEDIUM else 1000)


def stages(size, count):
    data = (FOLDER / picture("RainDrops", size)).read_bytes()
    (page,) = files.decode(data)
    canvas, flat = (
        Canvas.of(Raster([each]), Options()) for each in (page.frames[0], page.frames[0] * 0)
    )

    def searched(canvas):
        search = Search(canvas, Axis.WIDTH, Options(), count)
        search.advance(count)
        return search

    def gathered(search):
        return canvas.then(Seams(search.order(), Axis.WIDTH, -count)).frames

    search = searched(canvas)
    result = files.Picture(gathered(search), subsampling="420")
    encode = call(imagecodecs.jpeg_encode, result.frames[0], 95, subsampling="420", optimize=True)
    for name, ours, floor, meaning in [
        ("decode", call(files.decode, data), call(imagecodecs.jpeg_decode, data), "libjpeg-turbo"),
        (
            "search",
            call(searched, canvas),
            call(searched, flat),
            "the search where nothing spreads",
        ),
        ("gather", call(gathered, search), call(np.copy, page.frames[0]), "one copy"),
        ("encode", call(files.encode, [result], files.format_for("jpg")), encode, "libjpeg-turbo"),
    ]:
        yield row(f"{name}, {label(size)}", *race(ours, floor), meaning)


def row(stage, ours, floor, meaning):
    return {"Stage": stage, "Time": ours.time, "Floor": floor.time, "The floor is": meaning}
