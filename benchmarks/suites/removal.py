"""A person, 60% as tall as the picture, removed beside G'MIC's two patch methods."""

import numpy as np
from PIL import Image, ImageDraw

import seamcarve as api
from benchmarks.inputs import FOLDER, LARGE, MEDIUM, SMALL, label, picture, pixels
from benchmarks.measure import call, command, faster, race, seamcarve, wanted
from benchmarks.removal.gmic import COMMANDS, words

TARGETS = {MEDIUM: 0.5, LARGE: 2}  # Seconds.


def person(size):
    """A mask."""
    picture, x, y, unit = Image.new("1", size), 0.4 * size[0], 0.3 * size[1], 0.6 * size[1] / 16
    pen = ImageDraw.Draw(picture)
    pen.ellipse((x - 1.1 * unit, y, x + 1.1 * unit, y + 2.8 * unit), 1)
    half = [(0, 2), (2.3, 3.2), (3, 8.5), (1.9, 8.7), (2, 16), (0.4, 16), (0, 10)]
    for side in (-1, 1):
        pen.polygon([(x + side * across * unit, y + down * unit) for across, down in half], 1)
    return np.asarray(picture)


def run():
    for size in wanted(SMALL, MEDIUM, LARGE):
        mask = person(size)
        image = np.where(mask[..., None], np.uint8([255, 0, 255]), pixels(picture("Dune", size)))
        Image.fromarray(image).save(FOLDER / "person.jpg", quality=95)
        Image.fromarray(mask * np.uint8(255)).save(FOLDER / "mask.png")
        ours, inside, *peers = race(
            seamcarve("remove person.jpg --mask mask.png -o out.jpg"),
            call(api.remove_object, image, mask),
            *(command(words(name, "person.jpg", "mask.png", "peer.jpg")) for name in COMMANDS),
        )
        late = inside.seconds > TARGETS.get(size, np.inf)
        yield {
            "Picture": label(size),
            "Command": str(ours),
            "API": inside.time + " **MISS**" * late,
            **dict(zip(COMMANDS, map(str, peers), strict=True)),
            "Faster by": faster(ours, min(peers), 2),
        }
