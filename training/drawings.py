"""Random lettering, logos, screenshots and textures. They are drawn, so their maps are exact."""

import functools
import math
import random
import string
from pathlib import Path
from random import uniform

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.targets import KEY, LETTERING, SUBJECT

_FAMILIES = "dejavu", "liberation", "dancingscript", "droid"
_PROSE = "etaoinshrdlu" * 4 + string.ascii_lowercase + "ABCDEMST"
_ALPHABETS = [_PROSE] * 4 + [string.ascii_uppercase] * 2 + [string.digits + ".:%$"]
_IDEOGRAMS = [chr(code) for code in range(0x4E00, 0x5E00)]
SIDE = 384


def chance(share):
    return random.random() < share


def between(low, high):
    """Each ratio is as likely as any other."""
    return low * (high / low) ** random.random()


def colour():
    """Mostly white or black."""
    return (255 * chance(0.6),) * 3 if chance(0.65) else tuple(random.choices(range(256), k=3))


def against(ground):
    """A colour that shows on this one."""
    ink = colour()
    return ink if abs(sum(ink) - sum(ground)) > 200 else (255 * (sum(ground) < 384),) * 3


@functools.cache
def _font_files():
    every = sorted(Path("/usr/share/fonts").rglob("*.[ot]tf"))
    return [file for file in every if file.parent.name in _FAMILIES and "Math" not in file.name]


def _style(size):
    file = random.choice(_font_files())
    letters = _IDEOGRAMS if "Fallback" in file.name else random.choice(_ALPHABETS)
    return ImageFont.truetype(file, size), letters


def _phrase(letters, most):
    lengths = (random.randint(2, 8) for _ in range(random.randint(1, most)))
    return " ".join("".join(random.choices(letters, k=length)) for length in lengths)


def words():
    """Three planes to lay over a photo: ink, a rim around it, and the boxes of its lines."""
    planes = [Image.new("L", (2 * SIDE, 2 * SIDE)) for _ in range(3)]
    ink, rim, boxes = map(ImageDraw.Draw, planes)
    for _ in range(random.choice([1, 1, 2, 3])):
        size = round(between(10, 30) if chance(0.4) else between(14, 112))
        (font, letters), x, y = _style(size), uniform(0, 560), uniform(0, 640)
        for _ in range(random.choice([1, 1, 2, 3, 8 if size < 32 else 1])):
            text = _phrase(letters, 4)
            ink.text((x, y), text, 255, font)
            rim.text((x, y), text, 255, font, stroke_width=1 + size // 20)
            boxes.rectangle(ink.textbbox((x, y), text, font, stroke_width=2), 255)
            y += 1.3 * size
    angle = random.choice([0] * 8 + [uniform(-30, 30), 90])
    return [np.asarray(each.rotate(angle, Image.Resampling.BILINEAR).reduce(2)) for each in planes]


class _Page:
    """Drawn at twice the size, with its maps."""

    def __init__(self):
        self.ground = colour()
        self.width, self.height = random.choice([(768, 512), (768, 432), (640, 640), (512, 768)])
        self._picture = Image.new("RGB", (self.width, self.height), self.ground)
        self._maps = {map_: Image.new("L", self._picture.size) for map_ in (SUBJECT, LETTERING)}
        self.draw = ImageDraw.Draw(self._picture)
        self.subject, self._lettering = map(ImageDraw.Draw, self._maps.values())

    def write(self, place, text, font, ink, anchor="la"):
        self.draw.text(place, text, ink, font, anchor)
        box = self.draw.textbbox(place, text, font, anchor, stroke_width=2)
        self.subject.rectangle(box, 255)
        self._lettering.rectangle(box, 255)

    def finished(self):
        maps = np.zeros((self.height // 4, self.width // 4, 7), np.uint8)
        for map_, plane in self._maps.items():
            maps[..., map_] = plane.reduce(4)
        maps[..., KEY] = 0.8 * maps[..., SUBJECT]
        return np.asarray(self._picture.reduce(2)), maps


def logo():
    page = _Page()
    radius = min(page.width, page.height) * uniform(0.15, 0.45)
    centre = np.array([page.width * uniform(0.4, 0.6), page.height * uniform(0.4, 0.55)])
    under = page.ground
    for _ in range(random.randint(1, 4)):
        corners, turn = random.choice([3, 4, 5, 6, 10, 60, 60]), uniform(0, math.tau)
        angles = turn + math.tau * np.arange(corners) / corners
        reach = radius * np.where(np.arange(corners) % 2 * (corners == 10), 0.5, 1)
        outline = (centre + (reach * [np.cos(angles), np.sin(angles)]).T).ravel().tolist()
        under = against(under)
        page.draw.polygon(outline, under)
        page.subject.polygon(outline, 255)
        inside, radius = chance(0.6), radius * uniform(0.5, 0.95)
        centre += (not inside) * radius * np.array([uniform(-1, 1), uniform(-0.5, 0.5)])
    if chance(0.7):
        font, letters = _style(round(uniform(24, 110)))
        place = tuple(centre) if chance(0.5) else (page.width / 2, 0.88 * page.height)
        page.write(place, _phrase(letters, 1), font, against(under), "mm")
    return page.finished()


def screenshot():
    """Bars, panels and rules are ground, since they can be shortened. Words are the subject."""
    page, top = _Page(), 0
    while top < page.height:
        bottom, ground = top + round(between(36, 400)), page.ground if chance(0.65) else colour()
        page.draw.rectangle((0, top, page.width, bottom), ground)
        size, ruled = round(between(10, 18) if chance(0.8) else between(18, 56)), chance(0.3)
        (font, letters), ink, margin = _style(size), against(ground), uniform(10, 120)
        columns = random.choice([1, 1, 2, 3, 4, 6])
        for y in np.arange(top + 10, bottom - size, size * uniform(1.3, 3.5))[
            : random.randint(0, 14)
        ]:
            for x in np.linspace(margin, page.width - margin, columns, endpoint=False):
                page.write((x + 8, y), _phrase(letters, max(1, 150 // size // columns)), font, ink)
                if ruled:
                    page.draw.rectangle((x, y - 5, page.width - margin, bottom), None, "#999999")
        top = bottom
    return page.finished()


def texture():
    """Noise or stripes: busy, but with nothing to see."""
    noise = np.random.default_rng(random.getrandbits(32))
    coarse = round(SIDE / between(1, 6))
    levels = noise.normal(0, between(4, 70), (coarse, coarse, random.choice([1, 3])))
    if chance(0.3):
        y, x = np.indices(levels.shape[:2])[..., None] * noise.normal(0, 0.5, (2, 1, 1, 1))
        levels = levels / 8 + between(10, 80) * np.sign(np.sin(x + y))
    rgb = np.uint8((levels + noise.uniform(70, 180, 3)).clip(0, 255))
    return cv2.resize(rgb, (SIDE, SIDE)), np.zeros((SIDE // 2, SIDE // 2, 7), np.uint8)


def painted(rgb, cover, paint):
    """`cover` is a plane of bytes, and `paint` a colour or a picture."""
    cover = cover.astype(np.float32) / 255
    if isinstance(paint, tuple):
        paint = cv2.merge([np.full(cover.shape, level, np.uint8) for level in paint])
    return cv2.blendLinear(rgb, paint, 1 - cover, cover)
