"""Train the built-in network on FOLDER/taught.pickle, and write unet.npy and unet.pt there."""

import argparse
import random
import time
from pathlib import Path

import torch
from torch import nn
from torch.nn import functional as F

from training.network import UP, Network
from training.optimising import Optimiser, losses
from training.scenes import Scenes

BATCH = 24


def main():
    parser = argparse.ArgumentParser("python -m training.train", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--samples", type=int, default=1_500_000)
    parser.add_argument("--rate", type=float, default=5e-3)
    parser.add_argument("--start", type=Path, help="a unet.pt to go on from")
    arguments = parser.parse_args()
    torch.manual_seed(0), random.seed(0)
    model = nn.ModuleDict({"net": Network(), "guess": nn.Conv2d(UP[2], 32, 1)})
    model.to(memory_format=torch.channels_last)
    if arguments.start:
        model.load_state_dict(torch.load(arguments.start))
    hidden = [each for name, each in model.named_parameters() if name.endswith(".0.weight")]
    optimiser = Optimiser(model.parameters(), hidden, arguments.rate)
    steps, total, began = arguments.samples // BATCH, 0, time.time()
    batches = torch.utils.data.DataLoader(
        Scenes(arguments.folder, BATCH, steps), None, num_workers=1, prefetch_factor=8
    )
    for step, batch in zip(range(1, steps + 1), batches, strict=False):
        rgb, maps, components = (each.permute(0, 3, 1, 2) for each in batch[:3])
        with torch.autocast("cpu", torch.bfloat16):
            outputs = model["net"](rgb)
            guess = model["guess"](outputs["up3"]).float()
        astray = F.smooth_l1_loss(guess, components, reduction="none").mean(1) * batch[3]
        parts = torch.cat([losses(outputs["out"], maps / 255), 6 * astray.mean()[None]])
        optimiser.step(parts.sum(), step / steps)
        total += parts.detach()
        if step % 250 == 0 or step == steps:
            means = (total / (step % 250 or 250)).numpy().round(3)
            print(step * BATCH, f"{time.time() - began:.0f} s", means, flush=True)
            torch.save(model.state_dict(), arguments.folder / "unet.pt")
            model["net"].export(arguments.folder / "unet.npy")
            total = 0


if __name__ == "__main__":
    main()
