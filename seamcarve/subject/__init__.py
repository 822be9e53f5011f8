"""What must stay whole: faces, the salient subject and straight lines, found on a small copy."""

from typing import Any

from seamcarve.pixels import Array, as_image, spread
from seamcarve.subject.analysis import Analysis, analyse

__all__ = ["Analysis", "analyse", "subject_mask"]


def subject_mask(image: Any, *, cmyk: bool = False) -> Array:
    """HxW bool: the heads and the salient subject of `image`, as the `auto` method sees them.

    With `cmyk`, four channels are inks and not RGBA. The mask is coarse, and is empty where nothing
    stands out.
    """
    frame = as_image(image)
    return spread(analyse([frame], cmyk=cmyk).subject, frame.shape)
