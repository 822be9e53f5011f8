"""An ICC profile as the codestream has it: commands and residuals, entropy-coded."""

import io
import struct
from collections.abc import Iterator

from seamcarve.files.codecs import take
from seamcarve.files.codecs.jxl.bits import Reader, field
from seamcarve.files.codecs.jxl.entropy import Decoder

_LONGEST = 1 << 22  # bytes, as at the format's level 5
_HEADER = 128
_XYZ_TAGS = b"wtpt bkpt rXYZ gXYZ bXYZ kXYZ".split()
_TAGS = [b"rTRC", b"rXYZ", b"cprt", *_XYZ_TAGS]
_TAGS += b"rTRC gTRC bTRC kTRC chad desc chrm dmnd dmdd lumi".split()
_TYPES = b"XYZ ", b"desc", b"text", b"mluc", b"para", b"curv", b"sf32", b"gbd "
_PLATFORMS = {b"A": b"PPL", b"M": b"SFT", b"SG": b"I ", b"SU": b"NW"}
_INSERT, _SHUFFLE_2, _SHUFFLE_4, _PREDICT, _XYZ, _FIRST_TYPE = 1, 2, 3, 4, 10, 16
_WEIGHTS = (1,), (2, -1), (3, -3, 1)  # of the numbers before, by the order of prediction
# No LZ77, one cluster, no hybrid integers, and a prefix code of 256 symbols that all have 8 bits.
_PLAIN_BYTES = "0" + "100" + "1" + "1111" + "1" + "1110" + "1" * 7 + "00" * 11 + "1110" + "00" * 7


def read(bits: Reader) -> bytes:
    size = bits.u64()
    if size > (1 << 16) + 32 * bits.left:  # libjxl's own limit on how well one may compress
        raise ValueError("the profile is too long for the file")
    if size > _LONGEST + (1 << 16):
        raise NotImplementedError
    decoder, coded, last, before = Decoder(bits, 41), bytearray(), 0, 0
    kinds = [_kind(byte) for byte in range(256)]
    for at in range(size):
        context = 1 + kinds[last] + 8 * (0, 1, 2, 2, 2, 3, 3, 4)[kinds[before]]
        last, before = decoder(context if at > _HEADER else 0), last
        coded.append(last)
    decoder.finish()
    return _expand(io.BytesIO(coded))


def write(profile: bytes) -> str:
    """Uncompressed, but for the prediction of the header, which is not optional."""
    size = len(profile)
    if not _HEADER < size <= _LONGEST:
        raise ValueError(f"a colour profile of {size:,} bytes does not fit")
    commands = bytes([0, _INSERT]) + _as_varint(size - _HEADER)  # the 0 is for no table of tags
    header = bytes((profile[at] - _expected(profile[:at], size)) % 256 for at in range(_HEADER))
    coded = _as_varint(size) + _as_varint(len(commands)) + commands + header + profile[_HEADER:]
    count = len(coded)
    length = f"11{field(count & 0xFFF, 12)}1{field(count >> 12 & 0xFF, 8)}1{field(count >> 20, 8)}0"
    return f"{length}{_PLAIN_BYTES}{int.from_bytes(coded):0{8 * count}b}"


def _kind(byte: int) -> int:
    text = bytes([byte])
    tests = text.isalpha(), text in b"0123456789.,", byte == 0, byte == 1, byte < 16
    return (*tests, 240 < byte < 255, byte == 255, True).index(True)


def _expected(start: bytes, size: int) -> int:
    """The prediction of the header's next byte."""
    platform = next(
        (key + rest for key, rest in _PLATFORMS.items() if start[40:].startswith(key)), b""
    )
    layout, d50 = ">I4xI12s12x4s4s24x3I4s44x", (0xF6D6, 0x10000, 0xD32D)
    usual = struct.pack(layout, size, 4 << 24, b"mntrRGB XYZ ", b"acsp", platform, *d50, start[4:8])
    return usual[len(start)]


def _expand(data: io.BytesIO) -> bytes:
    size, profile = _varint(data), bytearray()
    if size > _LONGEST:
        raise NotImplementedError
    commands = io.BytesIO(take(data, _varint(data)))
    for residual in take(data, min(size, _HEADER)):
        profile.append((residual + _expected(bytes(profile), size)) % 256)
    for part in _tag_table(commands, data) if size > _HEADER else ():
        profile += part
        if len(profile) > size:
            raise ValueError("too many tags")
    while len(profile) <= size and (code := commands.read(1)):
        if (command := code[0]) in (_INSERT, _SHUFFLE_2, _SHUFFLE_4):
            profile += _interleaved(take(data, _varint(commands)), 1 << command - 1)
        elif command == _PREDICT:
            _predict(profile, commands, data)
        elif command == _XYZ:
            profile += b"XYZ " + bytes(4) + take(data, 12)
        else:
            profile += dict(enumerate(_TYPES, _FIRST_TYPE))[command] + bytes(4)
    if len(profile) != size or data.read(1):
        raise ValueError("the profile's size is wrong")
    return bytes(profile)


def _tag_table(commands: io.BytesIO, data: io.BytesIO) -> Iterator[bytes]:
    if (count := _varint(commands) - 1) < 0:
        return
    yield count.to_bytes(4)
    start, size = _HEADER + 12 * count, 0
    while code := (command := int.from_bytes(commands.read(1))) & 63:
        tag = take(data, 4) if code == 1 else _TAGS[code - 2]
        start = _varint(commands) if command & 64 else start + size
        size = _varint(commands) if command & 128 else 20 if tag in (*_XYZ_TAGS, b"lumi") else size
        yield struct.pack(">4sII", tag, start, size)
        if code in (2, 3):  # green and blue too, which share red's curve or follow its XYZ
            for steps, colour in enumerate((b"g", b"b"), 1):
                yield struct.pack(
                    ">4sII", colour + tag[1:], start + steps * size * (code == 3), size
                )


def _predict(profile: bytearray, commands: io.BytesIO, data: io.BytesIO) -> None:
    (flags,) = take(commands, 1)
    width, weights = 1 + (flags & 3), _WEIGHTS[flags >> 2 & 3]
    stride = _varint(commands) if flags & 16 else width
    if width == 3 or not width <= stride < len(profile) / 4:
        raise ValueError("no such prediction")
    residuals = _interleaved(take(data, _varint(commands)), width)
    for at in range(0, len(residuals), width):
        guess = sum(
            weight * int.from_bytes(profile[(back := len(profile) - steps * stride) : back + width])
            for steps, weight in enumerate(weights, 1)
        )
        pairs = zip((guess % 256**width).to_bytes(width), residuals[at : at + width], strict=False)
        profile.extend((byte + residual) % 256 for byte, residual in pairs)


def _interleaved(planes: bytes, width: int) -> bytes:
    step = -(-len(planes) // width)
    return b"".join(planes[start::step] for start in range(step))


def _varint(stream: io.BytesIO) -> int:
    value = 0
    for shift in range(0, 63, 7):
        (byte,) = take(stream, 1)
        value |= (byte & 127) << shift
        if byte < 128:
            return value
    raise ValueError("a number is too long")


def _as_varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([128 | value & 127]) + _as_varint(value >> 7)
