"""Photoshop's resource blocks. Only IPTC is kept: thumbnails and paths show the old picture."""

_IPTC = 1028
_SHAPE, _PREVIEW, _PIXEL_RECORD = (2, 131), ((2, 200), (2, 201), (2, 202)), 3


def find(resources: bytes, number: int) -> bytes:
    at = 0
    while resources.startswith(b"8BIM", at) and at + 12 <= len(resources):
        start = at + 12 + (resources[at + 6] & ~1)  # past a name padded to an even length
        size = int.from_bytes(resources[start - 4 : start])
        if resources.startswith(number.to_bytes(2), at + 4):
            return resources[start : start + size]
        at = start + size + size % 2
    return b""


def find_iptc(resources: bytes) -> bytes:
    return find(resources, _IPTC)


def wrap_iptc(iptc: bytes) -> bytes:
    head = b"8BIM" + _IPTC.to_bytes(2) + bytes(2) + len(iptc).to_bytes(4)
    return head + iptc + bytes(len(iptc) % 2)


def datasets(iptc: bytes) -> list[tuple[tuple[int, ...], bytes]]:
    """Each dataset's record and number, and the whole of it."""
    found, at = [], 0
    while iptc.startswith(b"\x1c", at):
        start, size = at + 5, int.from_bytes(iptc[at + 3 : at + 5])
        if size & 0x8000:  # the length of a longer length
            start += size & 0x7FFF
            size = int.from_bytes(iptc[at + 5 : start])
        if start + size <= len(iptc):
            found.append((tuple(iptc[at + 1 : at + 3]), iptc[at : start + size]))
        at = min(start + size, len(iptc))
    return found


def refresh(iptc: bytes) -> bytes:
    """IPTC's datasets, less its preview and those about the old picture's size and shape."""
    return b"".join(
        whole
        for number, whole in datasets(iptc)
        if number not in (_SHAPE, *_PREVIEW) and number[0] != _PIXEL_RECORD
    )
