"""Changes of colour space, model and depth, for a format that cannot hold the picture's own."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from seamcarve.files.formats import BMP, GIF, Format
from seamcarve.files.picture import Picture
from seamcarve.files.samples import contiguous, grey_as_rgb, squeezed, to_dtype, to_unit
from seamcarve.image.pixels import Array, full_scale
from seamcarve.kernels.image.layout import LUMA_WEIGHTS

_LUMA = np.array(LUMA_WEIGHTS, np.float32) / sum(LUMA_WEIGHTS)
_BAND_PIXELS = 1 << 16  # converted at a time, so that floats take little memory
_BYTE = np.dtype(np.uint8)


def to_rgb(picture: Picture) -> Picture:
    """The picture as RGB or RGBA of the same dtype. A grey or CMYK profile is applied."""
    if picture.channels >= 3 and not picture.cmyk:
        return picture
    if picture.cmyk or picture.profile:
        picture = to_srgb(picture)
    if picture.channels < 3:
        picture = _map(picture, grey_as_rgb)
    return replace(picture, metadata=picture.metadata._replace(icc=b""))


def to_screen(picture: Picture) -> Picture:
    """The picture as a viewer shows it: 8-bit sRGB, as RGB or RGBA. HDR is tone-mapped."""
    return to_rgb(_map(to_srgb(picture), lambda frame: to_dtype(frame, _BYTE)))


def to_srgb(picture: Picture) -> Picture:
    """The same colours with no need of a tag. Only CMYK changes its channels."""
    metadata = picture.metadata._replace(icc=picture.profile)
    untagged = metadata._replace(icc=b"", cicp=None, gamma=())
    if metadata == untagged and not picture.cmyk:
        return replace(picture, metadata=untagged)
    from seamcarve.files import colour_spaces

    space = colour_spaces.tagged_space(metadata)
    count = picture.colour_channels
    if space and space.hdr:
        colours = [np.atleast_3d(frame)[..., :count] for frame in picture.frames]
        picture = _recolour(picture, colour_spaces.tone_mapper(space, colours), _BAND_PIXELS)
    else:
        profile = colour_spaces.profile_of(space, grey=count == 1) if space else metadata.icc
        if picture.cmyk or not colour_spaces.is_srgb(profile):
            picture = _recolour(picture, lambda band: colour_spaces.apply_profile(band, profile))
    return replace(picture, cmyk=False, metadata=untagged)


def _recolour(
    picture: Picture, convert: Callable[[Array], Array], band_pixels: int = 1 << 22
) -> Picture:
    """Convert the colours, as HxWxC, and leave alpha as it is."""
    count = picture.colour_channels
    rows = max(band_pixels // picture.width, 1)

    def recolour(frame: Array) -> Array:
        planes = np.atleast_3d(frame)
        result = np.empty((*frame.shape[:2], 3), frame.dtype) if picture.cmyk else planes.copy()
        for top in range(0, len(frame), rows):
            result[top : top + rows, :, :count] = convert(planes[top : top + rows, :, :count])
        return result if frame.ndim == 3 else result[..., 0]

    colours = picture.palette
    if colours is not None and count == 3 and picture.frames[0].dtype == _BYTE:
        colours = np.hstack([convert(colours[None, :, :3])[0], colours[:, 3:]])
    return replace(_map(picture, recolour), palette=colours)


def fit_pixels(picture: Picture, format: Format, notes: list[str]) -> Picture:
    """The picture with only the channels and the depth that the format holds."""
    holds = format.holds
    picture = _map(picture, squeezed)
    if picture.cmyk and "cmyk" not in holds:
        notes.append("converted CMYK to RGB")
        picture = to_rgb(picture)
    if picture.channels < 3 and "grey" not in holds:
        picture = to_rgb(picture)
    picture = _fit_colour_space(picture, format, notes)
    if picture.has_alpha and "alpha" not in holds:
        top = full_scale(picture.frames[0].dtype)
        if any((frame[..., -1] < top).any() for frame in picture.frames):
            notes.append("transparency flattened onto white")
        picture = _map(picture, on_white)
    if picture.channels == 3 and "rgb" not in holds:
        if any(np.ptp(frame, axis=2).any() for frame in picture.frames):
            notes.append("colour converted to grey")
        picture = _map(picture, lambda frame: to_dtype(to_unit(frame) @ _LUMA, frame.dtype))
    source = picture.frames[0].dtype
    floating = source.kind == "f"
    if source != np.uint8 and ("float" if floating else "uint16") not in holds:
        target = np.dtype(np.uint16 if "uint16" in holds else np.uint8)
        depth = "floating point" if floating else f"{picture.bits or 16} bits"
        notes.append(f"{depth} scaled to {8 * target.itemsize}" + " bits" * floating)
        picture = replace(_map(picture, lambda frame: to_dtype(frame, target)), bits=None)
    return picture


def _fit_colour_space(picture: Picture, format: Format, notes: list[str]) -> Picture:
    """Keep the tag that counts, or state the same in a profile, or else convert to sRGB."""
    metadata, icc, holds = picture.metadata, picture.profile, format.holds
    tag = "cicp" if metadata.cicp else "icc" if icc else "gamma" if metadata.gamma else None
    coarser = picture.frames[0].dtype != _BYTE and "uint16" not in holds
    # Browsers do not look for a GIF's profile, and take a grey BMP for RGB.
    ignored = (format == GIF and picture.format != GIF) or (format == BMP and picture.channels < 3)
    if not tag or picture.cmyk or (tag in holds and not ignored and not coarser):
        return picture
    from seamcarve.files import colour_spaces

    space = colour_spaces.tagged_space(metadata._replace(icc=icc))
    if space and space.hdr:
        notes.append("HDR tone-mapped to sRGB")
        return to_srgb(picture)
    profile = colour_spaces.profile_of(space, grey=picture.channels < 3) if space else icc
    if "icc" in holds and not ignored and not (coarser and colour_spaces.is_linear(profile)):
        return replace(picture, metadata=metadata._replace(icc=profile, cicp=None, gamma=()))
    if not colour_spaces.is_srgb(profile):
        notes.append("colours converted to sRGB")
    return to_srgb(picture)


def _map(picture: Picture, convert: Callable[[Array], Array]) -> Picture:
    return replace(picture, frames=[contiguous(convert(frame)) for frame in picture.frames])


def on_white(frame: Array) -> Array:
    colour = frame[..., :-1].copy()
    clear = frame[..., -1] < full_scale(frame.dtype)
    unit = to_unit(frame[clear])
    colour[clear] = to_dtype(1 - (1 - unit[:, :-1]) * unit[:, -1:], frame.dtype)
    return squeezed(colour)
