"""Train the critic on verdicts.jsonl, and write critic.npy in FOLDER.

A line of that file is a photo, an axis, and its windows: the start and the end of each as shares of
that side, its rank, and whether it was fit to publish. It learns from the built-in detector's maps.
"""

import argparse
import json
import zlib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from seamcarve.base.options import Options
from seamcarve.base.sizes import Axis
from seamcarve.image.canvas import Canvas
from seamcarve.kernels.layout import WEIGHT_BITS
from seamcarve.retarget.planner import critic
from seamcarve.retarget.planner.scene import Scene
from seamcarve.retarget.planner.windows import Windows
from training import data

VERDICTS = Path(__file__).with_name("verdicts.jsonl")
WINDOWS, HIDDEN, BATCH = 4, 128, 128
_BLANK = torch.tensor([0, 0.1, 0.05, 0.1, 0, 0.25, 0.1, 0.15])  # How often, by map.
_WHOLE = 0.3  # How much it counts that the whole picture is fit, which no judge was asked.


class Jobs(NamedTuple):
    """The last window of each is the whole picture. One that was not judged has no rank."""

    bands: torch.Tensor
    outline: torch.Tensor
    axis: torch.Tensor
    rank: torch.Tensor
    fit: torch.Tensor
    fold: torch.Tensor

    def some(self, chosen):
        return Jobs(*(each[chosen] for each in self))

    def thinned(self):
        """With some maps blank, as they are beside a user's mask or on a plain ground."""
        kept = torch.rand(len(self.axis), 1, 1, len(_BLANK)) > _BLANK
        return self._replace(bands=self.bands * kept.repeat(1, 1, 1, 3))


def described(scene, axis, shares):
    """What the critic sees of plain crops, each a start and an end."""
    maps = scene.along(Axis(axis)).maps
    _, rows, columns = maps.shape
    (start, end), edges = columns * np.transpose(shares), np.arange(columns + 1.0)[None]
    windows = Windows.at(edges, np.zeros(len(start), int), start, end - start)
    return critic.describe(critic.profiles(maps), rows, windows)


def judged(photos):
    by_photo, rows = defaultdict(list), []
    for name, *job in map(json.loads, VERDICTS.read_text().splitlines()):
        by_photo[name].append(job)
    for name, jobs in by_photo.items():
        scene = Scene.of(Canvas([photos[name]]), Options())
        for axis, windows in jobs:
            table = np.float32(windows + [[0, 1, np.nan, 1]] * (WINDOWS + 1 - len(windows)))
            fold = zlib.crc32(name.encode()) % 5
            rows.append((*described(scene, axis, table[:, :2]), axis, *table.T[2:], fold))
    return Jobs(*(torch.from_numpy(np.array(each)) for each in zip(*rows, strict=True)))


class Critic(nn.Module):
    """Its hidden units are in pairs. For the width, one is the other in a mirror."""

    def __init__(self, jobs):
        super().__init__()
        places = torch.arange(jobs.bands[0, 0].numel()).view(jobs.bands.shape[2:])
        self.mirror = torch.cat([places.flip(0).ravel(), places.numel() + torch.arange(4)])
        self.signs = torch.cat([torch.ones(places.numel()), torch.tensor([1, -1, 1, 1])])
        self.shared = nn.Linear(len(self.mirror), HIDDEN // 2)
        self.own = nn.Linear(len(self.mirror), 3 * HIDDEN // 2)
        self.out = nn.Linear(HIDDEN // 2, 1)

    def first_layer(self):
        """By axis. Each is held near the one that they share."""
        top, bottom, side = self.shared.weight + self.own.weight.unflatten(0, (3, -1)) / 2
        bottom, other = (each[:, self.mirror] * self.signs for each in (bottom, side))
        weights = torch.stack([torch.cat([top, bottom]), torch.cat([side, other])])
        return weights, (self.shared.bias + self.own.bias.view(3, -1) / 2)[[0, 1, 2, 2]].view(2, -1)

    def forward(self, jobs):
        seen = torch.cat([jobs.bands.flatten(2), jobs.outline], 2) / critic.ONE
        hidden = torch.empty(*seen.shape[:2], HIDDEN)
        for axis, layer in enumerate(zip(*self.first_layer(), strict=True)):
            hidden[jobs.axis == axis] = F.linear(seen[jobs.axis == axis], *layer)
        return 3 * self.out(F.relu(hidden).unflatten(2, (2, -1)).sum(2))[..., 0]

    @torch.no_grad()
    def export(self, path):
        weights, bias = self.first_layer()
        arrays = {
            "weights": data.fixed(weights * 2**WEIGHT_BITS, "<i2"),
            "bias": data.fixed(bias * critic.ONE, "<i4"),
            "out": data.fixed(3 * self.out.weight[0].repeat(2) * 2**WEIGHT_BITS, "<i4"),
            "offset": 3 * self.out.bias[0].numpy(),
        }
        data.save(path, arrays)


def loss(odds, jobs):
    """The preferred one of each pair has the lower odds, and the odds are those of rejection."""
    preferred = jobs.rank[:, :, None] < jobs.rank[:, None]
    pairs = F.softplus(odds[:, :, None] - odds[:, None]) * preferred
    weights = 1.0 - jobs.rank.isnan().float()
    weights[:, -1] = _WHOLE
    alone = F.binary_cross_entropy_with_logits(odds, 1 - jobs.fit, weights, reduction="sum")
    return (0.6 * pairs.sum() + alone) / len(odds)


def trained(jobs, epochs=30, rate=5e-3, decay=0.8):
    torch.manual_seed(0)
    model = Critic(jobs)
    batches = [b for _ in range(epochs) for b in torch.randperm(len(jobs.axis)).split(BATCH)]
    adam = torch.optim.AdamW(model.parameters(), rate, weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        adam, rate, len(batches), pct_start=0.1, anneal_strategy="linear"
    )
    for batch in batches:
        some = jobs.some(batch).thinned()
        loss(model(some), some).backward()
        adam.step(), schedule.step(), adam.zero_grad()
    return model


@torch.no_grad()
def scores(model, jobs):
    odds, preferred = model(jobs), jobs.rank[:, :, None] < jobs.rank[:, None]
    lowest, best = odds.masked_fill(jobs.rank.isnan(), np.inf).min(1)
    fit = jobs.fit.gather(1, best[:, None])[:, 0] > 0
    return {
        "pairs in order": (odds[:, :, None] < odds[:, None])[preferred].float().mean(),
        "choice is fit": fit.float().mean(),
        "unfit choice above a fit one": (lowest[~fit, None] > lowest[fit]).float().mean(),
    }


def main():
    parser = argparse.ArgumentParser("python -m training.critic", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    jobs = judged(data.Photos(folder))
    print(
        "On a fifth held out:", scores(trained(jobs.some(jobs.fold > 0)), jobs.some(jobs.fold == 0))
    )
    trained(jobs).export(folder / "critic.npy")


if __name__ == "__main__":
    main()
