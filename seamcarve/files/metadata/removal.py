"""What may stay in a file once an object has been taken out of its picture.

Any free text may name the object, and any unknown block may show it. So these are lists of what
is kept: the camera and its settings, dates, the position, and who holds the rights.
"""

import re
from dataclasses import replace

from seamcarve.files.metadata import exif, ifd, packet, photoshop
from seamcarve.files.picture import Picture

_NOTE = "dropped captions, keywords and other metadata that could name what was removed"
_NUMERIC, _MOST_NUMBER_BYTES = {3, 4, 5, 8, 9, 10, 11, 12}, 64
_EXIF_TEXT = {
    *(271, 272, 305, 306, 315, 33432, 40093),  # Camera, software, date, author and copyright.
    *(0x9000, 0x9101, 0xA000, 0xA300, 0xA301, 0xA302),  # Versions and the sensor's layout.
    *(0x9003, 0x9004, 0x9010, 0x9011, 0x9012, 0x9290, 0x9291, 0x9292),  # Times.
    *(0xA430, 0xA431, 0xA433, 0xA434, 0xA435, 0xA437),  # Owner, lens and photographer.
    *(*range(28), 29),  # GPS, but for the name of the area; and interoperability.
}
# The character set, versions, dates and times, by-line, credit, source, copyright and contact.
_IPTC = {(1, 0), (1, 90), *((2, n) for n in (0, 55, 60, 62, 63, 80, 85, 110, 115, 116, 118))}
_PNG_TEXT = {b"Author", b"Copyright", b"Creation Time", b"Software", b"Source", b"Disclaimer"}
_XMP = re.compile(
    r"http://purl\.org/dc/elements/1\.1/(creator|rights|date|format)"
    r"|http://ns\.adobe\.com/xap/1\.0/((Create|Modify|Metadata)Date|CreatorTool|Rating"
    r"|rights/(Marked|Owner|UsageTerms|WebStatement|Certificate))"
    r"|http://ns\.adobe\.com/photoshop/1\.0/"
    r"(DateCreated|Credit|Source|AuthorsPosition|ColorMode|ICCProfile)"
    r"|http://ns\.adobe\.com/tiff/1\.0/(Make|Model|Software|DateTime|Artist|Copyright)"
    r"|http://ns\.adobe\.com/exif/1\.0/(DateTime\w+|Flash|ISOSpeedRatings|aux/Lens(Info|ID)?"
    r"|GPS(L(at|ong)itude|TimeStamp|\w+Ref))"
    r"|http://cipa\.jp/exif/1\.0/Lens(Make|Model|Specification)"
    r"|http://creativecommons\.org/ns#(license|attribution(Name|URL))"
    r"|http://ns\.useplus\.org/ldf/xmp/1\.0/(Licensor|CopyrightOwner|ImageCreator|DataMining)"
    r"|http://iptc\.org/std/Iptc4xmpCore/1\.0/xmlns/CreatorContactInfo"
    r"|http://iptc\.org/std/Iptc4xmpExt/2008-02-29/DigitalSourceType"
    r"|http://ns\.google\.com/photos/1\.0/panorama/(ProjectionType|UsePanoramaViewer)"
)
# In these namespaces, a property that is only a number stays too.
_XMP_SETTINGS = re.compile(
    r"http://ns\.(adobe\.com/(tiff|exif)/1\.0/|google\.com/photos/1\.0/panorama/)"
)


def forget_content(picture: Picture) -> Picture:
    """The picture with no metadata that could name or show anything in it."""
    old = picture.metadata
    main, datasets = ifd.parse(old.exif), photoshop.datasets(old.iptc)
    xmp, xmp_dropped = _plain_xmp(old.xmp)
    new = old._replace(
        xmp=xmp,
        iptc=b"".join(whole for number, whole in datasets if number in _IPTC),
        comment=b"",
        text=tuple(
            (kind, body)
            for kind, body in old.text
            if kind in (b"pHYs", b"tIME") or body.partition(b"\0")[0] in _PNG_TEXT
        ),
    )
    dropped = (
        _drop_exif(main),
        xmp_dropped,
        any(number not in _IPTC for number, _ in datasets),
        old.comment or new.text != old.text,
    )
    losses = (*picture.losses, _NOTE) if any(dropped) else picture.losses
    return replace(picture, metadata=new._replace(exif=exif.serialise(main)), losses=losses)


def _drop_exif(directory: ifd.Directory) -> bool:
    before = len(directory.fields)
    directory.fields = {
        tag: field
        for tag, field in directory.fields.items()
        if tag in _EXIF_TEXT or (field.kind in _NUMERIC and len(field.data) <= _MOST_NUMBER_BYTES)
    }
    below = [_drop_exif(child) for child in directory.children.values()]
    return len(directory.fields) < before or any(below)


def _plain_xmp(data: bytes) -> tuple[bytes, bool]:
    """The properties that may stay, and whether there were others."""
    root = packet.parse(data)
    rdf = root and root.find("RDF")
    if not root or not rdf:
        return b"", bool(data)
    before = _count(rdf)
    if root is not rdf:
        root.attributes, root.children = [], [rdf]
    rdf.keep(lambda node: node.name == packet.RDF + "Description")
    for description in rdf.children:
        description.keep(_may_stay)
        description.text = ""
        description.attributes.insert(0, description.beside("about", ""))
    return packet.serialise(root), _count(rdf) < before


def _count(rdf: packet.Node) -> int:
    return sum(node.namespace != packet.RDF for node in rdf.walk())


def _may_stay(node: packet.Node) -> bool:
    number = not (node.children or node.attributes) and re.fullmatch(r"[-+./\d\s]{1,40}", node.text)
    return bool(_XMP.fullmatch(node.name) or (number and _XMP_SETTINGS.match(node.name)))
