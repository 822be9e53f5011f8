"""Fit the probe of `--subject model` to the tuning pictures, and write its coefficients.

It prints how the map does on pictures that are left out of the fit, a sixth at a time.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.quality import maps, photos
from seamcarve.retarget.subject.grid import pooled
from seamcarve.retarget.subject.model import probe

FOLDS = 6
RIDGE = 1500
# Each picture's subjects share this much more weight, in equal parts, so that small ones count.
SUBJECTS_WEIGHT = 0.1


def examples(pixels, labels):
    """For each patch of a picture and of its mirror image: cues, share of subject, and weight."""
    areas = np.bincount(labels.subjects.ravel())
    shares = areas.sum() / np.maximum(areas, 1) / max(np.count_nonzero(areas[1:]), 1)
    shares[0] = 0
    for step in (1, -1):
        cues = probe.cues(pixels[:, ::step])
        wanted, rarity = (
            pooled(plane[:, ::step], cues.shape[1::-1]).ravel()
            for plane in (labels.wanted(), shares[labels.subjects])
        )
        yield cues, wanted, 1 + SUBJECTS_WEIGHT * np.minimum(rarity, 60)


def fitted(pictures):
    """Logistic regression, in which a patch that is partly subject counts partly each way."""
    cues, wanted, weights = zip(*(view for views in pictures for view in views), strict=True)
    cues = np.concatenate([each.reshape(-1, each.shape[2]) for each in cues])
    wanted, weights = np.concatenate(wanted), np.concatenate(weights) / len(pictures[0])
    each_way = np.array([weights * (1 - wanted), weights * wanted])
    classes, rows = np.nonzero(each_way)
    model = LogisticRegression(C=1 / RIDGE, fit_intercept=False, solver="newton-cholesky")
    return model.fit(cues[rows], classes, each_way[classes, rows]).coef_[0]


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.quality.fit", description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that `collect` filled")
    tuning = photos.catalogue(parser.parse_args().folder, "tuning")
    pictures = {photo: list(examples(photo.read(), photo.labels())) for photo in tuning}
    scores = []
    for left_out in (tuning[fold::FOLDS] for fold in range(FOLDS)):
        coefficients = fitted([pictures[photo] for photo in tuning if photo not in left_out])
        for photo in left_out:
            labels, cues = photo.labels(), pictures[photo][0][0]
            mask = probe.graded(cues @ coefficients, labels.subjects.shape) > 0.5
            scores.append(maps.score(mask, np.zeros_like(mask), labels))
    *_, missed, false = maps.row("", scores)
    print(f"Left out of the fit: {missed} of the subject is missed, and {false} is false area.")
    header = "Written by `python -m benchmarks.quality.fit`."
    np.savetxt(probe.COEFFICIENTS, fitted(list(pictures.values())), "%.5f", header=header)


if __name__ == "__main__":
    main()
