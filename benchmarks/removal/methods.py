"""Ours and the peers': each takes an RGB array and a mask, and returns an RGB array."""

from functools import partial

import cv2
import numpy as np
from skimage.restoration import inpaint_biharmonic

import seamcarve
from benchmarks.removal import gmic


def biharmonic(image: np.ndarray, mask: np.ndarray) -> np.ndarray:
    return (inpaint_biharmonic(image, mask, channel_axis=2) * 255).round().astype(np.uint8)


def opencv(flag: int, image: np.ndarray, mask: np.ndarray) -> np.ndarray:
    return cv2.inpaint(image, mask.astype(np.uint8), 3, flag)


METHODS = {
    **{name: partial(seamcarve.remove_object, method=name) for name in ("auto", "fill", "carve")},
    "scikit-image biharmonic": biharmonic,
    "OpenCV Telea": partial(opencv, cv2.INPAINT_TELEA),
    "OpenCV Navier-Stokes": partial(opencv, cv2.INPAINT_NS),
    **{name: partial(gmic.inpaint, name) for name in gmic.COMMANDS},
}
