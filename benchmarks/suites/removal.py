"""A person, 60% as tall as the picture, removed beside G'MIC's two patch methods."""

import numpy as np
from PIL import Image

import seamcarve as api
from benchmarks.inputs import FOLDER, LARGE, MEDIUM, SMALL, label, picture, pixels
from benchmarks.measure import call, command, faster, race, seamcarve, wanted
from benchmarks.removal.cases import mask_of, pasted, person
from benchmarks.removal.gmic import COMMANDS, words

TARGETS = {MEDIUM: 0.5, LARGE: 2}  # Seconds.


def run():
    for size in wanted(SMALL, MEDIUM, LARGE):
        mask = mask_of(person, size, 0.4 * size[0], 0.3 * size[1], 0.6 * size[1])
        image = pasted(pixels(picture("Dune", size)), mask)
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
            "Faster by": faster(ours, min(peers), 2 if size in TARGETS else 0),
        }
