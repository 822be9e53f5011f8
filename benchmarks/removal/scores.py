"""How near a removal comes to the ground that the object hid."""

import numpy as np
from scipy import ndimage

_AWAY = 1 / 50  # Of the longer side.


def scores(result: np.ndarray, ground: np.ndarray, mask: np.ndarray, faces) -> dict[str, float]:
    """PSNR rewards a blur, so the strength of the detail is scored too: overall, and in place."""
    near = ndimage.distance_transform_cdt(~mask) <= max(mask.shape) * _AWAY
    changed = (result != ground).any(axis=2) & ~mask
    error = np.square(result[near] - ground[near].astype(float)).mean()
    found, wanted = (_detail(each)[mask] for each in (result, ground))
    return {
        "PSNR, dB": 10 * np.log10(255**2 / max(error, 1)),
        "Detail kept": found.mean() / wanted.mean(),
        "Detail error": np.abs(found - wanted).mean() / wanted.mean(),
        "Changed away from the mask": changed[~near].mean(),
        "Faces changed": sum(changed[y0:y1, x0:x1].any() for x0, y0, x1, y1 in faces),
    }


def _detail(image: np.ndarray) -> np.ndarray:
    """The local mean of the gradient's size. It is never 0, so that plain ground has a ratio."""
    return ndimage.gaussian_filter(np.hypot(*np.gradient(image.mean(axis=2))), 3) + 0.1
