"""What colours a picture's numbers stand for, and the same colours in sRGB.

A file may say so in three ways. As in PNG, H.273's code points (`cicp`) overrule an ICC profile,
which overrules gamma and chromaticities. A codec whose format ranks them otherwise reports only
the one that counts.
"""

import contextlib
import functools
import struct
from collections.abc import Callable
from typing import Any, NamedTuple

import imagecodecs
import numpy as np

from seamcarve.files.picture import Metadata
from seamcarve.files.samples import contiguous, to_dtype, to_unit
from seamcarve.image.pixels import Array

_D65, _C = (0.3127, 0.3290), (0.310, 0.316)
_P3 = (0.680, 0.320, 0.265, 0.690, 0.150, 0.060)
_SRGB = (*_D65, 0.640, 0.330, 0.300, 0.600, 0.150, 0.060)
_SMPTE_C = (*_D65, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070)
# The x and y of white, red, green and blue, by H.273's number.
_CHROMATICITIES = {
    4: (*_C, 0.670, 0.330, 0.210, 0.710, 0.140, 0.080),
    5: (*_D65, 0.640, 0.330, 0.290, 0.600, 0.150, 0.060),
    6: _SMPTE_C,
    7: _SMPTE_C,
    8: (*_C, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049),
    9: (*_D65, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046),
    11: (0.314, 0.351, *_P3),
    12: (*_D65, *_P3),
    22: (*_D65, 0.630, 0.340, 0.295, 0.605, 0.155, 0.077),
}
# Browsers show the curves of video cameras, which have other numbers, as they do sRGB's.
_GAMMAS = {4: 2.2, 5: 2.8, 8: 1.0, 17: 2.6}
_PQ, _HLG = 16, 18
_WHITE_NITS = 203  # where HDR puts a sheet of paper (ITU-R BT.2408)
_KNEE = 0.6  # tone mapping leaves light below this as it is
_TOLERANCE = 0.005
_MODELS = {1: "gray", 3: "rgb", 4: "cmyk"}  # by channels


class Space(NamedTuple):
    chromaticities: tuple[float, ...] = _SRGB
    gamma: float | None = None  # None for sRGB's curve
    hdr: int | None = None  # _PQ or _HLG, in place of either


def cicp_space(primaries: int, transfer: int) -> Space:
    hdr = transfer if transfer in (_PQ, _HLG) else None
    return Space(_CHROMATICITIES.get(primaries, _SRGB), _GAMMAS.get(transfer), hdr)


def tagged_space(metadata: Metadata) -> Space | None:
    """The space that code points or gamma give. None if a profile overrules them."""
    if metadata.cicp:
        return cicp_space(*metadata.cicp)
    if metadata.icc:
        return None
    chunks, space = dict(metadata.gamma), Space()
    if b"sRGB" in chunks:
        return space
    # Most PNG writers state sRGB in these terms, which is as near as they come to it.
    exponent = int.from_bytes(chunks.get(b"gAMA", b"")) / 1e5
    if 0.01 < exponent < 100 and abs(exponent - 1 / 2.2) > _TOLERANCE:
        space = space._replace(gamma=1 / exponent)
    if len(chunks.get(b"cHRM", b"")) == 32:
        points = tuple(value / 1e5 for value in struct.unpack(">8I", chunks[b"cHRM"]))
        if all(points[1::2]) and not np.allclose(points, _SRGB, atol=_TOLERANCE):
            space = space._replace(chromaticities=points)
    return space


def profile_of(space: Space, *, grey: bool, curve: Array | None = None) -> bytes:
    """An ICC profile for a space that is not HDR. Empty for sRGB, and for impossible colours.

    `curve`, a table of light, takes the place of sRGB's.
    """
    if curve is None and (space == Space() or (grey and space.gamma is None)):
        return b""
    points = np.reshape(space.chromaticities, (4, 2))
    white, *primaries = np.column_stack([points, np.ones(4)]).tolist()
    if curve is None and not space.gamma:
        curve = _srgb_eotf(np.linspace(0, 1, 1024, dtype=np.float32))
    try:
        profile = imagecodecs.cms_profile(
            "gray" if grey else "rgb",
            whitepoint=white,
            primaries=None if grey else np.ravel(primaries).tolist(),
            transferfunction=curve,
            gamma=space.gamma,
        )
    except imagecodecs.CmsError:
        return b""
    # A fixed date, so that the same picture gives the same bytes.
    return profile[:24] + struct.pack(">6H", 2000, 1, 1, 0, 0, 0) + profile[36:]


def transform(samples: Array, source: bytes, target: bytes, count: int, **options: Any) -> Array:
    """HxWxC samples from one profile to another, which has `count` channels, by Little CMS."""
    options.update(colorspace=_MODELS[samples.shape[2]], outcolorspace=_MODELS[count])
    result = imagecodecs.cms_transform(contiguous(samples), source, target, **options)
    return result.reshape(*samples.shape[:2], count)


def apply_profile(colour: Array, profile: bytes) -> Array:
    """HxWxC grey, RGB or CMYK samples as sRGB of the same dtype. Grey stays grey.

    A profile that is missing or damaged is passed over, as viewers do.
    """
    model = _MODELS[colour.shape[2]]
    if profile:
        # Little CMS takes floating-point ink in percent, so it is given integers.
        whole = to_dtype(colour, np.dtype(np.uint8 if colour.itemsize == 1 else np.uint16))
        # Its short cut for 16 bits, through a coarse table, is several levels of 255 out.
        exact = model == "gray" or (model == "rgb" and whole.itemsize > 1)
        flags = imagecodecs.CMS.FLAGS.NOOPTIMIZE if exact else None
        srgb = imagecodecs.cms_profile("srgb")
        with contextlib.suppress(imagecodecs.CmsError):
            if model != "gray":
                return to_dtype(transform(whole, profile, srgb, 3, flags=flags), colour.dtype)
            levels = np.arange(1 << 8 * whole.itemsize, dtype=whole.dtype)
            table = transform(levels[None, :, None], profile, srgb, 3, flags=flags)[0, :, 1]
            return np.asarray(to_dtype(table, colour.dtype)[whole])
    if model != "cmyk":
        return colour
    paper = 1 - to_unit(colour)
    return to_dtype(paper[..., :3] * paper[..., 3:], colour.dtype)


def from_srgb(colour: Array, metadata: Metadata, count: int) -> Array:
    """The `count` samples, from 0 to 1, that show as one sRGB colour under these tags."""
    space = None if count == 4 else tagged_space(metadata)
    if space and space.hdr:
        return _as_hdr(colour, space)[:count]
    profile = profile_of(space, grey=count == 1) if space else metadata.icc
    # White is bare paper, and the top of every channel, whatever a profile's rounding says.
    if profile and colour.min() < 1 and (count == 4 or not is_srgb(profile)):
        pixel = to_dtype(colour[None, None], np.dtype(np.uint16))
        srgb, flags = imagecodecs.cms_profile("srgb"), imagecodecs.CMS.FLAGS.NOOPTIMIZE
        with contextlib.suppress(imagecodecs.CmsError):
            return to_unit(transform(pixel, srgb, profile, count, flags=flags).ravel())
    if count == 4:
        return np.append(1 - colour / colour.max() if colour.any() else colour, 1 - colour.max())
    return colour[:count]


def _as_hdr(colour: Array, space: Space) -> Array:
    """White becomes that of paper, and not the brightest that a screen can show."""
    to_xyz = _to_xyz(space.chromaticities)
    light = np.linalg.solve(to_xyz, _to_xyz(_SRGB) @ _srgb_eotf(colour))
    if space.hdr == _HLG and light.any():  # less what a screen of 1000 nits adds
        light *= _WHITE_NITS / 1000
        light /= (light @ to_xyz[1]) ** (0.2 / 1.2)
    levels = np.linspace(0, 1, 1 << 12)
    table = (_pq_eotf if space.hdr == _PQ else _hlg_inverse_oetf)(levels)
    return np.asarray(np.interp(light, table, levels))


@functools.lru_cache(maxsize=8)
def is_srgb(profile: bytes) -> bool:
    """Whether a grey or RGB profile changes no colour by more than rounding does."""
    levels = np.arange(0, 256, 51, dtype=np.uint8)
    sample = np.stack(np.meshgrid(*[levels] * (1 if profile[16:20] == b"GRAY" else 3)), axis=-1)
    sample = sample.reshape(1, -1, sample.shape[-1])
    return bool(np.abs(apply_profile(sample, profile) - sample.astype(int)).max() <= 2)


def is_linear(profile: bytes) -> bool:
    """Whether a grey or RGB profile is so near to linear light that 8 bits would band."""
    middle = np.full((1, 1, 1 if profile[16:20] == b"GRAY" else 3), 128, np.uint8)
    return bool(apply_profile(middle, profile).mean() > 160)


def tone_mapper(space: Space, frames: list[Array]) -> Callable[[Array], Array]:
    """A function from HDR grey or RGB, without alpha, to sRGB of the same dtype.

    Highlights are rolled off, hue for hue, so that the brightest in `frames` comes to white.
    """
    levels = np.linspace(0, 1, 1 << 16)
    table = (_pq_eotf if space.hdr == _PQ else _hlg_inverse_oetf)(levels).astype(np.float32)
    to_srgb = np.linalg.solve(_to_xyz(_SRGB), _to_xyz(space.chromaticities)).astype(np.float32)
    luminance = _to_xyz(space.chromaticities)[1].astype(np.float32)

    def light(colour: Array) -> Array:
        linear: Array = table[to_dtype(colour, np.dtype(np.uint16))]
        grey = colour.shape[2] == 1
        if space.hdr == _HLG:  # what a screen of 1000 nits adds
            linear *= (linear if grey else linear @ luminance[:, None]) ** 0.2 * 1000 / _WHITE_NITS
        return linear if grey else (linear @ to_srgb.T).clip(0, None)

    step = 1 + max(frames[0].shape[:2]) // 512
    peak = max(np.quantile(_max_rgb(light(frame[::step, ::step])), 0.999) for frame in frames)
    reach = max(float(peak) - _KNEE, 1 - _KNEE) / (1 - _KNEE)

    def convert(colour: Array) -> Array:
        linear = light(colour)
        top = np.maximum(_max_rgb(linear), _KNEE)
        over = (top - _KNEE) / (1 - _KNEE)
        # Reinhard's curve, which is a straight line if nothing is brighter than white.
        mapped = _KNEE + (1 - _KNEE) * np.minimum(over * (1 + over / reach**2) / (1 + over), 1)
        linear *= (mapped / top)[..., None]
        return to_dtype(_srgb_inverse_eotf(linear), colour.dtype)

    return convert


def _max_rgb(light: Array) -> Array:
    return np.asarray(functools.reduce(np.maximum, np.moveaxis(light, -1, 0)))


def _to_xyz(chromaticities: tuple[float, ...]) -> Array:
    x, y = np.reshape(chromaticities, (4, 2)).T
    colours = np.array([x / y, np.ones(4), (1 - x - y) / y])
    return np.asarray(colours[:, 1:] * np.linalg.solve(colours[:, 1:], colours[:, 0]))


def _srgb_eotf(value: Array) -> Array:
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def _srgb_inverse_eotf(light: Array) -> Array:
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def _pq_eotf(value: Array) -> Array:
    """SMPTE ST 2084."""
    root = value ** (32 / 2523)
    share = (np.maximum(root - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * root)) ** (8192 / 1305)
    return np.asarray(share * 10_000 / _WHITE_NITS)


def _hlg_inverse_oetf(value: Array) -> Array:
    """ITU-R BT.2100, to the light in the scene."""
    bright = (np.exp((value - 0.55991073) / 0.17883277) + 0.28466892) / 12
    return np.where(value <= 0.5, value**2 / 3, bright)


TO_LINEAR = {13: _srgb_eotf, _PQ: _pq_eotf, _HLG: _hlg_inverse_oetf}  # by H.273's number
