"""Draw a photo's labels as maps at half its size."""

import cv2
import numpy as np

# COCO's numbers for its kinds of thing.
PERSON, VEHICLES, ANIMALS = 1, range(2, 10), range(16, 26)
WORN, FURNITURE = range(27, 34), (15, 62, 63, 65, 67)
SUBJECT, FIGURE, HEAD, FACE, LETTERING, OUTLINE, KEY = range(7)


def drawn(label):
    """The six maps, from 0 to 1, and how well the head and the face are known in each place."""
    instances = instances_of(label)
    subject, main = _subject(label, instances)
    kinds = np.append(0, label["things"][:, 5])[instances]
    people, animals = kinds == PERSON, np.isin(kinds, ANIMALS)
    outline = np.zeros(instances.shape, bool)
    for number in np.unique(instances[people | animals | main]):
        outline |= dilated(instances == number, 1) & dilated(instances != number, 1)
    known = np.where((subject > 0.5) & (instances == 0), 0.3, 1.0)
    known[dilated(animals, 1)] = 0
    head, face = _heads(label, instances, people, animals, known)
    maps = subject, people | animals, head, face, _lettering(label, instances.shape), outline
    return np.array(maps, np.float32), known.astype(np.float32)


def instances_of(label):
    return cv2.imdecode(np.frombuffer(label["instances"], np.uint8), cv2.IMREAD_GRAYSCALE)


def _subject(label, instances):
    """What is salient, with each thing that is salient enough taken whole; and those things."""
    odds = label["odds"].astype(np.float32)
    raised = odds + 0.4 * (odds - cv2.blur(odds, (7, 7))) - 0.6 - 0.25 * np.percentile(odds, 25)
    raised = cv2.resize(raised, instances.shape[::-1], interpolation=cv2.INTER_CUBIC)
    subject, main = 0.5 + 0.5 * np.tanh(raised), np.zeros(instances.shape, bool)
    for number, kind in enumerate(label["things"][:, 5], 1):
        mask = instances == number
        enough = 0.6 if kind in FURNITURE else 0.25 if kind in (*VEHICLES, *ANIMALS) else 0.3
        if mask.any() and subject[mask].mean() > enough:
            main |= mask
    if subject[main].sum() > 0.6 * subject.sum():  # Then the rest is a halo, or a distraction.
        subject *= np.where(dilated(main, 6), 0.2, 0.6)
    subject[main] = 1
    return subject, main


def _heads(label, instances, people, animals, known):
    """The maps of heads and of faces. `known` is lowered where one may have been missed."""
    shape = height, width = instances.shape
    head, face = np.zeros((2, *shape), np.float32)
    faced = set()
    for x, y, across, down, *marks, score in label["faces"] / np.r_[[2] * 14, 1]:
        at = int(np.clip(y + down / 2, 0, height - 1)), int(np.clip(x + across / 2, 0, width - 1))
        skull = _ellipse(shape, x + across / 2, y + 0.38 * down, 0.66 * across, 0.68 * down)
        if score < (0.6 if people[at] else 0.75 if animals[at] else 0.85):
            known[skull > 0] *= 0 if people[at] else 0.5
            continue
        faced.add(instances[at])
        centre = np.reshape(marks, (5, 2)).mean(axis=0)
        head = np.maximum(head, skull)
        face = np.maximum(face, _ellipse(shape, *centre, 0.42 * across, 0.34 * down))
    for number, (_, top, _, bottom, _, kind) in enumerate(label["things"], 1):
        if kind == PERSON and number not in faced:  # Someone who looks away.
            upper = np.arange(height)[:, None] < height * (0.6 * top + 0.4 * bottom)
            known[dilated(instances == number, 1) & upper] = 0
    known[head > 0] = 1
    if boxes := label.get("animal heads"):
        head[animals] = face[animals] = 0
        known[dilated(animals, 1) | ~people] = 1
        for box in boxes:
            head, face = np.maximum((head, face), animal_head(box, shape))
    return head, face


def animal_head(box, shape):
    """The maps of the head and of the face in this box."""
    corners = np.reshape(box, (2, 2)) * shape[::-1]
    (x, y), (across, down) = corners.mean(axis=0), np.ptp(corners, axis=0) / 2 + 0.01
    head = _ellipse(shape, x, y, 1.05 * across, 1.05 * down)
    return head, _ellipse(shape, x, y + 0.18 * down, 0.7 * across, 0.65 * down)


def _lettering(label, shape):
    lettering = np.zeros(shape, np.float32)
    for *corners, score, elongation in label["lines"]:
        corners = np.reshape(corners, (4, 2))
        height = min(np.hypot(*np.diff(corners[:3], axis=0).T))
        # The teacher takes large things for words.
        if score > (0.72 if height < 22 else 0.88) and elongation > 1.5 and height < 45:
            cv2.fillConvexPoly(lettering, (8 * corners - 8).astype(np.int32), 1, shift=4)
    return lettering


def _ellipse(shape, x, y, across, down):
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    distance = np.hypot((columns + 0.5 - x) / across, (rows + 0.5 - y) / down)
    return ((1 - distance) * min(across, down) + 0.5).clip(0, 1)


def dilated(mask, reach):
    return cv2.dilate(mask.astype(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8)) > 0
