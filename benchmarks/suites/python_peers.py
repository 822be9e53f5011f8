"""The API beside PyPI's seam-carving, once that is warm, and beside plain Python loops."""

import numpy as np
import seam_carving

import seamcarve as api
from benchmarks.inputs import LARGE, MEDIUM, SMALL, label, picture, pixels
from benchmarks.measure import call, faster, race, wanted


def run():
    tiny = pixels(picture("LadyBird", (40, 30)))
    for mode in ("forward", "backward"):
        seam_carving.resize(tiny, (20, 40), energy_mode=mode, drop_mask=np.eye(30, 40, dtype=bool))

    square = pixels(picture("LadyBird", (540, 540)))
    ours = call(api.resize, square, width=400, method="carve", energy="gradient")
    yield row(
        "540x540 to 400 wide", "Python loops", ours, call(in_loops, square, 400, warm=False), 1
    )
    for size in wanted(SMALL, MEDIUM, LARGE):
        image, (width, height) = pixels(picture("LadyBird", size)), size
        narrow = width - min(width // 4, 500)
        ours = call(api.resize, image, width=narrow, method="carve")
        peer = call(seam_carving.resize, image, (narrow, height), energy_mode="forward", warm=False)
        yield row(f"{label(size)} to {narrow} wide", "seam-carving", ours, peer, 1)
        mask = np.zeros((height, width), bool)
        mask[height // 3 : height * 2 // 3, width // 2 : width * 11 // 20] = True
        peer = call(
            seam_carving.resize, image, size, energy_mode="forward", drop_mask=mask, warm=False
        )
        ours = call(api.remove_object, image, mask)
        yield row(f"{label(size)}, an object removed", "seam-carving", ours, peer, 20)


def row(job, name, ours, peer, target):
    ours, peer = race(ours, peer)
    ratio = faster(ours, peer, target)
    return {"Job": job, "seamcarve": ours.time, "Peer": f"{name}: {peer.time}", "Faster by": ratio}


def in_loops(image, width):
    """The algorithm as it is first taught: NumPy for the energy, and loops for the table."""
    while image.shape[1] > width:
        energy = sum(map(abs, np.gradient(image @ [0.2125, 0.7154, 0.0721])))
        cost, back = energy.copy(), np.zeros(energy.shape, int)
        for y in range(1, len(cost)):
            for x in range(cost.shape[1]):
                first = max(x - 1, 0)
                back[y, x] = first + np.argmin(cost[y - 1, first : x + 2])
                cost[y, x] += cost[y - 1, back[y, x]]
        keep, x = np.ones(cost.shape, bool), np.argmin(cost[-1])
        for y in reversed(range(len(cost))):
            keep[y, x], x = False, back[y, x]
        image = image[keep].reshape(len(image), -1, 3)
    return image
