"""Lay the boxes of boxes.txt over a photo's taught maps. boxes.md says what each letter means."""

from pathlib import Path

import cv2
import numpy as np

from training import targets
from training.targets import ANIMALS, FACE, HEAD, PERSON, SUBJECT

_ALIKE = 0.65  # The overlap at which a box is that of things which have masks already.


def read():
    """By photo: its boxes in order, each a letter and its corners as shares."""
    boxes = {}
    for line in Path(__file__).with_name("boxes.txt").read_text().splitlines():
        name, *words = line.split()
        rows = np.reshape(words, (-1, 5))
        boxes[name] = [(str(row[0]), row[1:].astype(float) / 100) for row in rows]
    return boxes


def known_masks(label):
    """The subjects that are things with masks, as one mask; and the boxes of the others."""
    instances, things = targets.instances_of(label), label["things"][:, :4]
    mask, others = np.zeros(instances.shape, bool), []
    for box in (box for letter, box in label["boxes"] if letter == "S"):
        within = _overlap(things, box) > 0.8 * _area(things)
        if (_area(things[within]) > 0.8 * _area(box)).any():  # Then the rest are bystanders.
            within &= np.arange(len(things)) == within.argmax()
        hull = np.r_[things[within, :2].min(0, initial=1), things[within, 2:].max(0, initial=0)]
        if _overlap(hull, box) > _ALIKE * _area(box):
            mask |= np.isin(instances, 1 + np.flatnonzero(within))
        else:
            others.append(box)
    return mask, np.reshape(others, (-1, 4))


def edited(maps, label):
    """Rows x columns x 7 bytes: the six maps as the boxes correct them, and the key parts."""
    maps, shape = maps.astype(np.float32) / 255, maps.shape[:2]
    mask = cv2.imdecode(np.frombuffer(label["subjects"], np.uint8), cv2.IMREAD_GRAYSCALE) > 0
    inside = sum(rectangle(box, shape) for letter, box in label["boxes"] if letter == "S") > 0
    salient = maps[..., SUBJECT]
    maps[..., SUBJECT] = np.where(mask, 0.7 + 0.3 * salient, salient * np.where(inside, 0.9, 0.35))
    _correct_heads(maps, label)
    key = np.zeros(shape)
    for order, box in enumerate(box for letter, box in label["boxes"] if letter in "KHT"):
        key = np.maximum(key, rectangle(box, shape) * (0.8 if order else 1))
    return np.uint8(255 * np.dstack([maps, key]) + 0.5)


def rectangle(box, shape):
    left, top, right, bottom = np.rint(box * (2 * shape[::-1])).astype(int)
    plane = np.zeros(shape, bool)
    plane[top:bottom, left:right] = True
    return plane


def _correct_heads(maps, label):
    """The decoder guesses at animals' heads, and sees some in turrets and knobs."""
    heads, kinds = [box for letter, box in label["boxes"] if letter == "H"], label["things"][:, 5]
    alive = (kinds == PERSON).any() or (label["faces"][:, 14] > 0.85).any()
    if heads:
        people = np.append(0, kinds)[targets.instances_of(label)] == PERSON
        maps[~targets.dilated(people, 3), HEAD : FACE + 1] = 0
    elif not (alive or np.isin(kinds, ANIMALS).any()):
        maps[..., HEAD : FACE + 1] = 0
    for box in heads:
        planes = np.dstack(targets.animal_head(box, maps.shape[:2]))
        maps[..., HEAD : FACE + 1] = np.maximum(maps[..., HEAD : FACE + 1], planes)


def _area(boxes):
    return (boxes[..., 2:] - boxes[..., :2]).clip(0).prod(-1)


def _overlap(boxes, box):
    corners = np.maximum(boxes[..., :2], box[:2]), np.minimum(boxes[..., 2:], box[2:])
    return _area(np.concatenate(corners, -1))
