"""JPEG XL, by libjxl."""

import ctypes
from collections.abc import Iterator, Sequence
from ctypes import byref, c_float, c_int64, c_size_t, c_void_p
from typing import BinaryIO

import imagecodecs
import numpy as np

from seamcarve.base.errors import ReadError
from seamcarve.files import colour_spaces
from seamcarve.files.codecs import Encoding, Layout, heif_boxes, libjxl
from seamcarve.files.codecs.libjxl import BasicInfo, ColourEncoding, FrameHeader, Handle, sized
from seamcarve.files.picture import Metadata, Picture
from seamcarve.files.samples import rescale, to_dtype, widen

_ORIGINAL, _DECODED = 0, 1  # whose colour space is asked for
_BLACK = 4  # a kind of extra channel
_CUSTOM, _SRGB_CURVE, _GAMMA = 2, 13, 65535
_RELATIVE_INTENT = 1
# H.273's primaries, by JPEG XL's white point and primaries.
_PRIMARIES = {(1, 1): 1, (1, 9): 9, (11, 11): 11, (1, 11): 12}
# Those with H.273's numbers and meaning. BT.709's is a curve here, and elsewhere shown as sRGB's.
_TRANSFERS = (8, _SRGB_CURVE, 16, 18)
_EFFORT, _LOSSLESS_EFFORT, _LOSSY_EFFORT = 0, 3, 4
_LONGEST_BOX = 1 << 26


def probe(stream: BinaryIO) -> list[Layout]:
    data, info, frames = stream.read(), BasicInfo(), 0
    for event, decoder in _events(data, libjxl.BASIC_INFO | libjxl.FRAME):
        if event == libjxl.FRAME:
            frames += 1
        else:
            decoder("GetBasicInfo", byref(info))
            _refuse_cmyk(decoder, info)
    boxes = _boxes(data)
    extras = ("a gain map",) * (b"jhgm" in boxes)
    extras += ("content credentials",) * (b"jumdc2pa" in boxes.get(b"jumb", b"")[:40])
    extras += ("extra channels",) * (info.num_extra_channels > bool(info.alpha_bits))
    size = _channels(info) * _dtype(info).itemsize
    return [Layout(info.xsize, info.ysize, size, frames, info.orientation, extras)]


def read(data: bytes) -> list[Picture]:
    info, header, frames, delays = BasicInfo(), FrameHeader(), [], []
    wanted = libjxl.BASIC_INFO | libjxl.COLOUR | libjxl.FRAME | libjxl.FULL_IMAGE
    for event, decoder in _events(data, wanted):
        if event == libjxl.BASIC_INFO:
            decoder("GetBasicInfo", byref(info))
        elif event == libjxl.COLOUR:
            metadata, linear = _read_colour(decoder, info)
        elif event == libjxl.FRAME and info.have_animation:
            decoder("GetFrameHeader", byref(header))
            delays.append(1000 * header.duration * info.tps_denominator / info.tps_numerator)
        elif event == libjxl.NEED_BUFFER:
            frame = np.empty(
                (info.ysize, info.xsize, _channels(info)), "f" if linear else _dtype(info)
            )
            decoder("SetImageOutBuffer", *libjxl.buffer_of(frame))
            frames.append(frame)
    if linear:  # libjxl could convert them, but its version 0.13 fails on many profiles
        for frame in frames:
            colour = frame[..., : info.num_color_channels]
            colour[:] = colour_spaces.from_linear(colour, metadata.icc)
        frames = [to_dtype(frame, _dtype(info)) for frame in frames]
    frames = [frame[..., 0] if _channels(info) == 1 else frame for frame in frames]
    bits = None if frames[0].dtype.kind == "f" else info.bits_per_sample
    if bits and 8 < bits < 16:  # libjxl scales these up in floating point, and rounds otherwise
        frames = [widen(rescale(frame, 0xFFFF, (1 << bits) - 1), bits) for frame in frames]
    boxes = _boxes(data)
    exif = boxes.get(b"Exif", b"")
    picture = Picture(
        frames,
        delays_ms=delays if len(frames) > 1 else (),
        plays=info.num_loops,
        metadata=metadata._replace(
            exif=exif[4 + int.from_bytes(exif[:4]) :],
            xmp=boxes.get(b"xml ", b""),
            nits=info.tone_mapping[0],
        ),
        bits=bits,
        lossless=bool(info.uses_original_profile) and b"jbrd" not in boxes,  # a repacked JPEG
    )
    return [picture]


def write(pages: Sequence[Picture], encoding: Encoding) -> bytes:
    (picture,) = pages
    metadata, lossless = picture.metadata, encoding.lossless(picture) or encoding.quality == 100
    if picture.frames[0].dtype == np.float64:
        encoding.notes.append("floating point scaled to 32 bits")
    dtype = np.dtype(np.float32 if picture.frames[0].dtype.kind == "f" else picture.frames[0].dtype)
    with libjxl.created("JxlEncoder") as encoder:
        boxes = {b"Exif": metadata.exif and bytes(4) + metadata.exif, b"xml ": metadata.xmp}
        if any(boxes.values()):
            encoder("UseBoxes")
        encoder("SetBasicInfo", byref(_describe(picture, dtype, lossless)))
        if metadata.icc and not metadata.cicp:
            encoder("SetICCProfile", *sized(metadata.icc))
        else:
            encoder("SetColorEncoding", byref(_colour_encoding(picture)))
        for name, body in boxes.items():
            if body:
                encoder("AddBox", name, *sized(body), False)
        settings = Handle("JxlEncoder", encoder.ask("FrameSettingsCreate", None))
        effort = _LOSSLESS_EFFORT if lossless else _LOSSY_EFFORT
        settings("FrameSettingsSetOption", _EFFORT, c_int64(effort))
        settings("SetFrameLossless", lossless)
        if not lossless:
            quality = c_float(encoding.lossy_quality)
            distance = libjxl.library().JxlEncoderDistanceFromQuality(quality)
            settings("SetFrameDistance", c_float(distance))
            if picture.has_alpha:
                settings("SetExtraChannelDistance", c_size_t(0), c_float(0))
        for frame, delay in zip(picture.frames, picture.delays_ms, strict=True):
            if len(picture.frames) > 1:
                header = FrameHeader()
                libjxl.library().JxlEncoderInitFrameHeader(byref(header))
                header.duration = max(round(delay), 1)  # with none, it would be a layer of the next
                settings("SetFrameHeader", byref(header))
            samples = to_dtype(frame, dtype)
            settings("AddImageFrame", *libjxl.buffer_of(samples))
        encoder.ask("CloseInput")
        return b"".join(_output(encoder))


def _events(data: bytes, wanted: int) -> Iterator[tuple[int, Handle]]:
    with libjxl.created("JxlDecoder") as decoder:
        decoder("SubscribeEvents", wanted)
        decoder("SetKeepOrientation", True)
        decoder("SetUnpremultiplyAlpha", True)
        decoder("SetInput", *sized(data))
        while (event := decoder("ProcessInput")) != libjxl.SUCCESS:
            if event == libjxl.MORE:
                raise EOFError
            yield event, decoder


def _boxes(data: bytes) -> dict[bytes, bytes]:
    """The container's boxes, of which a bare codestream has none."""
    boxes = {}
    for name, body in [] if data.startswith(b"\xff") else heif_boxes.split(data):
        if name == b"brob":
            name, body = body[:4], bytes(imagecodecs.brotli_decode(body[4:], out=_LONGEST_BOX))
        boxes[name] = body
    return boxes


def _refuse_cmyk(decoder: Handle, info: BasicInfo) -> None:
    channel = libjxl.ExtraChannelInfo()
    for number in range(info.num_extra_channels):
        decoder("GetExtraChannelInfo", c_size_t(number), byref(channel))
        if channel.type == _BLACK:
            raise ReadError("the JPEG XL holds CMYK. Convert it to TIFF.")


def _channels(info: BasicInfo) -> int:
    return int(info.num_color_channels) + bool(info.alpha_bits)


def _dtype(info: BasicInfo) -> np.dtype[np.generic]:
    if info.exponent_bits_per_sample or info.bits_per_sample > 16:
        return np.dtype(np.float32)
    return np.dtype(np.uint8 if info.bits_per_sample <= 8 else np.uint16)


def _read_colour(decoder: Handle, info: BasicInfo) -> tuple[Metadata, bool]:
    """The colour space that the pixels came from, and whether they decode to linear light."""
    colour = ColourEncoding()
    if decoder.ask("GetColorAsEncodedProfile", _ORIGINAL, byref(colour)) == libjxl.SUCCESS:
        grey = info.num_color_channels == 1
        primaries = _PRIMARIES.get((colour.white_point, 1 if grey else colour.primaries))
        if primaries and colour.transfer_function in _TRANSFERS:
            return Metadata(
                cicp=heif_boxes.cicp_of(primaries, colour.transfer_function, b"")
            ), False
    elif not info.uses_original_profile:
        return Metadata(icc=_profile(decoder, _ORIGINAL)), True
    return Metadata(icc=_profile(decoder, _DECODED)), False


def _profile(decoder: Handle, whose: int) -> bytes:
    size = c_size_t()
    decoder("GetICCProfileSize", whose, byref(size))
    profile = ctypes.create_string_buffer(size.value)
    decoder("GetColorAsICCProfile", whose, profile, size)
    return profile.raw


def _describe(picture: Picture, dtype: np.dtype[np.generic], lossless: bool) -> BasicInfo:
    info = BasicInfo()
    libjxl.library().JxlEncoderInitBasicInfo(byref(info))
    info.xsize, info.ysize = picture.size
    info.bits_per_sample = (dtype == np.uint16 and picture.bits) or 8 * dtype.itemsize
    info.exponent_bits_per_sample = 8 * (dtype.kind == "f")
    info.num_color_channels = picture.channels - picture.has_alpha
    if picture.has_alpha:
        info.num_extra_channels, info.alpha_bits = 1, info.bits_per_sample
        info.alpha_exponent_bits = info.exponent_bits_per_sample
    info.uses_original_profile = lossless
    info.tone_mapping[0] = picture.metadata.nits or 0
    if len(picture.frames) > 1:
        info.have_animation, info.num_loops = True, picture.plays
        info.tps_numerator, info.tps_denominator = 1000, 1
    return info


def _colour_encoding(picture: Picture) -> ColourEncoding:
    primaries, _ = cicp = picture.metadata.cicp or (1, _SRGB_CURVE)
    space = colour_spaces.coded_space(*cicp)
    names = {number: name for name, number in _PRIMARIES.items()}
    colour = ColourEncoding(picture.channels < 3, rendering_intent=_RELATIVE_INTENT)
    colour.white_point, colour.primaries = names.get(primaries, (_CUSTOM, _CUSTOM))
    colour.white_point_xy[:] = space.chromaticities[:2]
    colour.primaries_xy[:] = space.chromaticities[2:]
    colour.transfer_function = space.hdr or (_GAMMA if space.gamma else _SRGB_CURVE)
    colour.gamma = 1 / (space.gamma or 1)
    return colour


def _output(encoder: Handle) -> Iterator[bytes]:
    room, status = ctypes.create_string_buffer(1 << 20), libjxl.MORE
    while status == libjxl.MORE:
        place, left = c_void_p(ctypes.addressof(room)), c_size_t(len(room))
        status = encoder("ProcessOutput", byref(place), byref(left))
        yield ctypes.string_at(room, len(room) - left.value)
