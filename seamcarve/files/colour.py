"""Changes of colour model and depth, for a format that cannot hold the picture's own."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

import imagecodecs
import numpy as np

from seamcarve.files.formats import Format
from seamcarve.files.picture import Picture
from seamcarve.files.samples import dense, to_dtype, to_unit
from seamcarve.image.pixels import Array, full_scale
from seamcarve.kernels.image.layout import LUMA_WEIGHTS

_LUMA = np.array(LUMA_WEIGHTS, np.float32) / sum(LUMA_WEIGHTS)


def profile_fits(picture: Picture) -> bool:
    """Whether there is an ICC profile, and it is for this picture's colour model."""
    space = b"CMYK" if picture.cmyk else b"GRAY" if picture.channels < 3 else b"RGB "
    return picture.metadata.icc[16:20] == space


def to_rgb(picture: Picture) -> Picture:
    """The picture as RGB or RGBA of the same dtype. A grey or CMYK profile is applied."""
    if picture.channels >= 3 and not picture.cmyk:
        return picture
    profile = picture.metadata.icc if profile_fits(picture) else b""

    def convert(frame: Array) -> Array:
        if picture.cmyk:
            return _to_srgb(frame, profile)
        planes = np.atleast_3d(frame)
        return np.dstack([_to_srgb(planes[..., 0], profile), planes[..., 1:]])

    return replace(_remodel(picture, convert), cmyk=False)


def fit_pixels(picture: Picture, format: Format, notes: list[str]) -> Picture:
    """The picture with only the channels and the depth that the format holds."""
    holds = format.holds
    picture = _map(picture, lambda frame: frame[..., 0] if frame.shape[2:] == (1,) else frame)
    if picture.cmyk and "cmyk" not in holds:
        notes.append("converted CMYK to RGB")
        picture = to_rgb(picture)
    if picture.has_alpha and "alpha" not in holds:
        top = full_scale(picture.frames[0].dtype)
        if any((frame[..., -1] < top).any() for frame in picture.frames):
            notes.append("transparency flattened onto white")
        picture = _map(picture, on_white)
    if picture.channels < 3 and "grey" not in holds:
        picture = to_rgb(picture)
    if picture.channels == 3 and "rgb" not in holds:
        if any(np.ptp(frame, axis=2).any() for frame in picture.frames):
            notes.append("colour converted to grey")
        picture = _remodel(picture, lambda frame: to_dtype(to_unit(frame) @ _LUMA, frame.dtype))
    source = picture.frames[0].dtype
    floating = source.kind == "f"
    if source != np.uint8 and ("float" if floating else "uint16") not in holds:
        target = np.dtype(np.uint16 if "uint16" in holds else np.uint8)
        depth = "floating point" if floating else f"{picture.bits or 16} bits"
        notes.append(f"{depth} scaled to {8 * target.itemsize}" + " bits" * floating)
        picture = replace(_map(picture, lambda frame: to_dtype(frame, target)), bits=None)
    return picture


def _map(picture: Picture, convert: Callable[[Array], Array]) -> Picture:
    return replace(picture, frames=[dense(convert(frame)) for frame in picture.frames])


def _remodel(picture: Picture, convert: Callable[[Array], Array]) -> Picture:
    """Change the colour model, which ends the old profile's meaning."""
    return replace(_map(picture, convert), metadata=picture.metadata._replace(icc=b""))


def _to_srgb(samples: Array, profile: bytes) -> Array:
    """Grey or CMYK samples as sRGB: through the profile, or plainly if there is no sound one."""
    grey = samples.ndim == 2
    if profile:
        # Little CMS takes floating-point ink in percent, so it is given integers.
        whole = to_dtype(samples, np.dtype(np.uint8 if samples.itemsize == 1 else np.uint16))
        with contextlib.suppress(imagecodecs.CmsError):
            rgb = imagecodecs.cms_transform(
                whole,
                profile,
                imagecodecs.cms_profile("srgb"),
                colorspace="gray" if grey else "cmyk",
                outcolorspace="rgb",
            )
            return to_dtype(rgb, samples.dtype)
    if grey:
        return np.dstack([samples] * 3)
    paper = 1 - to_unit(samples)
    return to_dtype(paper[..., :3] * paper[..., 3:], samples.dtype)


def on_white(frame: Array) -> Array:
    colour = frame[..., :-1].copy()
    clear = frame[..., -1] < full_scale(frame.dtype)
    unit = to_unit(frame[clear])
    colour[clear] = to_dtype(1 - (1 - unit[:, :-1]) * unit[:, -1:], frame.dtype)
    return colour[..., 0] if colour.shape[2] == 1 else colour
