"""The course for the network that sees a whole picture."""

from collections import defaultdict

import cv2
import torch
from torch.nn import functional

from seamcarve.retarget.subject import network
from seamcarve.retarget.subject.grid import CELL
from seamcarve.retarget.subject.thumbnail import opponent

BATCH = 8
FRESH = 4  # The rest of a batch are earlier scenes, since making one takes as long as learning it.
# Small scenes teach more in the same time. The last steps are at the product's own sizes.
SMALL = [(256, 160), (224, 160), (256, 192), (160, 224)]
LARGE = [(384, 256), (320, 224), (384, 224), (256, 352)]


class Wholes:
    design = network

    def __init__(self, scenes):
        self.scenes, self.earlier = scenes, defaultdict(list)

    def error(self, model, done):
        size = self.scenes.pick(LARGE if self.scenes.chance(2 * done - 0.9) else SMALL)
        pixels, cues, truth = batch(self.scenes, size, self.earlier[size])
        return loss(model(pixels, cues)[:, :3], truth)


def lesson(scenes, size):
    rgb, truth, _ = scenes.scene(size)
    truth = cv2.resize(truth, None, fx=1 / CELL, fy=1 / CELL, interpolation=cv2.INTER_AREA)
    truth[..., 0] = cv2.max(truth[..., 0], cv2.max(truth[..., 1], truth[..., 2]))
    inputs = (torch.from_numpy(each[1:-1, 1:-1]) for each in network.inputs(rgb, opponent(rgb)))
    return [*(each.bfloat16() for each in inputs), torch.from_numpy(truth) / 255]


def batch(scenes, size, earlier):
    rows = [lesson(scenes, size) for _ in range(FRESH if len(earlier) > 20 else BATCH)]
    again = [earlier.pop(scenes.random.integers(len(earlier))) for _ in range(BATCH - len(rows))]
    earlier += rows
    rows += [[each.flip(1) for each in row] for row in again]
    return [torch.stack(each).permute(0, 3, 1, 2) for each in zip(*rows, strict=True)]


def loss(logits, truth):
    """Cross-entropy that stresses edges, and overlap, which makes a small thing count."""
    logits, truth = logits.contiguous(), truth.contiguous()
    around = functional.interpolate(
        functional.avg_pool2d(truth, 8), truth.shape[2:], mode="bilinear"
    )
    weight = (1 + 2 * (truth - around).abs()) * torch.tensor([1.0, 2, 2])[:, None, None]
    entropy = functional.binary_cross_entropy_with_logits(logits, truth, weight)
    chance = logits.sigmoid()
    both, either = (chance * truth).sum((2, 3)), (chance + truth).sum((2, 3))
    overlap = (1 - 2 * both / (either + 4)) * (truth.sum((2, 3)) > 2)
    return entropy + 0.5 * overlap.mean()
