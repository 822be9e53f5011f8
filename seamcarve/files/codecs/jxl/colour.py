"""Colour encodings as tags, and samples as the linear sRGB that lossy frames are made from."""

import math

import imagecodecs
import numpy as np

from seamcarve.files import colour_spaces
from seamcarve.files.codecs import heif_boxes
from seamcarve.files.codecs.jxl.header import BT709, DCI, HLG, LINEAR, PQ, SRGB, USUAL_NITS, Colour
from seamcarve.files.colour_spaces import Space, cicp_space, profile_of
from seamcarve.files.picture import Metadata
from seamcarve.files.samples import to_dtype
from seamcarve.image.pixels import Array, full_scale

_NUMBERS = {cicp_space(number, SRGB).chromaticities: number for number in (1, 9, 11, 12)}
_ADOBE = 0.3127, 0.3290, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06
_COMMON = (
    Colour(),
    Colour(transfer=BT709),
    Colour(chromaticities=cicp_space(12, SRGB).chromaticities),
    Colour(chromaticities=_ADOBE, gamma=563 / 256),
)
_PEAK_NITS = {PQ: 10_000.0, HLG: 1000.0}


def tags_of(colour: Colour) -> Metadata:
    """Code points where they mean the same. BT.709's curve is elsewhere shown as sRGB's."""
    primaries = _NUMBERS.get(colour.chromaticities)
    if primaries and not colour.gamma and colour.transfer in (LINEAR, SRGB, PQ, HLG):
        return Metadata(cicp=heif_boxes.cicp_of(primaries, colour.transfer, b""))
    gamma = colour.gamma or {LINEAR: 1.0, DCI: 2.6}.get(colour.transfer)
    named = gamma or colour.transfer == SRGB
    curve = None if named else _linearised(np.linspace(0, 1, 1024), colour).astype(np.float32)
    space = Space(colour.chromaticities, gamma)
    return Metadata(icc=profile_of(space, grey=colour.grey, curve=curve))


def encoding_of(metadata: Metadata, *, grey: bool, lossless: bool) -> Colour:
    if metadata.icc and not metadata.cicp:
        # A damaged profile raises here. Readers would refuse the whole file for it.
        common = _common_encoding(metadata.icc, grey)
        if lossless:
            return Colour(grey, icc=True)
        # So does one that XYB could not be converted back to.
        from_linear(np.zeros((1, 1, 1 if grey else 3), np.float32), metadata.icc)
        # Many programs show a lossy file that has a profile in linear light, so name what we can.
        return common or Colour(grey, icc=True)
    space = cicp_space(*metadata.cicp or (1, SRGB))
    colour = Colour(grey) if grey else Colour(grey, space.chromaticities)
    if space.gamma == 1:
        return colour._replace(transfer=LINEAR)
    return colour._replace(transfer=space.hdr or SRGB, gamma=space.gamma)


def nits_of(metadata: Metadata, colour: Colour) -> float:
    return metadata.nits or _PEAK_NITS.get(colour.transfer, USUAL_NITS)


def to_linear(samples: Array, colour: Colour, profile: bytes, nits: float) -> Array:
    """HxWxC samples as linear sRGB or grey, unclipped, in which 1 is `USUAL_NITS`."""
    if colour.icc:
        light = _transform(to_dtype(samples, np.dtype(np.float32)), profile, _linear(colour.grey))
        return light * np.float32(nits / USUAL_NITS)
    if samples.dtype.kind == "f":
        light = _linearised(samples, colour).astype(np.float32)
    else:
        levels = np.linspace(0, 1, full_scale(samples.dtype) + 1)
        light = _linearised(levels, colour).astype(np.float32)[samples]
    if colour.chromaticities != Space().chromaticities:
        source = profile_of(Space(colour.chromaticities, 1.0), grey=False)
        light = light @ _transform(np.eye(3, dtype=np.float32)[None], source, _linear(False))[0]
    if colour.transfer == HLG:  # what a screen of this peak adds (ITU-R BT.2100)
        luminance = light if colour.grey else light @ np.array([[0.2126], [0.7152], [0.0722]], "f")
        light *= luminance.clip(1e-9) ** (1.2 * 1.111 ** math.log2(nits / 1000) - 1)
    light *= (_PEAK_NITS[PQ] if colour.transfer == PQ else nits) / USUAL_NITS
    return light


def from_linear(light: Array, profile: bytes) -> Array:
    """HxWxC floats of linear sRGB or grey, which may pass 0 and 1, in a profile's space."""
    return _transform(light, _linear(light.shape[2] == 1), profile)


def _linearised(value: Array, colour: Colour) -> Array:
    """The curve undone, to 1 at the peak, and mirrored below 0."""
    size = np.abs(value)
    if colour.gamma or colour.transfer == LINEAR:
        light = size ** (colour.gamma or 1)
    elif colour.transfer == BT709:
        light = np.where(size < 0.081, size / 4.5, ((size + 0.099) / 1.099) ** (1 / 0.45))
    else:
        curve = colour_spaces.TO_LINEAR[colour.transfer]
        light = curve(size if colour.transfer == SRGB else size.clip(0, 1)) / curve(np.ones(1, "f"))
    return np.asarray(np.copysign(light, value))


def _common_encoding(profile: bytes, grey: bool) -> Colour | None:
    levels = np.linspace(0, 1, 64 if grey else 12, dtype=np.float32)
    grid = np.stack(np.meshgrid(*[levels] * (1 if grey else 3)), axis=-1)
    samples = grid.reshape(1, -1, grid.shape[-1])
    light = to_linear(samples, Colour(grey, icc=True), profile, USUAL_NITS)
    for each in _COMMON:
        colour = Colour(grey, transfer=each.transfer, gamma=each.gamma) if grey else each
        if np.abs(to_linear(samples, colour, b"", USUAL_NITS) - light).max() < 0.002:
            return colour
    return None


def _linear(grey: bool) -> bytes:
    return profile_of(Space(gamma=1.0), grey=grey)


def _transform(samples: Array, source: bytes, target: bytes) -> Array:
    intent = imagecodecs.CMS.INTENT.RELATIVE_COLORIMETRIC
    return colour_spaces.transform(samples, source, target, samples.shape[2], intent=intent)
