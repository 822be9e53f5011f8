"""Photoshop's resource blocks. Only IPTC is kept: thumbnails and paths show the old picture."""

_IPTC = b"8BIM\x04\x04"
_PREVIEW_DATASETS = (b"\x02\xc8", b"\x02\xc9", b"\x02\xca")


def find_iptc(resources: bytes) -> bytes:
    at = 0
    while resources.startswith(b"8BIM", at) and at + 12 <= len(resources):
        start = at + 12 + (resources[at + 6] & ~1)  # past a name padded to an even length
        size = int.from_bytes(resources[start - 4 : start])
        if resources.startswith(_IPTC, at):
            return resources[start : start + size]
        at = start + size + size % 2
    return b""


def wrap_iptc(iptc: bytes) -> bytes:
    return _IPTC + bytes(2) + len(iptc).to_bytes(4) + iptc + bytes(len(iptc) % 2)


def without_preview(iptc: bytes) -> bytes:
    """IPTC's datasets, less those of its own preview."""
    kept, at = [], 0
    while iptc.startswith(b"\x1c", at):
        start, size = at + 5, int.from_bytes(iptc[at + 3 : at + 5])
        if size & 0x8000:  # the length of a longer length
            start += size & 0x7FFF
            size = int.from_bytes(iptc[at + 5 : start])
        if start + size <= len(iptc) and iptc[at + 1 : at + 3] not in _PREVIEW_DATASETS:
            kept.append(iptc[at : start + size])
        at = min(start + size, len(iptc))
    return b"".join(kept)
