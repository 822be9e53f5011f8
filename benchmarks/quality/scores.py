"""Score a result by where its pixels came from.

`origins` is HxWx2: for each pixel of the result, the x and y that it had in the photo.
"""

import numpy as np
from scipy.ndimage import distance_transform_edt

# A patch of this side survives if any of it does. So scaling and scattered seams lose nothing here:
# they count as distortion.
PATCH = 4
# Shapes are compared over this share of the photo's longer side.
SPAN = 1 / 40


def score(photo, origins, labels):
    """Each measure that applies to this photo, as a share from 0 to 1."""
    shape = photo.shape[:2]
    kept = survivors(origins, shape)
    strain = distortion(origins, shape)
    slope = np.hypot(*np.gradient(photo.mean(axis=2)))
    scores = {"scene kept": kept.mean()}
    scores["scene distortion"] = np.average(strain, weights=slope * kept)
    if labels["subjects"]:
        inside = _mask(main_subjects(labels), shape)
        scores["boxes kept"] = scores["subject kept"] = kept[inside].mean()
        # By area alone, a torso without its head scores as well as a head and shoulders.
        if (faces_inside := _mask(labels["faces"], shape) & inside).any():
            scores["subject kept"] = (kept[inside].mean() + kept[faces_inside].mean()) / 2
        if (inside & kept).any():
            scores["subject distortion"] = strain[inside & kept].mean()
    if bends := [b for line in labels["lines"] if (b := bend(origins, line)) is not None]:
        scores["line bending"] = np.mean(bends)
    faces = labels["faces"]
    if faces and _crop_could_hold(faces, shape, origins.shape[:2]):
        scores["faces"] = [
            (proportion_change(origins, box), kept[_mask([box], shape)].mean()) for box in faces
        ]
    return scores


def main_subjects(labels):
    """The boxes at least a fifth as large as the largest: the player, and not the spectators."""
    boxes = [subject["box"] for subject in labels["subjects"]]
    areas = [(right - left) * (bottom - top) for left, top, right, bottom in boxes]
    return [box for box, area in zip(boxes, areas, strict=True) if 5 * area >= max(areas)]


def survivors(origins, shape):
    """Which pixels of the photo lie in a patch that the result shows."""
    height, width = shape
    x, y = _pixels(origins, shape)
    shown = np.zeros((height // PATCH + 1, width // PATCH + 1), bool)
    shown[y // PATCH, x // PATCH] = True
    return shown[np.arange(height)[:, None] // PATCH, np.arange(width) // PATCH]


def distortion(origins, shape):
    """At each pixel of the photo, how far from round a small disc there has become.

    Squeezing to 75% scores 0.25, as does a like amount of shear. Cropping and even scaling score 0.
    """
    reach = max(2, round(SPAN * max(shape) / 2))
    slopes = []
    for axis in (1, 0):
        places = np.arange(origins.shape[axis])
        before, after = (np.clip(places + step, 0, places[-1]) for step in (-reach, reach))
        change = origins.take(after, axis) - origins.take(before, axis)
        slopes.append(change / np.expand_dims(after - before, (1 - axis, 2)))
    x, y = _pixels(origins, shape)
    strain = np.full(shape, np.nan)
    strain[y, x] = _ovalness(*np.moveaxis(np.concatenate(slopes, axis=2), 2, 0))
    # A removed pixel takes the score of the nearest one that stayed.
    nearest = distance_transform_edt(np.isnan(strain), return_distances=False, return_indices=True)
    return strain[tuple(nearest)]


def proportion_change(origins, box):
    """How far from round a disc the size of `box` has become, by the best affine fit."""
    inside = ((origins >= box[:2]) & (origins < box[2:])).all(axis=2)
    if inside.sum() < 16:
        return 0.0  # Gone, which is counted as cut.
    v, u = np.nonzero(inside)
    fit = np.linalg.lstsq(np.column_stack([u, v, np.ones(len(u))]), origins[inside])[0]
    return _ovalness(*fit[:2].ravel())


def bend(origins, line):
    """How far a line strays from straight, as a share of its length. None if it is gone."""
    start, end = np.reshape(line, (2, 2))
    length = np.hypot(*(end - start))
    dx, dy = ((end - start) / length).tolist()
    x, y = origins[..., 0] - float(start[0]), origins[..., 1] - float(start[1])
    along, aside = x * dx + y * dy, y * dx - x * dy
    on_line = (np.abs(aside) < 2) & (along >= 0) & (along <= length)
    if on_line.sum() < 16 or np.ptp(along[on_line]) < length / 3:
        return None
    points = np.argwhere(on_line).astype(float)
    points -= points.mean(axis=0)
    forward, sideways = (points @ np.linalg.svd(points, full_matrices=False)[2].T).T
    # A pixel's own distance from the line is no bend, so it is part of the fit.
    terms = np.column_stack([forward, aside[on_line], np.ones(len(points))])
    stray = sideways - terms @ np.linalg.lstsq(terms, sideways)[0]
    return np.ptp(np.percentile(stray, [2, 98])) / np.ptp(forward)


def _ovalness(a, b, c, d):
    """One less the ratio of the singular values of [[a, b], [c, d]]."""
    turn, flip = np.hypot(a + d, b - c), np.hypot(a - d, b + c)
    return 1 - np.abs(turn - flip) / np.maximum(turn + flip, 1e-9)


def _crop_could_hold(faces, shape, result_shape):
    corners = np.array(faces)
    extent = corners[:, 2:].max(axis=0) - corners[:, :2].min(axis=0)
    window = np.multiply(result_shape, np.divide(shape, result_shape).min())
    return (extent[::-1] <= window).all()


def _pixels(origins, shape):
    return (np.rint(origins[..., n]).astype(int).clip(0, shape[1 - n] - 1) for n in (0, 1))


def _mask(boxes, shape):
    mask = np.zeros(shape, bool)
    for left, top, right, bottom in boxes:
        mask[top:bottom, left:right] = True
    return mask
