"""The codestream's fields, which start at the lowest bit of a byte.

Bits to be written are strings of "0" and "1" in the stream's order, which splice at any place.
"""

import struct

# A U32 field is one of four forms, each an offset and a number of bits to add to it.
Forms = tuple[tuple[int, int], ...]
ENUM = (0, 0), (1, 0), (2, 4), (18, 6)


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    @property
    def left(self) -> int:
        return 8 * len(self.data) - self.at

    def skip(self, count: int) -> None:
        if count > self.left:
            raise EOFError
        self.at += count

    def align(self) -> None:
        self.skip(-self.at % 8)

    def read(self, count: int = 1) -> int:
        start = self.at
        self.skip(count)
        span = int.from_bytes(self.data[start >> 3 : (self.at + 7) >> 3], "little")
        return span >> (start & 7) & (1 << count) - 1

    def since(self, start: int) -> str:
        count, self.at = self.at - start, start
        return field(self.read(count), count)

    def u32(self, forms: Forms) -> int:
        offset, count = forms[self.read(2)]
        return offset + self.read(count)

    def u64(self) -> int:
        if (form := self.read(2)) < 3:
            return (0, 1, 17)[form] + self.read(4 * form)
        value, shift = self.read(12), 12
        while shift < 64 and self.read():
            value |= self.read(min(8, 64 - shift)) << shift
            shift += 8
        return value

    def f16(self) -> float:
        return float(struct.unpack("<e", self.read(16).to_bytes(2, "little"))[0])

    def signed(self, forms: Forms) -> int:
        value = self.u32(forms)
        return value >> 1 ^ -(value & 1)

    def skip_name(self) -> None:
        self.skip(8 * self.u32(((0, 0), (0, 4), (16, 5), (48, 10))))

    def skip_extensions(self) -> None:
        self.skip(sum(self.u64() for _ in range(self.u64().bit_count())))


def field(value: int, count: int) -> str:
    return f"{value:0{count}b}"[::-1] if count else ""


def u32(value: int, forms: Forms) -> str:
    for form, (offset, count) in enumerate(forms):
        if 0 <= value - offset < 1 << count:
            return field(form, 2) + field(value - offset, count)
    raise ValueError(f"{value} is out of range")


def signed(value: int, forms: Forms) -> str:
    return u32(2 * abs(value) - (value < 0), forms)


def f16(value: float) -> str:
    return field(int.from_bytes(struct.pack("<e", value), "little"), 16)


def packed(bits: str) -> bytes:
    """Padded with zeros to a whole byte."""
    return int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")
