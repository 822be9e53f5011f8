"""Cut metadata down to a list of what may stay, so that what we do not know of goes too."""

from collections.abc import Callable
from typing import NamedTuple

from seamcarve.files.metadata import exif, ifd, packet, photoshop
from seamcarve.files.picture import Metadata


class Allowlist(NamedTuple):
    exif: Callable[[int, ifd.Field], bool]
    xmp: Callable[[packet.Node], bool]  # Asked of each property, which stays or goes whole.
    iptc: set[tuple[int, ...]]
    text: Callable[[bytes, bytes], bool]  # Asked of a PNG chunk's kind and keyword.


def keep_only(allowed: Allowlist, old: Metadata) -> tuple[Metadata, bool]:
    """The metadata that may stay, and whether there was more. Colour and DPI are not touched."""
    main, datasets = ifd.parse(old.exif), photoshop.datasets(old.iptc)
    exif_dropped = _drop_exif(main, allowed)
    xmp, xmp_dropped = _only_xmp(old.xmp, allowed)
    iptc = [dataset for number, dataset in datasets if number in allowed.iptc]
    text = tuple(each for each in old.text if allowed.text(each[0], each[1].partition(b"\0")[0]))
    new = old._replace(
        exif=exif.serialise(main), xmp=xmp, iptc=b"".join(iptc), comment=b"", text=text
    )
    others = len(iptc) < len(datasets) or bool(old.comment) or text != old.text
    return new, exif_dropped or xmp_dropped or others


def _drop_exif(directory: ifd.Directory, allowed: Allowlist) -> bool:
    before = len(directory.fields)
    directory.fields = {tag: f for tag, f in directory.fields.items() if allowed.exif(tag, f)}
    below = [_drop_exif(child, allowed) for child in directory.children.values()]
    directory.children = {tag: d for tag, d in directory.children.items() if d.fields or d.children}
    return len(directory.fields) < before or any(below)


def _only_xmp(data: bytes, allowed: Allowlist) -> tuple[bytes, bool]:
    root = packet.parse(data)
    rdf = root and root.find("RDF")
    if not root or not rdf:
        return b"", bool(data)
    before = _count(rdf)
    if root is not rdf:
        root.attributes, root.children = [], [rdf]
    rdf.keep(lambda node: node.name == packet.RDF + "Description")
    for description in rdf.children:
        description.keep(allowed.xmp)
    rdf.keep(lambda description: _count(description) > 0)
    for description in rdf.children:
        description.text = ""
        description.attributes.insert(0, description.sibling("about", ""))
    return packet.serialise(root) if rdf.children else b"", _count(rdf) < before


def _count(node: packet.Node) -> int:
    return sum(each.namespace != packet.RDF for each in node.walk())
