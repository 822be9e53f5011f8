"""Pass or fail a result by where its pixels came from.

`origins` is HxWx2 float32: for each pixel of the result, the x and y that it had in the photo, or
NaN if it came from nowhere.
"""

import numpy as np

LEAST_SHOWN = 0.95  # of each subject, and of each head
LEAST_LETTERING = 0.98  # of a line of lettering, unless none of it is shown
MOST_DISTORTION = 0.05
MOST_BEND = 0.005  # of a line's length
MOST_STRETCHED = 0.05  # of the detail
STRETCH = 2.05  # A doubled seam is not past 2x.

# A patch of this side survives if any of it does. So scaling and scattered seams lose nothing here:
# they count as distortion.
PATCH = 4
# Shapes are compared over this share of the result's longer side, or less in a small subject.
SPAN = 1 / 40
SAMPLES = 1500


class Scorer:
    """Scores the results of one photo."""

    def __init__(self, photo, labels):
        self.shape = photo.shape[:2]
        numbers = np.unique(labels.subjects)
        self.subjects = [_Region(labels.subjects == number) for number in numbers[numbers > 0]]
        self.heads = [self._box(*box) for box in labels.heads]
        self.lettering = [self._box(*box, inset=0.15) for box in labels.lettering]
        self.scene = _Region(np.ones(self.shape, bool), 8 * SAMPLES)
        self.lines = np.reshape(labels.lines, (-1, 2, 2))
        # A step of one level is noise, or a smooth sky.
        self.detail = np.maximum(np.hypot(*np.gradient(photo.mean(axis=2))) - 1, 0)

    def __call__(self, origins):
        """Each measure at its worst, and under "faults" the reasons why the job fails."""
        warp = _Warp(origins, self.shape)
        lettering = (warp.shown(line) for line in self.lettering)
        stretched, warped = warp.smears(self.detail)
        scores = {
            "subject": min(map(warp.shown, self.subjects), default=1),
            "distortion": max(map(warp.distortion, self.subjects + self.heads), default=0),
            "head": min(map(warp.shown, self.heads), default=1),
            "lettering": min((part for part in lettering if part > 1 - LEAST_LETTERING), default=1),
            "bend": max(warp.bends(self.lines), default=0),
            "stretched": stretched,
            "warped": warped,
            "scene": warp.shown(self.scene),
        }
        failed = {
            "subject": scores["subject"] < LEAST_SHOWN,
            "distortion": scores["distortion"] > MOST_DISTORTION,
            "head": scores["head"] < LEAST_SHOWN,
            "lettering": scores["lettering"] < LEAST_LETTERING,
            "bend": scores["bend"] >= MOST_BEND,
            "stretched": stretched > MOST_STRETCHED,
        }
        faults = [measure for measure, fails in failed.items() if fails]
        return {name: round(float(value), 4) for name, value in scores.items()} | {"faults": faults}

    def _box(self, left, top, right, bottom, inset=0):
        margin = int(inset * min(right - left, bottom - top))
        mask = np.zeros(self.shape, bool)
        mask[top + margin : bottom - margin, left + margin : right - margin] = True
        return _Region(mask)


class _Region:
    """A part of the photo, and a sample of its pixels as rows of x and y."""

    def __init__(self, mask, samples=SAMPLES):
        self.mask, inside = mask, np.flatnonzero(mask)
        self.side = np.sqrt(len(inside))
        chosen = np.random.default_rng(0).choice(inside, min(samples, len(inside)), replace=False)
        self.points = np.column_stack(np.divmod(chosen, mask.shape[1])[::-1])


class _Warp:
    """The map from a result to its photo, and back. Places and points are rows of x and y."""

    def __init__(self, origins, shape):
        self.origins, self.last = origins, np.subtract(origins.shape[1::-1], 1)
        # Shrinking the whole picture to fit loses nothing, however small it becomes.
        self.patch = max(PATCH, int(np.divide(shape, origins.shape[:2]).max()) + 2)
        self.reach = max(2, round(SPAN * max(origins.shape) / 2))
        x, y = origins[..., 0].ravel(), origins[..., 1].ravel()
        real = np.flatnonzero(x == x)
        if len(real) < len(x):
            x, y = x[real], y[real]
        self.window = np.array([[x.min(), y.min()], [x.max(), y.max()]])
        self.places = np.full(np.floor_divide(shape, self.patch) + 1, -1)
        row, column = (((each + 0.5) / self.patch).astype(np.int32) for each in (y, x))
        self.places.ravel()[row * self.places.shape[1] + column] = real

    def shown(self, region):
        return self._find(region.points)[1].mean()

    def distortion(self, region):
        """How far from round small discs in the region have become, on average.

        Squeezing to 75% scores 0.25, as does a like amount of shear. An even scale scores 0.
        """
        places, found = self._find(region.points)
        places = places[found]
        if len(places) < 16:
            return 0  # Gone, which is counted as not shown.
        # Seams that pass beside the region do not distort it, so a disc must lie within it.
        reach = int(np.clip(region.side / 12, 2, self.reach))
        slopes, ends = self._slopes(places, reach)
        within = _at(region.mask, ends).all(axis=0) & np.isfinite(slopes).all(axis=(1, 2))
        if within.sum() < 8:
            return 0
        most, least = _singular_values(slopes[within])
        return np.mean(1 - least / np.maximum(most, 1e-9))

    def smears(self, detail):
        """The shares of the detail shown that are stretched past 2x, and out of shape by 2x."""
        places = np.mgrid[: self.last[0] + 1 : 7, : self.last[1] + 1 : 7].reshape(2, -1).T
        slopes, _ = self._slopes(places, self.reach)
        origins = _at(self.origins, places)
        real = np.isfinite(slopes).all(axis=(1, 2)) & np.isfinite(origins[:, 0])
        most, least = _singular_values(slopes[real])
        weights = _at(detail, origins[real]) * most * least
        total = max(weights.sum(), 1e-9)
        return (weights[STRETCH * least < limit].sum() / total for limit in (1, most))

    def bends(self, lines):
        """How far each line that is shown strays from straight, as a share of its length.

        One pixel is free, since a straight line on a grid strays by that much.
        """
        along = np.linspace(0, 1, 32)[:, None]
        points = (lines[:, :1] * (1 - along) + lines[:, 1:] * along).reshape(-1, 2)
        places, found = self._locate(points)
        for line, shown in zip(places.reshape(-1, 32, 2), found.reshape(-1, 32), strict=True):
            if shown.sum() > 10:
                centred = line[shown] - line[shown].mean(axis=0)
                axes = np.linalg.eigh(centred.T @ centred)[1]
                stray, length = np.ptp(centred @ axes, axis=0)
                yield max(stray - 1, 0) / max(length, 1)

    def _find(self, points):
        """Roughly where points of the photo are in the result, and whether they are in it."""
        index = _at(self.places, points // self.patch)
        slack = self.patch / 4
        inside = (points >= self.window[0] - slack) & (points <= self.window[1] + slack)
        places = np.column_stack(np.divmod(index, self.last[0] + 1)[::-1])
        return places, (index >= 0) & inside.all(axis=1)

    def _locate(self, points):
        """As `_find`, but to a fraction of a pixel, by Newton's method."""
        exact, found = self._find(points)
        for _ in range(4):
            places = np.rint(exact).clip(0, self.last).astype(int)
            slopes = np.nan_to_num(self._slopes(places, 2)[0]) + 1e-4 * np.eye(2)
            miss = points - _at(self.origins, places)
            step = np.nan_to_num(np.linalg.solve(slopes, miss[..., None])[..., 0], nan=9)
            exact = places + step.clip(-8, 8)
        return exact, found & (np.abs(step).max(axis=1) < 1)

    def _slopes(self, places, reach):
        """The Jacobian at each place, and the four origins that it was taken from."""
        steps = reach * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
        around = (places + steps[:, None]).clip(0, self.last)
        ends = _at(self.origins, around)
        gaps = (around[:2] - around[2:]).sum(axis=2, keepdims=True)
        return ((ends[:2] - ends[2:]) / gaps).transpose(1, 2, 0), ends


def _at(grid, points):
    """The grid's values at the pixels nearest to `points`."""
    if points.dtype.kind == "f":
        points = np.rint(np.nan_to_num(points)).astype(int)
    index = np.ravel_multi_index((points[..., 1], points[..., 0]), grid.shape[:2], mode="clip")
    return grid.reshape(-1, *grid.shape[2:]).take(index, axis=0)


def _singular_values(matrices):
    a, b, c, d = matrices.reshape(-1, 4).T
    turn, flip = np.hypot(a + d, b - c), np.hypot(a - d, b + c)
    return (turn + flip) / 2, np.abs(turn - flip) / 2
