"""TIFF's tag directories, which are also the structure of EXIF."""

import struct
from typing import NamedTuple

BYTE, ASCII, SHORT, LONG, RATIONAL, UNDEFINED = 1, 2, 3, 4, 5, 7
EXIF, GPS, INTEROP = 0x8769, 0x8825, 0xA005

_ITEM_BYTES = {1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 129: 1}
_CODES = {BYTE: "B", SHORT: "H", LONG: "I", RATIONAL: "I"}
_CHILDREN = {0: (EXIF, GPS), EXIF: (INTEROP,)}


class Field(NamedTuple):
    kind: int
    data: bytes  # in the file's byte order
    offset: int = 0  # where a value too long for its entry was found


class Directory:
    """Fields, and the EXIF directories below them, by tag. `order` is "<" or ">"."""

    def __init__(self, order: str = "<") -> None:
        self.order = order
        self.fields: dict[int, Field] = {}
        self.children: dict[int, Directory] = {}

    def data(self, tag: int) -> bytes:
        """A field's bytes. Empty if there is none."""
        return self.fields[tag].data if tag in self.fields else b""

    def numbers(self, tag: int) -> tuple[int, ...]:
        """A field's unsigned integers, two for each rational. Empty if it has none."""
        field = self.fields.get(tag)
        if field is None or field.kind not in _CODES:
            return ()
        items = struct.iter_unpack(self.order + _CODES[field.kind], field.data)
        return tuple(number for (number,) in items)

    def set(self, tag: int, kind: int, *numbers: int) -> None:
        data = struct.pack(f"{self.order}{len(numbers)}{_CODES[kind]}", *numbers)
        self.fields[tag] = Field(kind, data)


def parse(data: bytes, offset: int | None = None) -> Directory:
    """The first directory of TIFF or BigTIFF data, or that at `offset`, less any damaged parts."""
    order = ">" if data.startswith(b"MM") else "<"
    big = data[2:4] in (b"+\0", b"\0+")
    word, counter = (8, 8) if big else (4, 2)
    # Fields may overlap, so a small file could otherwise claim gigabytes.
    budget = len(data)

    def number(at: int, size: int) -> int:
        return int.from_bytes(data[at : at + size], "big" if order == ">" else "little")

    def directory(at: int, own_tag: int) -> Directory:
        nonlocal budget
        result = Directory(order)
        step, pointers = 4 + 2 * word, {}
        end = min(at + counter + step * number(at, counter), len(data) - step + 1)
        for entry in range(at + counter, end, step):
            tag, kind = number(entry, 2), number(entry + 2, 2)
            size = _ITEM_BYTES.get(kind, 0) * number(entry + 4, word)
            slot = entry + 4 + word
            start = number(slot, word) if size > word else slot
            if tag in _CHILDREN.get(own_tag, ()):
                pointers[tag] = number(slot, 4 if kind in (LONG, 13) else word)
            elif 0 < size <= min(budget, len(data) - start) and tag not in (EXIF, GPS, INTEROP):
                result.fields[tag] = Field(kind, data[start : start + size], start)
                budget -= size
        result.children = {tag: directory(at, tag) for tag, at in pointers.items() if at >= 8}
        return result

    if data[:2] not in (b"II", b"MM"):
        return Directory()
    return directory(number(word, word) if offset is None else offset, 0)


def start_file(order: str) -> bytearray:
    """A TIFF header. Its last four bytes are the link to the first directory."""
    return bytearray((b"MM\0*" if order == ">" else b"II*\0") + bytes(4))


def append(file: bytearray, directory: Directory, link: int, placed: Field | None = None) -> int:
    """Add a directory and point the offset at `link` to it. Returns the place of its own link.

    `placed` is a field whose value is already in the file, at its offset.
    """
    order = directory.order
    fields = directory.fields | dict.fromkeys(directory.children, Field(LONG, bytes(4)))
    file += bytes(len(file) % 2)
    struct.pack_into(order + "I", file, link, len(file))
    file += struct.pack(order + "H", len(fields))
    first = len(file)
    file += bytes(12 * len(fields) + 4)
    for place, (tag, field) in enumerate(sorted(fields.items())):
        entry, value = first + 12 * place, field.data
        if field is placed:
            value = struct.pack(order + "I", field.offset)
        elif len(value) > 4:
            file += bytes(len(file) % 2)
            value = struct.pack(order + "I", len(file))
            file += field.data
        count = len(field.data) // _ITEM_BYTES[field.kind]
        struct.pack_into(order + "HHI4s", file, entry, tag, field.kind, count, value)
        if tag in directory.children:
            append(file, directory.children[tag], entry + 8, placed)
    return first + 12 * len(fields)
