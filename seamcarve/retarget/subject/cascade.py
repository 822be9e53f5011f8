"""The frontal-face cascade that ships with scikit-image, run without importing scikit-image."""

import importlib.util
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seamcarve.base.errors import SeamcarveError
from seamcarve.native.kernel import Kernel

WINDOW = 24
STAGES = 20
# Votes are summed as integers, in these parts of one.
_UNIT = 1 << 20

_integrate = Kernel("retarget.subject.cascade", "integrate")
_sift = Kernel("retarget.subject.cascade", "sift")


class _Cascade(NamedTuple):
    blocks: NDArray[np.int64]  # for each stump: x, y, width and height of its first block
    votes: NDArray[np.int32]  # for each stump and each of the 256 patterns
    stages: NDArray[np.int64]  # for each stage: where its stumps end, and the votes it needs


def accepted(
    grey: NDArray[np.uint8],
    views: NDArray[np.float64],
    size: tuple[int, int],
    *,
    step: int = 1,
    stages: int = STAGES,
) -> NDArray[np.float64]:
    """The windows that pass the first `stages` stages: rows of the centre's x and y, and the side.

    Each row of `views` is a patch of `size` to search in `grey`: the x and y of its centre,
    of one step to its right, and of one step down. Every `step`th window is tried.
    """
    cascade, (width, height) = _load(), size
    centre, right, down = views[:, :2], views[:, 2:4], views[:, 4:]
    first = centre - 0.5 - right * (width - 1) / 2 - down * (height - 1) / 2
    fixed = np.rint(np.stack([first, right, down], axis=2).reshape(-1, 6) * 65536).astype(np.int64)
    sums = np.zeros((len(views), height + 1, width + 1), np.int32)
    _integrate(grey, fixed, sums)
    offsets = np.arange(sums.size, dtype=np.int32).reshape(sums.shape)
    windows = offsets[:, :-WINDOW:step, :-WINDOW:step].flatten()
    rules = cascade.blocks, cascade.votes, cascade.stages[:stages]
    count = _sift(sums.ravel(), width + 1, *rules, windows, np.zeros_like(windows))
    view, top, left = np.unravel_index(windows[:count], sums.shape)
    across, along = left + (WINDOW - width) / 2, top + (WINDOW - height) / 2
    centres = centre[view] + right[view] * across[:, None] + down[view] * along[:, None]
    return np.column_stack([centres, WINDOW * np.sqrt((down[view] ** 2).sum(axis=1))])


def cascade_path() -> Path:
    """Where scikit-image keeps the file."""
    for package in ("skimage", "_skimage2"):  # The second from 0.27.
        spec = importlib.util.find_spec(package)
        if spec is not None and spec.origin is not None:
            path = Path(spec.origin).parent / "data" / "lbpcascade_frontalface_opencv.xml"
            if path.is_file():
                return path
    raise SeamcarveError(
        "scikit-image's face cascade is missing. Reinstall scikit-image, or use --method carve."
    )


@cache
def _load() -> _Cascade:
    text = cascade_path().read_text(encoding="utf-8")

    def numbers(tag: str, columns: int) -> NDArray[np.float64]:
        # An XML parser would take longer to import than the search takes to run.
        words = " ".join(re.findall(f"<{tag}>([^<]*)", text)).split()
        return np.array(words, np.float64).reshape(-1, columns)

    nodes = numbers("internalNodes", 11).astype(np.int64)
    leaves = np.rint(numbers("leafValues", 2) * _UNIT).astype(np.int32)
    patterns = np.arange(256)
    in_set = nodes[:, 3:][:, patterns >> 5] >> (patterns & 31) & 1
    # The first count is a training parameter. A threshold is the exact sum of some face's votes,
    # so it needs slack for rounding.
    ends = np.cumsum(numbers("maxWeakCount", 1)[1:, 0])
    thresholds = (numbers("stageThreshold", 1)[:, 0] - 1e-5) * _UNIT
    return _Cascade(
        blocks=numbers("rect", 4).astype(np.int64)[nodes[:, 2]],
        votes=np.ascontiguousarray(np.where(in_set, leaves[:, :1], leaves[:, 1:])),
        stages=np.stack([ends, thresholds], axis=1).astype(np.int64),
    )
