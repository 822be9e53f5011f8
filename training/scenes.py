"""Endless scenes to learn from: photos and drawings, reframed, pasted on and recoloured."""

import itertools
import math
import random
from random import uniform
from typing import NamedTuple

import cv2
import numpy as np
import torch

from seamcarve.retarget.subject.unet import levels
from training import boxes, data, drawings, targets
from training.drawings import between, chance, colour, painted
from training.targets import FACE, HEAD, KEY, LETTERING, OUTLINE, SUBJECT

SHAPES = [(256, 384)] * 3 + [(288, 384), (224, 384), (384, 256), (384, 288)]
_NO_FACES = np.zeros((0, 15))


class Example(NamedTuple):
    rgb: np.ndarray
    maps: np.ndarray  # Bytes, at half the size.
    components: np.ndarray | None = None  # Of DINOv2's features.
    faces: np.ndarray = _NO_FACES


class Cutout(NamedTuple):
    rgb: np.ndarray
    alpha: np.ndarray
    maps: np.ndarray


class Scenes(torch.utils.data.IterableDataset):
    """Batches of pixels, maps, components, and where the components hold."""

    def __init__(self, folder, batch, steps):
        cv2.setNumThreads(0)  # Its threads would not survive the loader's fork.
        self.batch, self.steps = batch, steps
        photos, labels = data.Photos(folder), data.labels(folder)
        self.photos, self.cutouts, liveliness = [], {"vehicle": [], "figure": []}, []
        for name, (maps, components) in data.load(folder / "taught.pickle").items():
            if "boxes" not in labels[name]:
                continue
            faces, maps = labels[name]["faces"], boxes.edited(maps, labels[name])
            photo = Example(photos[name], maps, components, faces[faces[:, 14] > 0.8])
            self.photos.append(photo)
            for kind, cutout in _cutouts(photo, labels[name]):
                self.cutouts[kind].append(cutout)
            kinds = labels[name]["things"][:2, 5]
            rare = name.startswith("unsplash") or np.isin(kinds, targets.VEHICLES).any()
            rare |= any(letter == "H" for letter, _ in labels[name]["boxes"])
            liveliness.append(1 + 0.6 * min(len(photo.faces), 4) + 1.5 * rare)
        aspects = np.log([np.divide(*photo.rgb.shape[:2]) for photo in self.photos])
        self.odds = {
            shape: np.cumsum(liveliness * np.exp(-2 * abs(aspects - np.log(np.divide(*shape)))))
            for shape in SHAPES
        }
        self.grounds = [each for each in self.photos if each.maps[..., SUBJECT].mean() < 20]
        self.grounds += [Example(*drawings.texture()) for _ in range(len(self.grounds) // 8)]
        self.portraits = [each for each in self.photos if (each.faces[:, 3] > 36).any()]
        self.words = [drawings.words() for _ in range(2000)]
        self.drawings = [
            Example(*draw()) for draw in (drawings.logo, drawings.screenshot) for _ in range(500)
        ]

    def __iter__(self):
        for step in itertools.count():
            shape = random.choice(SHAPES)
            # Three quarters of the size takes half the time, and is enough until near the end.
            small = chance(0.8 if step < 0.7 * self.steps else 0.15)
            size = np.array([side * 3 // 64 * 16 if small else side for side in shape[::-1]])
            photos = random.choices(self.photos, cum_weights=self.odds[shape], k=self.batch)
            scenes = zip(*(self.scene(photo, size) for photo in photos), strict=True)
            pixels, *rest = (torch.from_numpy(np.array(each)) for each in scenes)
            yield pixels.bfloat16(), *rest

    def scene(self, photo, size):
        kind = random.choices(["photo", "collage", "drawing"], [0.85, 0.12, 0.03])[0]
        if kind != "photo":
            photo = random.choice(self.grounds if kind == "collage" else self.drawings)
        rgb, maps, components, natural = _framed(photo, size)
        if kind == "collage" and chance(0.85):
            if chance(0.12):  # As in a shop.
                rgb[:], maps[:], natural[:] = colour(), 0, 0
            self._add_cutouts(rgb, maps, natural)
        elif kind == "photo" and chance(0.04) and (maps[..., OUTLINE] > 128).mean() > 0.005:
            ground = maps[..., SUBJECT] < 150
            rgb = painted(rgb, cv2.resize(np.uint8(255 * ground), size), colour())
            maps[ground], natural[:] = 0, 0
        if chance(0.2):
            for _ in range(random.randint(1, 4)):
                self._add_portrait(rgb, maps, natural)
        if kind != "drawing" and chance(0.2):
            rgb = self._lettered(rgb, maps)
        cells = [
            cv2.resize(each, size // 4, interpolation=cv2.INTER_AREA) for each in _halves(maps)
        ]
        rgb = _recoloured(rgb)
        mean, spread = map(np.float32, levels(rgb))
        return (rgb - mean) / spread, np.dstack(cells), components, natural

    def _add_cutouts(self, rgb, maps, natural):
        kind, height = random.choice(list(self.cutouts)), rgb.shape[0]
        side = min(rgb.shape[:2]) * (between(0.04, 0.25) if chance(0.45) else uniform(0.25, 0.7))
        for _ in range(random.choice([1, 1, 1, 2, 3, 5]) if kind == "figure" else 1):
            cutout = random.choice(self.cutouts[kind])
            if side < 0.25 * height or kind == "vehicle":  # All of it is key.
                cutout = cutout._replace(maps=cutout.maps | np.uint8(255 * (np.arange(7) == KEY)))
            scale = min(side * uniform(0.8, 1.2) / math.sqrt(cutout.alpha.size), 1.6)
            # The scene's light falls on it, or it stands against the light.
            light = ((np.array(cv2.mean(rgb)[:3]) + 40) / 160) ** random.random()
            lit = cv2.transform(cutout.rgb, np.diag(light * (0.2 if chance(0.12) else 1)))
            centre = rgb.shape[1] * uniform(0.12, 0.88), height * uniform(0.3, 0.8)
            _paste(cutout._replace(rgb=lit), scale, centre, rgb, maps, natural)

    def _add_portrait(self, rgb, maps, natural):
        """A small head, with no body to give it away."""
        photo = random.choice(self.portraits)
        x, y, across, down = random.choice(photo.faces[photo.faces[:, 3] > 36])[:4]
        reach = down * uniform(0.55, 1.1)
        left, top, right, bottom = (
            max(round(middle / 2 + way * reach / 2), 0)
            for way in (-1, 1)
            for middle in (x + across / 2, y + down / 2)
        )
        part = photo.maps[top:bottom, left:right]
        pixels = photo.rgb[2 * top :, 2 * left :][: 2 * len(part), : 2 * part.shape[1]]
        alpha = part[..., HEAD] if chance(0.5) else np.full(part.shape[:2], 255, np.uint8)
        cutout = Cutout(pixels, cv2.resize(alpha, pixels.shape[1::-1]), part)
        centre = np.multiply(rgb.shape[1::-1], (uniform(0.05, 0.95), uniform(0.1, 0.9)))
        _paste(cutout, between(9, 56) / down, centre, rgb, maps, natural)

    def _lettered(self, rgb, maps):
        height, width = rgb.shape[:2]
        x, y = (2 * random.randint(0, (drawings.SIDE - side) // 2) for side in (width, height))
        ink, rim, lines = (
            each[y : y + height, x : x + width] for each in random.choice(self.words)
        )
        paint = drawings.against(cv2.mean(rgb, lines)[:3])
        if chance(0.3):
            rgb = painted(rgb, lines if chance(0.4) else rim, tuple(255 - each for each in paint))
        lines = cv2.resize(lines, maps.shape[1::-1], interpolation=cv2.INTER_AREA)
        maps[..., LETTERING] = np.maximum(maps[..., LETTERING], lines)
        if lines.mean() > 5:  # A headline.
            maps[..., KEY] = np.maximum(maps[..., KEY], 0.8 * lines)
        return painted(rgb, ink * min(1, uniform(0.45, 2)), paint)


def _cutouts(photo, label):
    """The vehicles and figures that neither the border nor another thing hides."""
    instances = targets.instances_of(label)
    for number, (*box, score, kind) in enumerate(label["things"], 1):
        mask = np.uint8(instances == number)
        left, top, width, height = cv2.boundingRect(mask)
        window = np.s_[top : top + height, left : left + width]
        whole = min(box) > 0.005 and max(box) < 0.995 and score > 0.95 and mask.sum() > 400
        others = np.count_nonzero(instances[window] > number)
        alive = kind == targets.PERSON or kind in targets.ANIMALS
        if whole and others < 0.1 * mask.sum() and (alive or kind in targets.VEHICLES):
            maps = photo.maps[window].copy()
            maps[..., SUBJECT], maps[..., KEY] = 255, np.maximum(maps[..., KEY], maps[..., HEAD])
            rgb = photo.rgb[2 * top :, 2 * left :][: 2 * height, : 2 * width]
            alpha = cv2.resize(255 * mask[window], rgb.shape[1::-1])
            # There are few planes and trains, and those have most to teach.
            for _ in range(4 if kind in (5, 7) else 1):
                yield "figure" if alive else "vehicle", Cutout(rgb, alpha, maps)


def _paste(cutout, scale, centre, rgb, maps, natural):
    """In place. Its size and its corner are whole cells of `maps`."""
    room = np.array(maps.shape[1::-1])
    size = np.rint(scale * np.array(cutout.maps.shape[1::-1])).astype(int).clip(1, room)
    left, top = (np.divide(centre, 2) - size / 2).clip(0, room - size).astype(int)
    way = random.choice([1, -1])

    def sized(plane, times=1):
        method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
        return cv2.resize(plane[:, ::way], times * size, interpolation=method)

    def window(times):
        return np.s_[times * top : times * (top + size[1]), times * left : times * (left + size[0])]

    rgb[window(2)] = painted(rgb[window(2)], sized(cutout.alpha, 2), sized(cutout.rgb, 2))
    cover, theirs = (
        sized(cutout.alpha)[..., None] / 255,
        np.dstack([*map(sized, _halves(cutout.maps))]),
    )
    outline = np.maximum(maps[window(1)][..., OUTLINE] * (1 - cover[..., 0]), theirs[..., OUTLINE])
    maps[window(1)] = maps[window(1)] * (1 - cover) + theirs * cover
    maps[window(1)][..., OUTLINE] = outline
    natural[top // 8 : (top + size[1]) // 8 + 1, left // 8 : (left + size[0]) // 8 + 1] = 0


def _halves(maps):
    """OpenCV warps at most four channels."""
    return map(np.ascontiguousarray, np.split(maps, [FACE], axis=2))


def _framed(photo, out):
    """Part of the photo, or a face that fills the frame, or the photo from afar."""
    size = np.array(photo.rgb.shape[1::-1])
    whole, faces = min(size / out), photo.faces[photo.faces[:, 3] > 40]
    far = chance(0.16)
    zoom = whole * (uniform(1.05, 2.2) if far else 1 - 0.55 * random.random() ** 2)
    centre = size / 2 + abs(size - zoom * out) / 2 * (uniform(-1, 1), uniform(-1, 1))
    if len(faces) and chance(0.25):
        x, y, across, down = random.choice(faces)[:4]
        zoom, far = min(whole, down / min(out) * uniform(1.05, 3)), False
        astray = zoom * out * (uniform(-0.2, 0.2), uniform(-0.2, 0.2))
        centre = np.add((x + across / 2, y + down / 2), astray).clip(
            zoom * out / 2, size - zoom * out / 2
        )
    angle = uniform(-0.1, 0.1) * chance(0.3) + uniform(-0.6, 0.6) * chance(0.1)
    cos, sin = math.cos(angle), math.sin(angle)
    way = -1 if photo.components is not None and chance(0.5) else 1
    turn = zoom * np.array([[cos, -sin], [sin, cos]]) * (way * uniform(0.92, 1.08), 1)
    barred = far and chance(0.25)

    def warped(source, step, border=cv2.BORDER_REFLECT):
        """`source` stretches over the photo, and the result has a cell for `step` pixels."""
        scale = source.shape[1::-1] / size
        offset = scale * (centre + turn @ (step / 2 - out / 2)) - 0.5
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        matrix = np.column_stack([scale[:, None] * turn * step, offset])
        return cv2.warpAffine(source, matrix, out // step, flags=flags, borderMode=border)

    border = cv2.BORDER_CONSTANT if barred else cv2.BORDER_REFLECT
    rgb = warped(cv2.GaussianBlur(photo.rgb, (3, 3), 0.3 * zoom) if zoom > 1.6 else photo.rgb, 1)
    maps = np.dstack([warped(each, 2, border) for each in _halves(photo.maps)])
    if barred:
        rgb = painted(rgb, 255 - warped(np.full(size[::-1], 255, np.uint8), 1, border), colour())
    components = np.zeros((*out[::-1] // 16, 32), np.float32)
    natural = np.full(components.shape[:2], photo.components is not None and not barred)
    if natural.any():
        fours = np.split(photo.components.astype(np.float32), 8, axis=2)
        components = np.dstack([warped(each, 16) for each in fours])
    return rgb, maps, components, natural


def _recoloured(rgb):
    saturation = uniform(0.5, 1.7) * chance(0.85)
    cast = np.array([[uniform(0.85, 1.15) ** chance(0.5)] for _ in range(3)])
    mix = (saturation * np.eye(3) + (1 - saturation) * np.array([0.3, 0.55, 0.15])) * cast
    curve = (np.linspace(0, 1, 256) ** between(0.6, 2) - 0.5) * between(0.67, 1.5)
    rgb = cv2.LUT(cv2.transform(rgb, mix), np.uint8(255 * (curve + uniform(0.42, 0.58)).clip(0, 1)))
    # Warping softens a picture, which the product's own thumbnails are not.
    sharper = uniform(-0.5, 1.5)
    return cv2.addWeighted(rgb, 1 + sharper, cv2.blur(rgb, (3, 3)), -sharper, 0)
