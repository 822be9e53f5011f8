"""Endless training scenes: photos cropped and recoloured, with cut-outs, faces and words added."""

import codecs
import contextlib
import io
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

NO_BOXES = np.zeros((0, 4))


class Example(NamedTuple):
    """Boxes are rows of left, top, right and bottom."""

    name: str
    rgb: np.ndarray
    subject: np.ndarray  # 0 to 255
    heads: np.ndarray
    lettering: np.ndarray = NO_BOXES


class Layer(NamedTuple):
    rgb: np.ndarray
    truth: np.ndarray  # HxWx3, 0 to 255: subject, heads, lettering
    heads: np.ndarray

    @classmethod
    def of(cls, example: Example) -> "Layer":
        planes = np.zeros((3, *example.subject.shape), np.uint8)
        planes[0] = example.subject
        for plane, boxes in zip(planes[1:], (example.heads, example.lettering), strict=True):
            for left, top, right, bottom in np.rint(boxes).clip(0).astype(int):
                plane[top:bottom, left:right] = 255
        return cls(np.ascontiguousarray(example.rgb), cv2.merge(planes), example.heads)

    @property
    def size(self):
        return np.array(self.rgb.shape[1::-1])

    def moved(self, centre, scale, tilt, mirror, size, border=cv2.BORDER_CONSTANT) -> "Layer":
        """A view of `size` around `centre`."""
        rgb, truth = self.rgb, self.truth
        cos, sin = np.cos(np.radians(tilt)), np.sin(np.radians(tilt))
        turn = scale * np.array([[cos, -sin], [sin, cos]]) * (-1 if mirror else 1, 1)
        offset = np.divide(size, 2) - turn @ centre
        middles = (self.heads[:, :2] + self.heads[:, 2:]) / 2 @ turn.T + offset
        reach = (self.heads[:, 2:] - self.heads[:, :2]) / 2 * scale
        while scale < 0.55:
            rgb, truth, turn, scale = cv2.pyrDown(rgb), cv2.pyrDown(truth), 2 * turn, 2 * scale
        matrix, size = np.column_stack([turn, offset]), tuple(map(int, size))
        return Layer(
            cv2.warpAffine(rgb, matrix, size, borderMode=cv2.BORDER_REFLECT),
            cv2.warpAffine(truth, matrix, size, borderMode=border),
            np.hstack([middles - reach, middles + reach]),
        )

    def paste(self, other: "Layer", alpha, centre) -> None:
        corner = np.rint(centre - other.size / 2).astype(int)
        low, high = np.maximum(corner, 0), np.minimum(corner + other.size, self.size)
        if (high > low).all():
            here, there = _window(low, high), _window(low - corner, high - corner)
            share = alpha[there].astype(np.float32) / 255
            self.rgb[here] = cv2.blendLinear(other.rgb[there], self.rgb[here], share, 1 - share)
            hidden = cv2.subtract(self.truth[here], cv2.merge([alpha[there]] * 3))
            self.truth[here] = np.maximum(hidden, other.truth[there])


def _window(low, high):
    return np.s_[low[1] : high[1], low[0] : high[0]]


class Scenes:
    def __init__(self, lessons, fonts, seed):
        self.random = np.random.default_rng(seed)
        self.layers = {kind: [Layer.of(each) for each in lessons[kind]] for kind in lessons}
        real = self.layers["tuning"] + self.layers["photos"]
        self.layers["real"] = real
        self.layers["people"] = [each for each in real if len(each.heads)]
        # Busy grounds are few, and teach the most.
        grounds = [each for each in real if each.truth[..., 0].mean() < 25]
        self.layers["grounds"] = grounds + 3 * sorted(grounds, key=_busyness)[-len(grounds) // 3 :]
        self.layers["subjects"] = [
            _trimmed(each) for each in real if each.truth[..., 0].mean() > 5 and _is_whole(each)
        ]
        self.layers["standing"] = [_trimmed(each) for each in self.layers["people"]]
        self.faces = [
            [
                (each, box)
                for each in self.layers[kind]
                for box in each.heads
                if box[2] - box[0] > 28
            ]
            for kind in ("faces", "people", "figures")
        ]
        self.faces.append([face for face in self.faces[0] if np.ptp(face[0].rgb, axis=2).any()])
        with contextlib.redirect_stdout(io.StringIO()):
            import this
        words = codecs.decode(this.s, "rot13").split()
        self.phrases = [self._phrase(words, self.pick(fonts)) for _ in range(1500)]

    def pick(self, choices):
        return choices[self.random.integers(len(choices))]

    def chance(self, share):
        return self.random.random() < share

    def between(self, low, high):
        """Each ratio is as likely as any other."""
        return low * (high / low) ** self.random.random()

    def scene(self, size) -> Layer:
        draw = self.random.random()
        if draw < 0.55:
            scene = self._photo(self.pick(["tuning", "photos", "photos", "people"]), size)
            self._swap_faces(scene)
            if self.chance(0.2):
                self._add_cutout(scene, self.between(0.05, 0.22))
        elif draw < 0.92:
            scene = self._texture(size) if draw > 0.86 else self._photo("grounds", size, 0.45)
            if self.chance(0.25):
                scene.rgb[:] = cv2.blur(scene.rgb, [int(self.between(3, 14))] * 2)
            for _ in range(self.pick([0, 1, 1, 1, 1, 2, 2, 3])):
                self._add_cutout(scene, self.between(0.07, 1.1))
        else:
            scene = self._plain(size)
        if self.chance(0.3):
            for _ in range(self.random.integers(1, 6)):
                self._add_face(scene, self.random.random(2) * size, self.between(12, size[1] / 3))
        elif self.chance(0.06):
            centre = self.random.uniform(0.3, 0.7, 2) * size
            self._add_face(scene, centre, min(size) * self.between(0.3, 0.8))
        for _ in range(self.pick([0, 0, 0, 0, 1, 1, 2, 3])):
            self._add_lettering(scene, self.pick([1, 1, 1, 2, 3]))
        return scene._replace(rgb=self._recoloured(scene.rgb))

    def _photo(self, kind, size, closest=0.65):
        photo = self.pick(self.layers[kind])
        if (photo.size[0] < photo.size[1]) != (size[0] < size[1]):
            photo = self.pick(self.layers[kind])
        scale = max(size / photo.size) / self.between(closest, 1.1)
        slack = np.maximum(photo.size - np.divide(size, scale), 0)
        centre = photo.size / 2 + slack * self.random.uniform(-0.5, 0.5, 2)
        tilt = self.random.normal(0, 14 if kind == "people" else 3)
        return photo.moved(centre, scale, tilt, self.chance(0.5), size, cv2.BORDER_REFLECT)

    def _texture(self, size):
        """Noise, or a scrap of ground mirrored over and over: busy, but with nothing to see."""
        if self.chance(0.4):
            coarse = np.divide(size[::-1], self.between(1, 8)).astype(int)
            noise = self.random.normal(0, self.between(4, 70), (*coarse, self.pick([1, 3])))
            rgb = cv2.resize(np.uint8((noise + self.random.uniform(70, 180, 3)).clip(0, 255)), size)
        else:
            scrap = self._photo("grounds", size).rgb[-70:, :90]
            rgb = cv2.copyMakeBorder(scrap, 0, size[1] - 70, 0, size[0] - 90, cv2.BORDER_REFLECT)
        return Layer(rgb, np.zeros_like(rgb), NO_BOXES)

    def _plain(self, size):
        colour = self.pick([[255] * 3, [245] * 3, [20] * 3, self.random.integers(0, 256, 3)])
        corners = colour + self.random.normal(0, self.pick([0, 0, 15]), (2, 2, 3))
        rgb = cv2.resize(np.uint8(corners.clip(0, 255)), size)
        scene = Layer(rgb, np.zeros_like(rgb), NO_BOXES)
        for _ in range(self.pick([0, 0, 2, 8])):  # Rules and panels, as on a web page.
            start, end = (self.random.random((2, 2)) * size).astype(int).tolist()
            cv2.rectangle(rgb, start, end, self.random.integers(0, 256, 3).tolist(), 1)
        if self.chance(0.5):
            self._add_cutout(scene, self.between(0.3, 1))
        else:
            for _ in range(self.random.integers(1, 9)):
                self._add_lettering(scene, self.random.integers(1, 9), largest=16)
        return scene

    def _add_cutout(self, scene, share):
        kind = self.pick(["things", "things", "subjects", "subjects", "figures", "standing"])
        cutout = self.pick(self.layers[kind])
        scale = share * min(scene.size) / cutout.size.prod() ** 0.5
        size = cutout.size * scale * 1.15 + 4
        tilt = self.random.normal(0, 7)
        cutout = cutout.moved(cutout.size / 2, scale, tilt, self.chance(0.5), size)
        self._swap_faces(cutout, 0.8 if kind == "figures" else 0.4)
        centre = scene.size * self.random.normal((0.5, 0.55), (0.22, 0.15)).clip(0.06, 0.94)
        if kind in ("figures", "standing") and share > 0.4:
            centre[1] = max(centre[1], scene.size[1] - size[1] * 0.42)
        # The scene's light falls on it, or it stands against the light.
        light = (np.array(cv2.mean(scene.rgb)[:3]) + 40) / 160
        light = light ** self.random.uniform(0, 1) * (0.2 if self.chance(0.12) else 1)
        lit = cutout._replace(rgb=cv2.transform(cutout.rgb, np.diag(light)))
        scene.paste(lit, cv2.GaussianBlur(cutout.truth[..., 0], (3, 3), 0.6), centre)

    def _swap_faces(self, layer, share=0.35):
        for box in layer.heads:
            if self.chance(share) and 8 < box[2] - box[0] < 150:
                self._add_face(layer, (box[:2] + box[2:]) / 2, box[2] - box[0])

    def _add_face(self, scene, centre, width):
        photo, box = self.pick(self.pick(self.faces))
        scale = width / (box[2] - box[0])
        size = (box[2:] - box[:2]) * scale * 1.3 + 2
        tilt = self.random.normal(0, 16)
        face = photo.moved((box[:2] + box[2:]) / 2, scale, tilt, self.chance(0.5), size)
        # Any complexion, in any light.
        grey = cv2.cvtColor(face.rgb, cv2.COLOR_RGB2GRAY)
        tint = self.between(0.35, 1.3) * np.array([1.2, 0.92, 0.75]) ** self.random.uniform(0, 1.5)
        if self.chance(0.5) or (face.rgb[..., 0] == grey).all():
            face.rgb[:] = cv2.transform(grey, tint[:, None])
        oval = np.zeros_like(grey)
        cv2.ellipse(oval, (face.size / 2, face.size * 0.85, tilt), 255, -1)
        alpha = cv2.blur(oval, [int(width / 6) + 1] * 2)
        face.truth[..., 0] = alpha
        scene.paste(face, alpha, centre)

    def _phrase(self, words, font):
        chosen = [self.pick(words) for _ in range(self.random.integers(1, 6))]
        if self.chance(0.3):
            chosen[0] = self.pick(["© ", "$", "", "No. "]) + str(self.random.integers(10, 3000))
        text = self.pick([str, str, str.upper, str.title])(" ".join(chosen).ljust(4, "s"))
        face = ImageFont.truetype(font, 40)
        left, top, right, bottom = face.getbbox(text)
        ink = Image.new("L", (right - left + 8, bottom - top + 8))
        ImageDraw.Draw(ink).text((4 - left, 4 - top), text, 255, face)
        return np.asarray(ink)

    def _add_lettering(self, scene, lines, largest=60):
        height = self.between(5, self.pick([12, largest]))
        place = scene.size * self.random.random(2) * (0.75, 1)
        if self.chance(0.3):
            place[1] = scene.size[1] - height * self.between(0.6, 3)
        behind = scene.rgb[int(np.clip(place[1], 0, scene.size[1] - 1)), int(place[0])]
        colour = self.pick([[255] * 3, [255] * 3, [0] * 3, self.random.integers(0, 256, 3)])
        if abs(np.mean(colour) - behind.mean()) < 60:
            colour = [255 * (behind.mean() < 128)] * 3
        opacity, tilt = min(1, self.between(0.45, 2)), self.random.normal(0, self.pick([0, 0, 6]))
        for line in range(lines):
            ink = self.pick(self.phrases)
            size = max(4, round(ink.shape[1] * height / len(ink))), round(height)
            ink = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)
            truth = np.full((*ink.shape, 3), (0, 0, 255), np.uint8)
            words = Layer(cv2.merge([ink] * 3), truth, NO_BOXES)
            if tilt:
                room = words.size + np.array([0, abs(tilt) / 55 * size[0]])
                words = words.moved(words.size / 2, 1, tilt, False, room)
            alpha = np.uint8(np.minimum(words.rgb[..., 0], words.truth[..., 2]) * opacity)
            words.rgb[:] = colour
            scene.paste(words, alpha, place + np.array([size[0] / 2, 1.3 * height * line]))

    def _recoloured(self, rgb):
        grey = np.tile([0.3, 0.55, 0.15], (3, 1))
        saturation = 0 if self.chance(0.12) else self.between(0.6, 1.4)
        mix = np.eye(3)[self.random.permutation(3)] if self.chance(0.15) else np.eye(3)
        mix = (grey + saturation * (mix - grey)) * self.random.normal(1, 0.07, (3, 1))
        curve = (np.arange(256) / 255) ** self.between(0.65, 1.7) * self.between(0.75, 1.2)
        rgb = cv2.LUT(cv2.transform(rgb, mix), np.uint8(255 * curve.clip(0, 1)))
        # Warping softens a picture, which the product's own thumbnails are not.
        sharper = self.random.uniform(-0.3, 1.2)
        return cv2.addWeighted(rgb, 1 + sharper, cv2.GaussianBlur(rgb, (3, 3), 0), -sharper, 0)


def _busyness(layer):
    return np.abs(cv2.Laplacian(cv2.resize(layer.rgb, (256, 256)), cv2.CV_16S)).mean()


def _is_whole(layer):
    subject = layer.truth[..., 0] > 128
    return np.mean([subject[0].mean(), subject[:, 0].mean(), subject[:, -1].mean()]) < 0.02


def _trimmed(layer):
    left, top, width, height = cv2.boundingRect(np.uint8(layer.truth[..., :2].max(axis=2) > 128))
    return layer.moved((left + width / 2, top + height / 2), 1, 0, False, (width, height))
