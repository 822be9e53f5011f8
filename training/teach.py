"""Fit a decoder on DINOv2 to the labels in FOLDER, and write decoder.npz and taught.pickle there.

The decoder is `--subject model`. It also evens out the labels for the small network, and carries
heads over to other animals, and to people who look away.
"""

import argparse
import random
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional as F

from seamcarve.retarget.subject.model.decoder import BLOCKS, CELLS
from training import data, dino, targets
from training.optimising import Optimiser, losses

GRIDS = (15, 26), (16, 24), (17, 22), (20, 20), (22, 17), (24, 16)  # of patches
WIDTH = 128
BATCH = 16
# The decoder's share in each taught map. Where heads are not known, those are all its own.
SHARES = np.float32([0.5, 0.3, 0.15, 0.15, 0, 0.15])[:, None, None]


def initial_weights():
    """Named as DINOv2's are, so that the same code runs the blocks of both."""
    shapes = {"read": (WIDTH, 2 * 384 + 6 * dino.LAYERS + 2), "out": (6 * CELLS**2, WIDTH)}
    weights = {"layernorm.weight": torch.ones(WIDTH), "layernorm.bias": torch.zeros(WIDTH)}
    for at in (f"encoder.layer.{number}." for number in range(BLOCKS)):
        for part in ("attention.query", "attention.key", "attention.value", "output.dense"):
            shapes[f"{at}attention.{part}"] = WIDTH, WIDTH
        shapes |= {at + "mlp.fc1": (3 * WIDTH, WIDTH), at + "mlp.fc2": (WIDTH, 3 * WIDTH)}
        for n in (1, 2):
            weights[f"{at}norm{n}.weight"] = torch.ones(WIDTH)
            weights[f"{at}norm{n}.bias"] = torch.zeros(WIDTH)
            weights[f"{at}layer_scale{n}.lambda1"] = torch.ones(WIDTH)
    for name, (outputs, inputs) in shapes.items():
        weights[name + ".weight"] = torch.randn(outputs, inputs) / (4 * inputs) ** 0.5
        weights[name + ".bias"] = torch.full((outputs,), -2.5 * (name == "out"))
    return {name: each.requires_grad_() for name, each in weights.items()}


@torch.autocast("cpu", torch.bfloat16)
def decoded(weights, patches):
    """N x 6 x rows x columns of log odds."""
    tokens = F.linear(patches.flatten(1, 2), *dino.pair(weights, "read"))
    for number in range(BLOCKS):
        tokens, _ = dino.block(weights, number, tokens)
    odds = F.linear(dino.norm(weights, "layernorm", tokens), *dino.pair(weights, "out"))
    return F.pixel_shuffle(odds.mT.unflatten(2, patches.shape[1:3]), CELLS)


def patches_of(network, photos, rows, columns):
    """What the decoder reads: all that DINOv2 gives for each patch, and its place."""
    size = dino.PATCH * columns, dino.PATCH * rows
    pixels = np.array([cv2.resize(rgb, size, interpolation=cv2.INTER_AREA) for rgb in photos])
    down, across = torch.linspace(-3, 3, rows), torch.linspace(-3, 3, columns).abs()
    places = torch.stack(torch.meshgrid(down, across, indexing="ij"), -1).bfloat16()
    seen = network(torch.from_numpy(pixels).permute(0, 3, 1, 2) / 255)
    return torch.cat([*seen, places.expand(len(photos), -1, -1, -1)], -1)


def fitted(groups, patches, labels, samples):
    wanted = {}
    for name, each in patches.items():
        maps, known = targets.drawn(labels[name])
        planes = torch.from_numpy(np.concatenate([maps, known[None]]))
        wanted[name] = F.adaptive_avg_pool2d(planes, [CELLS * n for n in each.shape[:2]]).half()
    weights = initial_weights()
    hidden = [each for name, each in weights.items() if each.ndim > 1 and name != "out.weight"]
    optimiser, total = Optimiser(weights.values(), hidden, 4e-3), 0
    pools = [
        [name for name in names for _ in range(1 + bool(labels[name].get("animal heads")))]
        for names in groups.values()
    ]
    for step in range(1, samples // BATCH + 1):
        names = random.choices(random.choices(pools, list(map(len, pools)))[0], k=BATCH)
        maps = torch.stack([wanted[name] for name in names]).float()
        trust = torch.ones_like(maps[:, :6])
        trust[:, targets.HEAD : targets.FACE + 1] = maps[:, 6:]
        odds = decoded(weights, torch.stack([patches[name] for name in names]))
        parts = losses(odds, maps[:, :6].clamp(0, 1), trust)
        optimiser.step(parts.sum(), step * BATCH / samples)
        total += parts.detach()
        if step % 250 == 0:
            print(step * BATCH, (total / 250).numpy().round(3), flush=True)
            total = 0
    return {name: each.detach() for name, each in weights.items()}


def taught(weights, patches, labels):
    """For each photo: its maps, as bytes, and the main components of DINOv2's features.

    The small network learns to guess those too, which teaches it what things are.
    """
    last = slice(384, 768)
    sample = [each[::3, ::3, last].flatten(0, 1) for each in list(patches.values())[::4]]
    sample = torch.cat(sample).float()
    middle = sample.mean(0)
    _, spreads, axes = torch.pca_lowrank(sample - middle, 32, niter=4)
    axes *= (len(sample) / (spreads * spreads[4])).sqrt()
    for name, each in patches.items():
        maps, known = targets.drawn(labels[name])
        odds = decoded(weights, each[None]).float()
        guess = F.interpolate(odds, known.shape, mode="bilinear")[0].sigmoid().numpy()
        share = SHARES * np.ones_like(maps)
        share[targets.HEAD : targets.FACE + 1] += (1 - SHARES[targets.HEAD]) * (1 - known)
        maps = np.uint8(255 * (maps + share * (guess - maps)) + 0.5).transpose(1, 2, 0)
        yield name, (maps.copy(), ((each[..., last].float() - middle) @ axes).half().numpy())


def main():
    parser = argparse.ArgumentParser("python -m training.teach", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--samples", type=int, default=48_000)
    arguments = parser.parse_args()
    torch.manual_seed(0), random.seed(0)
    folder = arguments.folder
    photos, labels = data.Photos(folder), data.labels(folder)
    groups, patches, network = {}, {}, dino.Dino()
    for name in photos:
        aspect = np.divide(*labels[name]["odds"].shape)
        grid = min(GRIDS, key=lambda grid: abs(np.log(grid[0] / grid[1] / aspect)))
        groups.setdefault(grid, []).append(name)
    for grid, names in groups.items():
        for some in (names[first : first + 4] for first in range(0, len(names), 4)):
            seen = patches_of(network, [photos[name] for name in some], *grid)
            patches |= zip(some, seen, strict=True)
    weights = fitted(groups, patches, labels, arguments.samples)
    np.savez(
        folder / "decoder.npz", **{name: each.half().numpy() for name, each in weights.items()}
    )
    data.store(folder / "taught.pickle", dict(taught(weights, patches, labels)))


if __name__ == "__main__":
    main()
