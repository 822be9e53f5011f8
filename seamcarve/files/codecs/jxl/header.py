"""The image header (ISO/IEC 18181-1, annexes D and E): what it says, and how to say otherwise."""

from dataclasses import dataclass
from typing import NamedTuple

from seamcarve.files.codecs.jxl.bits import ENUM, Reader, f16, field, packed, signed, u32
from seamcarve.files.colour_spaces import cicp_space

Points = dict[int, tuple[float, ...]]  # x and y, by the number of their name
ALPHA, BLACK = 0, 4  # kinds of extra channel
BT709, LINEAR, SRGB, PQ, DCI, HLG = 1, 8, 13, 16, 17, 18  # transfers, as H.273 numbers them
USUAL_NITS = 255.0
_SPOT, _CFA, _CUSTOM = 2, 5, 2
_WHITES: Points = {1: (0.3127, 0.3290), 10: (1 / 3, 1 / 3), 11: (0.314, 0.351)}
_PRIMARIES = {number: cicp_space(number, SRGB).chromaticities[2:] for number in (1, 9, 11)}
_RATIOS = (1, 1), (12, 10), (4, 3), (3, 2), (16, 9), (5, 4), (2, 1)
_INTEGER_BITS = (8, 0), (10, 0), (12, 0), (1, 6)
_FLOAT_BITS = (32, 0), (16, 0), (24, 0), (1, 6)
_TICKS = (100, 0), (1000, 0), (1, 10), (1, 30)
_SECONDS = (1, 0), (1001, 0), (1, 8), (1, 10)
_PLAYS = (0, 0), (0, 3), (0, 16), (0, 32)
_XY = (0, 19), (1 << 19, 19), (1 << 20, 20), (1 << 21, 21)


class Colour(NamedTuple):
    """A colour encoding. `transfer` counts only where there is no `gamma`."""

    grey: bool = False
    chromaticities: tuple[float, ...] = _WHITES[1] + _PRIMARIES[1]
    transfer: int = SRGB
    gamma: float | None = None
    icc: bool = False  # a profile follows the header, in place of the three above


class Channel(NamedTuple):
    kind: int = ALPHA
    bits: int = 8
    premultiplied: bool = False


class Parts(NamedTuple):
    """The header's bits, by default those that an all-default one stands for."""

    size: str = ""
    presentation: str = "000000"  # orientation, intrinsic size, preview and animation
    depth: str = "000"
    channels: str = "1001"  # 16-bit buffers, extra channels and XYB
    colour: str = "1"
    tone: str = "1"
    extensions: str = "00"
    transform: str = "1"

    def joined(self, profile: str = "") -> bytes:
        # The two flags are for not all default, and for the presentation and tone being there.
        return b"\xff\x0a" + packed(self.size + "01" + "".join(self[1:]) + profile)


@dataclass
class Header:
    size: tuple[int, int]
    orientation: int = 1
    preview: tuple[int, int] | None = None
    tick_ms: float | None = None  # None in a still picture
    plays: int = 0
    timecodes: bool = False
    bits: int = 8
    floating: bool = False
    modular_16bit: bool = True  # whether 16-bit buffers are enough to decode it
    extra: tuple[Channel, ...] = ()
    xyb: bool = True
    colour: Colour = Colour()  # noqa: RUF009 (a tuple)
    nits: float = USUAL_NITS

    @property
    def alpha(self) -> Channel | None:
        return next((channel for channel in self.extra if channel.kind == ALPHA), None)

    @property
    def has_more_than_alpha(self) -> bool:
        return len(self.extra) > bool(self.alpha)


def read(bits: Reader) -> tuple[Header, Parts]:
    """Leaves the reader at the profile, or else at the padding before the first frame."""
    if bits.read(16) != 0x0AFF:
        raise ValueError("not a codestream")
    header = Header(_size(bits))
    parts = {"size": bits.since(16)}
    if not bits.read():
        more = bits.read()
        for name, section, present in [
            ("presentation", _presentation, more),
            ("depth", _colour_depth, True),
            ("channels", _channels, True),
            ("colour", _colour, True),
            ("tone", _tone, more),
            ("extensions", lambda bits, _: bits.skip_extensions(), True),
        ]:
            if present:
                start = bits.at
                section(bits, header)
                parts[name] = bits.since(start)
    start = bits.at
    if not bits.read():  # an inverse of XYB, and weights for upsampling, all of F16
        bits.skip(16 * 16 * (header.xyb and not bits.read()))
        bits.skip(16 * sum(count * bits.read() for count in (15, 55, 210)))
    return header, Parts(**parts, transform=bits.since(start))


def _size(bits: Reader, *, preview: bool = False) -> tuple[int, int]:
    eighths = bits.read()

    def side() -> int:
        if not preview:
            return (
                8 + 8 * bits.read(5) if eighths else bits.u32(((1, 9), (1, 13), (1, 18), (1, 30)))
            )
        if eighths:
            return 8 * bits.u32(((16, 0), (32, 0), (1, 5), (33, 9)))
        return bits.u32(((1, 6), (65, 8), (321, 10), (1345, 12)))

    height, ratio = side(), bits.read(3)
    across, down = _RATIOS[ratio - 1]
    return height * across // down if ratio else side(), height


def _presentation(bits: Reader, header: Header) -> None:
    header.orientation = 1 + bits.read(3)
    if bits.read():
        _size(bits)
    if bits.read():
        header.preview = _size(bits, preview=True)
    if bits.read():
        ticks = bits.u32(_TICKS)
        header.tick_ms = 1000 * bits.u32(_SECONDS) / ticks
        header.plays, header.timecodes = bits.u32(_PLAYS), bool(bits.read())


def _depth(bits: Reader) -> tuple[int, bool]:
    floating = bool(bits.read())
    count = bits.u32(_FLOAT_BITS if floating else _INTEGER_BITS)
    bits.skip(4 * floating)
    return count, floating


def _colour_depth(bits: Reader, header: Header) -> None:
    header.bits, header.floating = _depth(bits)


def _channels(bits: Reader, header: Header) -> None:
    header.modular_16bit = bool(bits.read())
    count = bits.u32(((0, 0), (1, 0), (2, 4), (1, 12)))
    header.extra = tuple(Channel() if bits.read() else _channel(bits) for _ in range(count))
    header.xyb = bool(bits.read())


def _channel(bits: Reader) -> Channel:
    kind, (depth, _) = bits.u32(ENUM), _depth(bits)
    bits.u32(((0, 0), (3, 0), (4, 0), (1, 3)))  # subsampling
    bits.skip_name()
    bits.skip(4 * 16 * (kind == _SPOT))
    if kind == _CFA:
        bits.u32(((1, 0), (0, 2), (3, 4), (19, 8)))
    return Channel(kind, depth, kind == ALPHA and bool(bits.read()))


def _colour(bits: Reader, header: Header) -> None:
    if bits.read():
        return
    icc, model = bits.read(), bits.u32(ENUM)
    grey = model == 1
    if icc:
        header.colour = Colour(grey, icc=True)
        return
    if model > 1:
        raise NotImplementedError

    def points(named: Points, count: int) -> tuple[float, ...]:
        if (number := bits.u32(ENUM)) != _CUSTOM:
            return named[number]
        return tuple(bits.signed(_XY) / 1e6 for _ in range(count))

    white = points(_WHITES, 2)
    colour = Colour(grey) if grey else Colour(grey, white + points(_PRIMARIES, 6))
    if bits.read():
        header.colour = colour._replace(gamma=1e7 / bits.read(24))
    else:
        header.colour = colour._replace(transfer=bits.u32(ENUM))
    bits.u32(ENUM)  # rendering intent


def _tone(bits: Reader, header: Header) -> None:
    if not bits.read():
        header.nits = bits.f16()
        bits.skip(16 + 1 + 16)


def animation_bits(plays: int) -> str:
    """The presentation of an upright animation whose ticks are milliseconds."""
    return "000001" + u32(1000, _TICKS) + u32(1, _SECONDS) + u32(plays, _PLAYS) + "0"


def depth_bits(count: int) -> str:
    """32 bits are floating point."""
    return (
        "1" + u32(32, _FLOAT_BITS) + field(7, 4) if count == 32 else "0" + u32(count, _INTEGER_BITS)
    )


def xyb_alpha_bits(depth: int, *, modular_16bit: bool) -> str:
    """One extra channel: alpha, at full size, with no name and not premultiplied."""
    alpha = "0" + u32(ALPHA, ENUM) + depth_bits(depth) + "00000"
    return field(modular_16bit, 1) + "10" + alpha + "1"


def colour_bits(colour: Colour) -> str:
    def points(named: Points, values: tuple[float, ...]) -> str:
        number = next((number for number in named if named[number] == values), _CUSTOM)
        custom = (signed(round(value * 1e6), _XY) for value in values if number == _CUSTOM)
        return u32(number, ENUM) + "".join(custom)

    bits = "0" + field(colour.icc, 1) + u32(colour.grey, ENUM)
    if colour.icc:
        return bits
    bits += points(_WHITES, colour.chromaticities[:2])
    bits += "" if colour.grey else points(_PRIMARIES, colour.chromaticities[2:])
    bits += (
        "1" + field(round(1e7 / colour.gamma), 24)
        if colour.gamma
        else "0" + u32(colour.transfer, ENUM)
    )
    return bits + u32(1, ENUM)  # relative colorimetric


def tone_bits(nits: float) -> str:
    return "1" if nits == USUAL_NITS else "0" + f16(nits) + "0" * (16 + 1 + 16)
