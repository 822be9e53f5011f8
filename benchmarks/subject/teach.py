"""Label the training pictures, and save them with the benchmark's tuning photos.

Heads are MTCNN's. Subjects come from a probe on DINOv2's features, fitted to the tuning photos.
"""

import argparse
import pickle
from pathlib import Path

import cv2
import numpy as np
import torch
from facenet_pytorch import MTCNN
from PIL import Image
from transformers import Dinov2Model

from benchmarks.quality.photos import catalogue
from benchmarks.quality.sources import GENRES
from benchmarks.subject import sources
from benchmarks.subject.scenes import Example

PATCH, PATCHES = 14, 640
# On their side, or with heads, letters or subjects that the teachers get wrong.
MISLABELLED = """grand_canyon_1 new_wave_1 wayne EveningGlow ColorfulCups citrus-fruits
    categorization-68 categorization-124 categorization-127 explore_monuments-26
    explore_world_music-0 explore_world_music-3 explore_world_music-8"""
WITH_A_SUBJECT = ("categorization", "details", "explore", "erase")


def features(model, rgb):
    """Rows x columns x features: each patch's own, and how it relates to the whole picture."""
    rows, columns = (round(side * (PATCHES / rgb[..., 0].size) ** 0.5) for side in rgb.shape[:2])
    small = np.asarray(Image.fromarray(rgb).resize((columns * PATCH, rows * PATCH)))
    pixels = torch.tensor((small / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225])
    with torch.no_grad():
        found = model(pixels.permute(2, 0, 1)[None].bfloat16(), output_attentions=True)
    tokens = found.last_hidden_state[0].float()
    own = tokens[1:]
    unit = torch.nn.functional.normalize(own - own.mean(0))
    alike = (unit @ unit.T / 0.15).softmax(1)
    attention = torch.cat([each[0, :, 0, 1:].float() for each in found.attentions[-3:]]).T
    attention = (attention * len(own) + 1e-3).log()
    y, x = np.meshgrid(np.linspace(-1, 1, rows), np.linspace(-1, 1, columns), indexing="ij")
    place = np.stack([x * x, y * y, y, np.maximum(abs(x), abs(y)) == 1], 2).reshape(-1, 4)
    likeness = torch.cosine_similarity(own, tokens[:1])[:, None]
    whole = torch.cat([attention, 5 * likeness, 3 * torch.tensor(place).float()], 1)
    return torch.cat([own / 4, whole, alike @ whole], 1).reshape(rows, columns, -1)


def fit_probe(grids, examples):
    inputs = torch.cat([grid.flatten(0, 1) for grid in grids])
    truth = [
        cv2.resize(each.subject, grid.shape[1::-1], interpolation=cv2.INTER_AREA).ravel() / 255
        for grid, each in zip(grids, examples, strict=True)
    ]
    truth = torch.tensor(np.concatenate(truth)).float()
    layers = torch.nn.Dropout(0.2), torch.nn.Linear(inputs.shape[1], 64), torch.nn.ReLU()
    probe = torch.nn.Sequential(*layers, torch.nn.Linear(64, 1))
    optimiser = torch.optim.AdamW(probe.parameters(), 2e-3, weight_decay=0.3)
    for _ in range(700):
        batch = torch.randint(len(inputs), (512,))
        optimiser.zero_grad()
        torch.nn.BCEWithLogitsLoss()(probe(inputs[batch])[:, 0], truth[batch]).backward()
        optimiser.step()
    return probe.eval().requires_grad_(False)


def snapped(coarse, rgb):
    """A coarse map with the picture's own edges, by joint bilateral filtering."""
    colours = cv2.resize(rgb, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA)
    rough, colours = cv2.resize(coarse, colours.shape[1::-1]), colours.astype(np.float32)
    total, weights = np.zeros_like(rough), np.zeros_like(rough)
    padded = np.pad(np.dstack([colours, rough]), [(8, 8), (8, 8), (0, 0)], "edge")
    for y, x in 2 * np.indices((9, 9)).reshape(2, -1).T:
        other = padded[y:, x:][: len(rough), : rough.shape[1]]
        weight = np.exp(-((other[..., :3] - colours) ** 2).sum(2) / 800)
        total += weight * other[..., 3]
        weights += weight
    fine = cv2.resize(total / weights, rgb.shape[1::-1])
    # The probe is timid about buildings, so a quarter's chance counts if any part is likely.
    return np.uint8(255 * np.clip((fine - 0.25) / 0.16, 0, 1) * (fine.max() > 0.45))


def with_hair(faces):
    faces = np.reshape(faces, (-1, 4)).astype(float)
    return faces + np.tile(faces[:, 2:] - faces[:, :2], 2) * (-0.08, -0.2, 0.08, 0)


def heads_in(detector, picture, smallest):
    detector.min_face_size = smallest
    boxes, scores = detector.detect(picture.convert("RGB"))
    return with_hair([] if boxes is None else boxes[scores.astype(float) > 0.97])


def from_benchmark(photo):
    picture, labels = Image.fromarray(photo.read()), photo.labels()
    heads = list(with_hair(labels.faces))
    # Animals' heads are too few to learn.
    for box in [] if f"/{photo.name}." in GENRES["animals"] else labels.heads:
        middles = ((each[:2] + each[2:]) / 2 for each in heads)
        if not any(((box[:2] < middle) & (middle < box[2:])).all() for middle in middles):
            heads.append(box)
    scale = min(1, 640 / max(picture.size))
    size = [round(side * scale) for side in picture.size]
    subject = cv2.resize(np.uint8(labels.subjects > 0) * 255, size, interpolation=cv2.INTER_AREA)
    boxes = (np.reshape(each, (-1, 4)) * scale for each in (heads, labels.lettering))
    return Example(photo.name, np.asarray(picture.resize(size)), subject, *boxes)


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.subject.teach", description=__doc__)
    parser.add_argument("packages", type=Path, help="the folder that fetch.sh filled")
    parser.add_argument("benchmark", type=Path, help="the folder of the quality benchmark")
    parser.add_argument("lessons", type=Path, help="the file to write")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    model = Dinov2Model.from_pretrained("facebook/dinov2-small", attn_implementation="eager")
    model, detector = model.bfloat16(), MTCNN(keep_all=True)
    tuning = [from_benchmark(photo) for photo in catalogue(arguments.benchmark, "tuning")]
    probe = fit_probe([features(model, each.rgb) for each in tuning], tuning)
    lessons = {"photos": [], "things": [], "figures": [], "faces": []}
    # These are drawn on other tuning photos, which would count twice.
    lessons["tuning"] = [each for each in tuning if not each.name.startswith(("advert", "product"))]
    for name, picture in sources.photos(arguments.packages):
        rgb = np.asarray(picture)
        subject = snapped(probe(features(model, rgb))[..., 0].sigmoid().numpy(), rgb)
        missed = subject.mean() <= 5 and name.startswith(WITH_A_SUBJECT)
        if not missed and name not in MISLABELLED.split():
            lessons["photos"].append(Example(name, rgb, subject, heads_in(detector, picture, 24)))
    for kind in ("things", "figures", "faces"):
        for name, picture in getattr(sources, kind)(arguments.packages):
            heads = with_hair([]) if kind == "things" else heads_in(detector, picture, 36)
            if len(heads) or kind == "things":
                rgba = np.asarray(picture.convert("RGBA"))
                lessons[kind].append(Example(name, rgba[..., :3], rgba[..., 3], heads))
    arguments.lessons.write_bytes(pickle.dumps(lessons))


if __name__ == "__main__":
    main()
