"""The libjxl that imagecodecs carries, called directly.

imagecodecs passes only pixels, with no profile, delays or metadata. Without the profile, a lossy
file that has one comes out in linear light.
"""

import contextlib
import ctypes
import functools
from collections.abc import Iterator
from ctypes import Structure, c_double, c_float, c_int, c_size_t, c_uint32, c_void_p
from importlib import import_module
from typing import Any

from seamcarve.base.errors import SeamcarveError
from seamcarve.image.pixels import Array, channels

SUCCESS, ERROR, MORE = 0, 1, 2  # more input to decode, or more room for output
NEED_BUFFER, BASIC_INFO, COLOUR, FRAME, FULL_IMAGE = 5, 0x40, 0x100, 0x400, 0x1000
_DATA_TYPES = {"f": 0, "B": 2, "H": 3}


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class BasicInfo(Structure):
    _fields_ = (
        *_fields(c_uint32, "have_container xsize ysize bits_per_sample exponent_bits_per_sample"),
        ("tone_mapping", c_float * 4),
        *_fields(c_uint32, "uses_original_profile have_preview have_animation orientation"),
        *_fields(c_uint32, "num_color_channels num_extra_channels alpha_bits alpha_exponent_bits"),
        *_fields(c_uint32, "alpha_premultiplied preview_xsize preview_ysize"),
        *_fields(c_uint32, "tps_numerator tps_denominator num_loops"),
        ("rest", c_uint32 * 28),
    )


class ColourEncoding(Structure):
    _fields_ = (
        *_fields(c_int, "color_space white_point"),
        ("white_point_xy", c_double * 2),
        ("primaries", c_int),
        ("primaries_xy", c_double * 6),
        ("transfer_function", c_int),
        ("gamma", c_double),
        ("rendering_intent", c_int),
    )


class FrameHeader(Structure):
    _fields_ = (("duration", c_uint32), ("rest", c_uint32 * 13))


class ExtraChannelInfo(Structure):
    _fields_ = (("type", c_int), ("rest", c_uint32 * 10))


class _PixelFormat(Structure):
    _fields_ = (*_fields(c_uint32, "num_channels data_type endianness"), ("align", c_size_t))


_RESULTS = {
    "JxlDecoderCreate": c_void_p,
    "JxlEncoderCreate": c_void_p,
    "JxlEncoderFrameSettingsCreate": c_void_p,
    "JxlEncoderDistanceFromQuality": c_float,
}


@functools.cache
def library() -> ctypes.CDLL:
    """A library answers for the symbols of those that it is linked to."""
    linked = ctypes.CDLL(import_module("imagecodecs._jpegxl").__file__)
    if not all(hasattr(linked, name) for name in _RESULTS):
        raise SeamcarveError("this build of imagecodecs does not share its libjxl. Use PNG.")
    for name, result in _RESULTS.items():
        getattr(linked, name).restype = result
    return linked


class Handle:
    """One of the library's objects. A call names a function, less the prefix, that takes it."""

    def __init__(self, prefix: str, address: int | None) -> None:
        if not address:
            raise MemoryError
        self._prefix, self._address = prefix, c_void_p(address)

    def ask(self, name: str, *arguments: Any) -> int:
        return int(getattr(library(), self._prefix + name)(self._address, *arguments))

    def __call__(self, name: str, *arguments: Any) -> int:
        if (status := self.ask(name, *arguments)) == ERROR:
            raise ValueError(f"libjxl's {name} failed")
        return status


@contextlib.contextmanager
def created(prefix: str) -> Iterator[Handle]:
    """A "JxlDecoder" or a "JxlEncoder"."""
    handle = Handle(prefix, getattr(library(), prefix + "Create")(None))
    try:
        yield handle
    finally:
        handle.ask("Destroy")


def sized(data: bytes) -> tuple[bytes, c_size_t]:
    return data, c_size_t(len(data))


def buffer_of(frame: Array) -> tuple[Any, c_void_p, c_size_t]:
    """The format, address and size of a contiguous frame."""
    layout = _PixelFormat(channels(frame), _DATA_TYPES[frame.dtype.char])
    return ctypes.byref(layout), c_void_p(frame.ctypes.data), c_size_t(frame.nbytes)
