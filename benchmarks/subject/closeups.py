"""The course for the network that looks closely: heads, and the patches that it most mistakes."""

import cv2
import numpy as np
import torch
from torch.nn import functional

from seamcarve.retarget.subject import closeup
from seamcarve.retarget.subject.closeup import PATCH, VIEW
from seamcarve.retarget.subject.thumbnail import grey_of

HEADS, HARD, EASY = 32, 24, 16  # in a batch
WIDTH = 28  # of a head, as it is kept
SIDE = 3 * WIDTH


class Closeups:
    design = closeup

    def __init__(self, scenes):
        self.scenes, self.random, layers = scenes, scenes.random, scenes.layers
        faces, people, figures = (
            [_around(each, box) for each in layers[kind] for box in each.heads if _width(box) > 11]
            for kind in ("faces", "people", "figures")
        )
        coloured = [each for each in faces if np.ptp(each[0], axis=2).any()]
        self.heads = [faces, faces, coloured, people, people, people, figures]
        # The heads in the other photos are not all labelled.
        empty = [each for each in layers["photos"] if not len(each.heads)]
        self.photos = [_reduced(each) for each in 3 * layers["tuning"] + empty]
        self.hard = np.zeros((0, PATCH, PATCH), np.float32)

    def error(self, model, done):
        others = np.concatenate([self._others(16) for _ in range(10)])
        tried = np.concatenate([others, self.hard[-48:]])
        with torch.no_grad():
            odds = model.eval()(_tensor(tried))[0, 0, 0].numpy()
        hard = tried[np.argsort(odds)[-HARD:]]
        self.hard = self.random.permutation(np.concatenate([self.hard, hard]))[:2000]
        heads, fits = zip(*(self._head(ground) for ground in others[::5][:HEADS]), strict=True)
        # Or the soft edge of what is pasted would give a head away.
        ovals = [_pasted(*self.random.choice(tried, 2), (16, 16), 18) for _ in range(EASY // 2)]
        batch = np.concatenate([heads, hard, ovals, self.random.choice(others, EASY // 2)])
        order = self.random.permutation(len(batch))
        found = model.train()(_tensor(batch[order]))[0, :, 0].T[np.argsort(order)]
        truth = (torch.arange(len(batch)) < HEADS).float()
        misfit = (found[:HEADS, 1:] - torch.tensor(np.array(fits))).abs().mean()
        return functional.binary_cross_entropy_with_logits(found[:, 0], truth) + 2 * misfit

    def _head(self, ground):
        """A patch with a head, and how its window should change to fit that."""
        scenes = self.scenes
        rgb, alone = scenes.pick(scenes.pick(self.heads))
        grey = cv2.transform(rgb, self.random.dirichlet((2, 3, 1))[None])
        if scenes.chance(0.5):
            side = round(SIDE * scenes.between(0.28, 0.8))
            grey = cv2.resize(grey, (side, side), interpolation=cv2.INTER_AREA)
        shift, size = self.random.normal(0, 0.15, 2).clip(-0.33, 0.33), scenes.between(0.72, 1.38)
        centre, width = PATCH * (0.5 + shift / VIEW), size * PATCH / VIEW
        tilt = self.random.normal(0, 14)
        matrix = cv2.getRotationMatrix2D((0, 0), tilt, width / WIDTH * SIDE / len(grey))
        matrix[:, 0] *= scenes.pick([-1, 1]) * scenes.between(0.88, 1.12)
        matrix[:, 2] = centre - 0.5 - matrix[:, :2].sum(axis=1) * (len(grey) - 1) / 2
        patch = cv2.warpAffine(grey, matrix, (PATCH, PATCH), borderMode=cv2.BORDER_REPLICATE)
        patch = (patch / np.float32(255)) ** scenes.between(0.6, 2) * scenes.between(70, 380)
        if scenes.chance(0.9 if alone else 0.35):
            patch = _pasted(patch, ground, centre, width * scenes.between(1, 1.3))
        slope = self.random.normal(0, 0.25) * np.linspace(-1, 1, PATCH)
        patch = patch * (1 + slope) + self.random.normal(0, scenes.between(0.5, 4), patch.shape)
        if scenes.chance(0.15):  # The picture's border cuts the head.
            edge = int(np.clip(centre[1] - width * scenes.between(0.3, 0.8), 0, PATCH))
            patch[:edge] = patch[edge]
        return np.float32(patch.clip(0, 255)), [*shift, size - 1]

    def _others(self, count):
        """Patches of one photo that frame no head."""
        grey, weights, heads = self.scenes.pick(self.photos)
        places = np.searchsorted(weights, self.random.random(2 * count) * weights[-1])
        widths = 11 * 12 ** self.random.random(2 * count) ** 1.4
        windows = np.column_stack([places % grey.shape[1], places // grey.shape[1], widths])
        apart = abs(windows[:, None, :2] - heads[:, :2]).max(axis=2) / widths[:, None]
        ratio = widths[:, None] / heads[:, 2]
        framed = ((apart < 0.65) & (ratio > 0.45) & (ratio < 2.2)).any(axis=1)
        found = closeup.patches(closeup.octaves_of(grey), np.resize(windows[~framed], (count, 3)))
        found = found.swapaxes(1, 2) if self.scenes.chance(0.15) and not len(heads) else found
        return found[..., :: self.scenes.pick([-1, 1])]


def _width(box):
    """The width of a head of the usual proportions, and this area."""
    return ((box[2] - box[0]) * (box[3] - box[1]) / 1.3) ** 0.5


def _around(layer, box):
    """A head's surroundings, and whether its picture has too few of them."""
    view = layer.moved((box[:2] + box[2:]) / 2, WIDTH / _width(box), 0, False, (SIDE, SIDE))
    return view.rgb, min(layer.size) < 2.2 * _width(box)


def _reduced(layer):
    """A grey plane, the running total of how much each pixel is worth a look, and the heads."""
    scale = 384 / max(layer.size)
    small = cv2.resize(
        np.dstack([grey_of(layer.rgb), layer.truth[..., 0]]),
        None,
        None,
        scale,
        scale,
        cv2.INTER_AREA,
    )
    heads = np.reshape([[*(box[:2] + box[2:]) / 2, _width(box)] for box in layer.heads], (-1, 3))
    return small[..., 0].copy(), np.cumsum(small[..., 1] + 50.0, dtype=np.float32), heads * scale


def _pasted(patch, ground, centre, width):
    x, y = ((np.arange(PATCH) + 0.5 - middle) / width for middle in centre)
    share = (4 - 6 * np.hypot(x, y[:, None] / 1.35)).clip(0, 1)
    return np.float32(ground + share * (patch - ground))


def _tensor(patches):
    return torch.from_numpy(closeup.strip(patches)[None, 1:-1, 1:-1]).permute(0, 3, 1, 2)
