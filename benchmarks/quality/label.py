"""Make labels.json with three detectors that seamcarve does not use.

    pip install torch torchvision transformers timm opencv-python-headless requests
    pip install scikit-image scikit-learn
    pip install --no-deps facenet-pytorch
    python -m benchmarks.quality.label PACKAGES

Boxes are [left, top, right, bottom] and lines [x0, y0, x1, y1], in pixels of `Photo.read`.
"""

import json
import sys
from pathlib import Path

import cv2
import numpy as np
import torch
from facenet_pytorch import MTCNN
from PIL import Image
from transformers import pipeline

from benchmarks.quality.photos import catalogue

# What subjects stand or lie on.
FURNITURE = {"dining table", "bed", "couch", "bench"}


def subjects(detector, picture):
    """Objects that DETR is sure of, and that fill at least 0.5% of the picture."""
    least = 0.005 * picture.width * picture.height
    found = []
    for hit in detector(picture, threshold=0.85):
        left, top, right, bottom = box = _inside(list(hit["box"].values()), picture)
        if hit["label"] not in FURNITURE and (right - left) * (bottom - top) >= least:
            found.append({"label": hit["label"], "box": box})
    return found


def faces(detector, picture):
    boxes, scores = detector.detect(picture)
    if boxes is None:
        return []
    return [_inside(box, picture) for box, p in zip(boxes, scores, strict=True) if p >= 0.95]


def lines(picture):
    """The 40 longest segments by LSD, of those at least 8% of the longer side and off the frame."""
    found = cv2.createLineSegmentDetector(scale=0.6).detect(np.asarray(picture.convert("L")))[0]
    if found is None:
        return []
    ends = found.reshape(-1, 2, 2).astype(float)
    length = np.hypot(*(ends[:, 1] - ends[:, 0]).T)
    middle = ends.mean(axis=1)
    off_frame = ((middle > 8) & (middle < np.subtract(picture.size, 8))).all(axis=1)
    wanted = off_frame & (length >= 0.08 * max(picture.size))
    return [_inside(ends[i].ravel(), picture) for i in np.argsort(-length) if wanted[i]][:40]


def _inside(corners, picture):
    return np.clip(np.rint(np.asarray(corners, float)), 0, picture.size * 2).astype(int).tolist()


def main():
    torch.set_num_threads(1)
    detr, mtcnn = pipeline("object-detection", "facebook/detr-resnet-50"), MTCNN(keep_all=True)
    rows = []
    for photo in catalogue(Path(sys.argv[1])):
        picture = Image.fromarray(photo.read())
        labels = {
            "subjects": subjects(detr, picture),
            "faces": faces(mtcnn, picture),
            "lines": lines(picture),
        }
        rows.append(f'"{photo.name}":{json.dumps(labels, separators=(",", ":"))}')
        print(photo.name, {kind: len(found) for kind, found in labels.items()}, flush=True)
    Path(__file__).with_name("labels.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main()
