"""Print a first entry of labels.json for a new photo, by models that seamcarve does not use.

    pip install torch torchvision transformers opencv-python-headless requests rapidocr-onnxruntime
    pip install --no-deps facenet-pytorch
    python -m benchmarks.quality.label PHOTO [LEFT,TOP,RIGHT,BOTTOM ...]

Give a box around each subject, in pixels of the reduced photo. Then look at the result, and correct
it: the detectors miss turned heads and animals' heads, and take clouds and leaves for lines.
"""

import json
import sys

import cv2
import numpy as np
import torch
from facenet_pytorch import MTCNN
from PIL import Image
from rapidocr_onnxruntime import RapidOCR
from transformers import Sam2Model

from benchmarks.quality.collect import labels_from, reduced

SAM_SIDE = 1024


def segment(picture, boxes):
    """A mask for each box, by SAM 2.1."""
    model = Sam2Model.from_pretrained("facebook/sam2.1-hiera-tiny")
    pixels = np.asarray(picture.resize((SAM_SIDE, SAM_SIDE), Image.Resampling.BILINEAR)) / 255
    pixels = (pixels - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
    with torch.no_grad():
        found = model(
            torch.tensor(pixels).permute(2, 0, 1)[None].float(),
            input_boxes=torch.tensor(np.divide(boxes, picture.size * 2) * SAM_SIDE)[None].float(),
            multimask_output=False,
        )
    return [cv2.resize(logits.numpy(), picture.size) > 0 for logits in found.pred_masks[0, :, 0]]


def outlines(mask):
    """Polygons around a mask and its holes, leaving out specks."""
    found, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    large = (each for each in found if cv2.contourArea(each) >= 0.015 * mask.sum())
    tolerance = np.clip(np.sqrt(mask.sum()) / 80, 0.7, 2.5)
    return [cv2.approxPolyDP(each, tolerance, True).ravel().tolist() for each in large]


def faces(picture):
    boxes, scores = MTCNN(keep_all=True, min_face_size=16).detect(picture)
    if boxes is None:
        return []
    return [_inside(box, picture) for box, p in zip(boxes, scores, strict=True) if p >= 0.95]


def heads(faces, subjects, picture):
    """The faces that belong to a subject, with room for the hair."""
    return [
        _inside(np.add(box, np.multiply((-0.08, -0.2, 0.08, 0), 2 * [r - x, b - y])), picture)
        for box in faces
        for x, y, r, b in [box]
        if subjects[(y + b) // 2, (x + r) // 2]
    ]


def lettering(picture):
    """Lines of three or more characters that PP-OCR can read."""
    found, _ = RapidOCR(det_limit_side_len=480)(picture, use_cls=False)
    return [
        _inside([*np.min(corners, 0), *np.max(corners, 0)], picture)
        for corners, text, score in found or []
        if len(text) >= 3 and score >= 0.8
    ]


def lines(picture):
    """The 24 longest segments by LSD, of those at least 8% of the longer side and off the frame."""
    found = cv2.createLineSegmentDetector(scale=0.6).detect(np.asarray(picture.convert("L")))[0]
    if found is None:
        return []
    ends = found.reshape(-1, 2, 2).astype(float)
    length = np.hypot(*(ends[:, 1] - ends[:, 0]).T)
    middle = ends.mean(axis=1)
    off_frame = ((middle > 8) & (middle < np.subtract(picture.size, 8))).all(axis=1)
    wanted = off_frame & (length >= 0.08 * max(picture.size))
    return [_inside(ends[i].ravel(), picture) for i in np.argsort(-length) if wanted[i]][:24]


def _inside(corners, picture):
    return np.clip(np.rint(np.asarray(corners, float)), 0, picture.size * 2).astype(int).tolist()


def main():
    picture = reduced(sys.argv[1])
    boxes = [[int(edge) for edge in box.split(",")] for box in sys.argv[2:]]
    masks = segment(picture, boxes) if boxes else []
    entry = {"subjects": [outlines(mask) for mask in masks], "faces": faces(picture)}
    entry["heads"] = heads(entry["faces"], labels_from(entry, picture.size).subjects, picture)
    entry |= {"lettering": lettering(picture), "lines": lines(picture)}
    print(json.dumps(entry, separators=(",", ":")))


if __name__ == "__main__":
    main()
