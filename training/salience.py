"""Model-label what is salient, by a linear probe on DINOv2. Its coefficients are salience.txt."""

from pathlib import Path

import numpy as np
import torch
from torch.nn import functional as F

from training.dino import PATCH, Dino

_PATCHES = 384


class Salience:
    def __init__(self, _folder):
        self._network = Dino()
        self._coefficients = torch.tensor(np.loadtxt(Path(__file__).with_name("salience.txt"), "f"))

    def __call__(self, rgb):
        """The log odds of each patch."""
        rows = int(np.clip(round((_PATCHES * len(rgb) / rgb.shape[1]) ** 0.5), 4, _PATCHES // 4))
        size = PATCH * rows, PATCH * round(_PATCHES / rows)
        pixels = torch.from_numpy(rgb).permute(2, 0, 1)[None] / 255
        seen = self._network(F.interpolate(pixels, size, mode="bicubic", antialias=True))
        _, features, looks = (each[0].float() for each in seen)
        features = F.normalize(features, dim=-1)
        cues = [
            20 * features,
            2 * looks,
            20 * _context(features),
            torch.full_like(looks[..., :1], 10),
        ]
        return {"odds": (torch.cat(cues, 2) @ self._coefficients).half().numpy()}


def _context(features):
    """Where each patch and those like it lie. Ground is widespread, and reaches the borders."""
    rows, columns, _ = features.shape
    centred = F.normalize(features - features.mean((0, 1)), dim=-1).flatten(0, 1)
    cosines = centred @ centred.T
    towards = cosines.view(-1, rows, columns)
    borders = towards[:, -1], towards[:, 0], towards[:, :, 0], towards[:, :, -1]
    bottom, *others = (each.topk(4).values.mean(1) for each in borders)
    alike = (cosines / 0.15).softmax(1)
    places = (np.indices((rows, columns)).reshape(2, -1).T + 0.5) / (rows, columns) - 0.5
    places = torch.tensor(places).float()
    middle = alike @ places
    extent = (alike @ places**2 - middle**2).clamp(0).sqrt()
    share = (cosines > 0.4).float().mean(1)
    cues = [bottom, *torch.stack(others).sort(0).values, places[:, 0], 2 * places**2, 2 * middle**2]
    return torch.column_stack([*cues, 3 * extent, 3 * share]).view(rows, columns, -1)
